# Four times the steps of webnlg-small.yaml, for seeing whether a gain lasts.
extends: webnlg-small.yaml
training:
  max_steps: 2400
