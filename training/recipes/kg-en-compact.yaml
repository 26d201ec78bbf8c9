# The shipped model. --data is WebNLG 3.0's English folder, with train/ and dev/.
data:
  complete_references_only: true
  max_dev_graphs: 300
processor:
  merges: 2700
  anonymise: true
backbone:
  d_model: 192
  encoder_layers: 4
  decoder_layers: 3
  encoder_attention_heads: 4
  decoder_attention_heads: 4
  encoder_ffn_dim: 512
  decoder_ffn_dim: 512
  dropout: 0.1
  init_std: 0.04
model:
  relation_attention: vectors
  triple_loss_weight: 0.05
  graph_loss_weight: 0.15
  biaffine_hidden_size: 96
  arc_size: 64
  label_size: 16
  graph_decoder_layers: 1
augmentation:
  copies: 12
  rename: 0.4
  hide_predicates: 0.3
  add_facts: 0.18
  make_lists: 0.08
  invented_graphs: 0.45
  shuffle: 0.2
  renumber: 0.1
training:
  max_tokens: 1100
  gradient_accumulation_steps: 2
  num_train_epochs: 1
  muon: true
  learning_rate: 4.0e-3
  adam_beta2: 0.98
  weight_decay: 0.05
  warmup_steps: 40
  lr_scheduler_type: linear
  label_smoothing_factor: 0.1
  logging_steps: 50
  eval_steps: 0.0625
generation:
  num_beams: 4
  early_stopping: true
card:
  license: cc-by-nc-sa-4.0
  language: en
  notices:
    - It has learned from WebNLG (Gardent, Castro Ferreira et al.), which is under CC BY-NC-SA 4.0, so it is for
      non-commercial use only.
