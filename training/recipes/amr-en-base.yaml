# amr-en on Flan-T5-base, sized for a GPU.
extends: amr-en.yaml
backbone:
  pretrained: google/flan-t5-base
  dropout_rate: 0.05
training:
  lora_rank: 11
  sampled_tokens: 0
  max_tokens: 6000
  max_steps: 700
  learning_rate: 3.0e-3
