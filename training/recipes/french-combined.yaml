# Both papers: anonymisation, with relation-aware attention and both auxiliary losses.
extends: french-anonymised.yaml
model:
  relation_attention: vectors
  triple_loss_weight: 0.05
  graph_loss_weight: 0.15
