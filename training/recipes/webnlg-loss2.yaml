# The baseline with Loss 2, which rebuilds the linearised graph.
extends: webnlg-baseline.yaml
model:
  graph_loss_weight: 0.15
