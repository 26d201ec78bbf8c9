# The shipped model on Flan-T5-base, in one pass. --data is the folder that training/build_triples_corpus.py writes.
extends: kg-en.yaml
backbone:
  pretrained: google/flan-t5-base
augmentation:
  copies: 1
  original: false
  rename: 0.08
  join: 0.05
  hide_predicates: 0.02
  make_lists: 0.02
  invented_graphs: 0.04
  shuffle: 0.2
training:
  lora_rank: 11
  learning_rate: 2.5e-3
  warmup_steps: 10
