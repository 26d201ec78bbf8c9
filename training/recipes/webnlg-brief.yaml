# Song et al.'s network at the paper's size, with Muon and a schedule of minutes on a GPU for the paper's 300,000 steps.
extends: webnlg-baseline.yaml
training:
  max_tokens: 6000
  max_steps: 1500
  muon: true
  learning_rate: 2.0e-3
  lr_scheduler_type: linear
  warmup_steps: 80
  weight_decay: 0.05
  logging_steps: 100
  eval_strategy: no
  save_strategy: no
generation:
  early_stopping: true
