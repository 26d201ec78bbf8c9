# The shipped model: the best system of training/experiments/french.yaml, larger, and with more placeholders.
extends: french-combined.yaml
processor:
  merges: 900
  max_paths: 3000
  kind_options: {anonymise_adverbs: true, common_lemmas: true}
backbone:
  encoder_layers: 5
  decoder_layers: 4
  dropout: 0.1
model:
  factor_size: 20
  graph_decoder_size: 96
augmentation:
  renumber: 0.3
training:
  max_tokens: 16000
  max_steps: 3500
