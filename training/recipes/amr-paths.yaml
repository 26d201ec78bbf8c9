# A small model from scratch, whose encoder has the structure from its paths alone: for comparing --path_encoder whole,
# self-attention and convolution. --data is the folder that training/build_amr_corpus.py writes.
processor:
  merges: 1500
  max_length: 512
backbone:
  d_model: 96
  encoder_layers: 2
  decoder_layers: 2
  encoder_attention_heads: 4
  decoder_attention_heads: 4
  encoder_ffn_dim: 192
  decoder_ffn_dim: 192
  dropout: 0.0
  init_std: 0.06
model:
  path_encoder: whole
  triple_loss_weight: 0.0
  graph_loss_weight: 0.0
training:
  max_tokens: 1000
  num_train_epochs: 2
  muon: true
  learning_rate: 6.0e-3
  warmup_steps: 20
  logging_steps: 0.1
  eval_steps: 0.5
generation:
  num_beams: 1
  max_new_tokens: 80
