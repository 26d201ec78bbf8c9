# A second stage for kg-en. --model is the first, and --data has teach.py's texts beside a part of the first's corpus.
processor:
  wordings: {}  # the package has those of this corpus
augmentation:
  copies: 1
  original: false
  rename: 0.1
  rename_terms: false
  shuffle: 0.3
training:
  lora_rank: 30
  sampled_tokens: 3000
  max_tokens: 1100
  num_train_epochs: 1
  muon: true
  learning_rate: 1.5e-3
  adam_beta2: 0.98
  warmup_steps: 10
  lr_scheduler_type: linear
  logging_steps: 25
  eval_strategy: no
  save_steps: 100
