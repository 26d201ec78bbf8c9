# Triples with texts in another language, as --data, with --card.language. --pretrained may also name a ByT5, or an
# mBART with --backbone_language. It needs a GPU.
backbone:
  pretrained: google/mt5-base
processor:
  max_paths: 200
  max_arc_labels: 400
  max_length: 768
model:
  biaffine_hidden_size: 64
  arc_size: 48
  label_size: 12
  graph_decoder_layers: 1
  graph_decoder_size: 96
training:
  lora_rank: 32
  sampled_tokens: 8000
  max_tokens: 4000
  num_train_epochs: 10
  muon: true
  learning_rate: 2.0e-3
  warmup_steps: 0.03
  logging_steps: 0.05
  eval_steps: 0.2
generation:
  num_beams: 4
  early_stopping: true
card:
  language: mul
