# The baseline with Loss 1, which rebuilds the triples.
extends: webnlg-baseline.yaml
model:
  triple_loss_weight: 0.05
