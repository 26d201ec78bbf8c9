# Colin and Gardent's baseline at a small scale: factored input, with no placeholders, relations or auxiliary losses.
# --data is the folder that training/build_syntax_corpus.py writes.
processor:
  merges: 1500
  max_paths: 1500
  max_length: 320
  anonymise: false
backbone:
  d_model: 128
  encoder_layers: 3
  decoder_layers: 3
  encoder_attention_heads: 4
  decoder_attention_heads: 4
  encoder_ffn_dim: 384
  decoder_ffn_dim: 384
  dropout: 0.0
  init_std: 0.05
model:
  relation_attention: none
  triple_loss_weight: 0.0
  graph_loss_weight: 0.0
  factor_size: 12
  biaffine_hidden_size: 64
  arc_size: 48
  label_size: 12
  graph_decoder_layers: 1
  graph_decoder_size: 64
augmentation:
  original: false
  renumber: 0.5
training:
  max_tokens: 1000
  max_steps: 700
  muon: true
  learning_rate: 5.0e-3
  adam_beta2: 0.98
  weight_decay: 0.05
  warmup_steps: 40
  lr_scheduler_type: linear
  label_smoothing_factor: 0.05
  logging_steps: 100
  eval_strategy: no
  save_steps: 400
generation:
  num_beams: 4
  early_stopping: true
card:
  license: cc-by-sa-4.0
  language: fr
  notices:
    - It has learned from the Universal Dependencies treebanks GSD (CC BY-SA 4.0), Sequoia and FQB (LGPL-LR), from
      public-domain novels and from model-written prose (CC0), so it is free for commercial use under those terms.
