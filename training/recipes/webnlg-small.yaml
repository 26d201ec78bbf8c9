# Song et al.'s baseline at a size for two CPU cores. --data is WebNLG 2017's folder. The last checkpoint is kept.
extends: webnlg-baseline.yaml
processor:
  merges: 2000
backbone:
  d_model: 128
  encoder_layers: 3
  decoder_layers: 3
  encoder_attention_heads: 4
  decoder_attention_heads: 4
  encoder_ffn_dim: 384
  decoder_ffn_dim: 384
  dropout: 0.1
  init_std: 0.05
model:
  biaffine_hidden_size: 128
  arc_size: 64
  label_size: 16
  graph_decoder_layers: 1
training:
  max_tokens: 1500
  max_steps: 600
  muon: true
  learning_rate: 6.0e-3
  lr_scheduler_type: linear
  warmup_steps: 40
  weight_decay: 0.05
  logging_steps: 100
  eval_strategy: no
  save_steps: 500
generation:
  early_stopping: true
