# A small model with both losses, in about a minute, on a model-written set of graphs.
data:
  path: toy.jsonl
processor:
  merges: 200
  placeholders: 8
  max_length: 128
backbone:
  d_model: 64
  encoder_layers: 2
  decoder_layers: 2
  encoder_attention_heads: 4
  decoder_attention_heads: 4
  encoder_ffn_dim: 128
  decoder_ffn_dim: 128
  dropout: 0.0
  init_std: 0.06
model:
  biaffine_hidden_size: 32
  arc_size: 16
  label_size: 8
  graph_decoder_layers: 1
training:
  max_tokens: 400
  max_steps: 250
  muon: true
  learning_rate: 6.0e-3
  warmup_steps: 0.05
  logging_steps: 0.1
  eval_steps: 0.5
generation:
  num_beams: 2
  early_stopping: true
