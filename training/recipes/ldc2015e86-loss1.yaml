# The baseline with Loss 1.
extends: ldc2015e86-baseline.yaml
model:
  triple_loss_weight: 0.05
