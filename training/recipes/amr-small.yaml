# A short run of amr-en's recipe on a CPU, for comparing systems.
extends: amr-en.yaml
backbone:
  dropout_rate: 0.0
training:
  lora_rank: 28
  sampled_tokens: 5000
  max_tokens: 1100
  num_train_epochs: 1
  max_steps: 150
  logging_steps: 25
