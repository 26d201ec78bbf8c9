# The shipped kg-en-webnlg. --data is WebNLG 3.0's English folder, with train/ and dev/.
extends: kg-en-webnlg.yaml
backbone:
  pretrained: google/flan-t5-base
augmentation:
  rename: 0.1
  hide_predicates: 0.02
  invented_graphs: 0.02
training:
  lora_rank: 11
  max_steps: 500
  learning_rate: 2.5e-3
