# Go on training a checkpoint (--model) on your own graphs and texts (--data).
data:
  model: kg-en-compact
  max_dev_graphs: 500
training:
  max_tokens: 500
  num_train_epochs: 10
  learning_rate: 1.0e-3
  warmup_steps: 0.05
  weight_decay: 0.01
  label_smoothing_factor: 0.1
  logging_steps: 0.05
  eval_steps: 0.2
