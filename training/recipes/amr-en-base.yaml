# The shipped model.
extends: amr-en.yaml
backbone:
  pretrained: google/flan-t5-base
training:
  lora_rank: 11
  max_steps: 700
  learning_rate: 3.0e-3
