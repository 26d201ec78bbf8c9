# The baseline with Loss 2.
extends: ldc2017t10-baseline.yaml
model:
  graph_loss_weight: 0.15
