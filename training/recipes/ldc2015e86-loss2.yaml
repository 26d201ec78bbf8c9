# The baseline with Loss 2.
extends: ldc2015e86-baseline.yaml
model:
  graph_loss_weight: 0.15
