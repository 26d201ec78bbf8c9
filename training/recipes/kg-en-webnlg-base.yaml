# kg-en-webnlg on Flan-T5-base, sized for a GPU.
extends: kg-en-webnlg.yaml
backbone:
  pretrained: google/flan-t5-base
  dropout_rate: 0.05
augmentation:
  copies: 3
  original: true
training:
  lora_rank: 11
  sampled_tokens: 0
  max_tokens: 8000
  max_steps: 700
