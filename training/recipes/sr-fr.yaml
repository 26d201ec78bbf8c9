# The shipped model: the best system of training/experiments/french.yaml, trained for longer.
extends: french-combined.yaml
backbone:
  dropout: 0.1
training:
  max_steps: 3000
