# The baseline with both losses.
extends: ldc2015e86-baseline.yaml
model:
  triple_loss_weight: 0.05
  graph_loss_weight: 0.15
