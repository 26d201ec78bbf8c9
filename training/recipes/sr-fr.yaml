# The shipped model: the best system of training/experiments/french.yaml, larger, and with more placeholders.
extends: french-combined.yaml
processor:
  merges: 600
  kind_options: {anonymise_adverbs: true, common_lemmas: true}
backbone:
  d_model: 160
  encoder_layers: 4
  encoder_ffn_dim: 384
  decoder_ffn_dim: 320
model:
  factor_size: 16
augmentation:
  renumber: 0.2
training:
  max_tokens: 1400
  max_steps: 3400
  learning_rate: 4.0e-3
  weight_decay: 0.1
