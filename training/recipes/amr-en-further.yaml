# The second stage of the shipped amr-en. --model is the run of amr-en.yaml, and --data is the folder that
# training/build_amr_corpus.py writes with --everyday.
training:
  lora_rank: 28
  sampled_tokens: 4000
  max_tokens: 1100
  max_steps: 380
  muon: true
  learning_rate: 3.0e-3
  adam_beta2: 0.98
  warmup_steps: 10
  lr_scheduler_type: linear
  logging_steps: 25
  eval_strategy: no
  save_steps: 100
