# The shipped model on Flan-T5-base, in one stage. --data is the folder that training/build_amr_corpus.py writes with
# --everyday.
extends: amr-en.yaml
backbone:
  pretrained: google/flan-t5-base
training:
  lora_rank: 11
  sampled_tokens: 3000
  max_tokens: 900
  max_steps: 360
  learning_rate: 3.0e-3
  warmup_steps: 10
