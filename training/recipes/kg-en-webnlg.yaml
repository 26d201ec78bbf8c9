# kg-en-webnlg on Flan-T5-small. --data is WebNLG 3.0's English folder, with train/ and dev/.
data:
  complete_references_only: true
backbone:
  pretrained: google/flan-t5-small
  dropout_rate: 0.0
processor:
  max_paths: 200
model:
  relation_attention: vectors
  triple_loss_weight: 0.05
  graph_loss_weight: 0.15
  biaffine_hidden_size: 64
  arc_size: 48
  label_size: 12
  graph_decoder_layers: 1
  graph_decoder_size: 96
augmentation:
  copies: 1
  original: false
  rename: 0.25
  hide_predicates: 0.05
  add_facts: 0.02
  make_lists: 0.02
  invented_graphs: 0.05
  shuffle: 0.2
training:
  lora_rank: 28
  sampled_tokens: 3000
  max_tokens: 1100
  max_steps: 800
  muon: true
  learning_rate: 3.0e-3
  adam_beta2: 0.98
  warmup_steps: 15
  lr_scheduler_type: linear
  logging_steps: 25
  eval_strategy: no
  save_steps: 100
generation:
  num_beams: 4
  early_stopping: true
card:
  license: cc-by-nc-sa-4.0
  language: en
  notices:
    - It has learned from WebNLG (Gardent, Castro Ferreira et al.), which is under CC BY-NC-SA 4.0, so it is for
      non-commercial use only.
