# The baseline with both losses.
extends: webnlg-baseline.yaml
model:
  triple_loss_weight: 0.05
  graph_loss_weight: 0.15
