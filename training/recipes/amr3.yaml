# AMR 3.0 (LDC2020T02) from a pretrained backbone, with both losses. --data is the unpacked release. It needs a GPU.
extends: amr-en.yaml
data:
  splits: "**/amrs/split"
  aligned_splits: "**/alignments/split"
backbone:
  pretrained: google/flan-t5-base
  dropout_rate: 0.1
processor:
  max_length: 1024
training:
  lora_rank: 64
  sampled_tokens: 0
  max_tokens: 4096
  num_train_epochs: 10
  learning_rate: 2.0e-3
  warmup_steps: 200
  eval_strategy: steps
  eval_steps: 0.1
  save_steps: 0.1
card:
  license: other
  notices:
    - It has learned from LDC2020T02, and your agreement with the Linguistic Data Consortium governs its use.
