# The baseline with both losses.
extends: ldc2017t10-baseline.yaml
model:
  triple_loss_weight: 0.05
  graph_loss_weight: 0.15
