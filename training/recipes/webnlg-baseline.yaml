# Song et al.'s (2020) relation-aware Transformer at the paper's size, with neither auxiliary loss.
# --data is a WebNLG folder with train/ and dev/. Settings that the paper omits are those of the authors' code.
processor:
  merges: 10000
  max_paths: 20000
  anonymise: false
backbone:
  d_model: 512
  encoder_layers: 6
  decoder_layers: 6
  encoder_attention_heads: 8
  decoder_attention_heads: 8
  encoder_ffn_dim: 2048
  decoder_ffn_dim: 2048
  dropout: 0.3
model:
  relation_attention: vectors
  triple_loss_weight: 0.0
  graph_loss_weight: 0.0
  biaffine_hidden_size: 512
  arc_size: 512
  label_size: 512
  graph_decoder_layers: 3
training:
  max_tokens: 4096
  max_steps: 300000
  # The peak of the Noam schedule with factor 0.5: 0.5 / sqrt(512 * 16000).
  learning_rate: 1.747e-4
  lr_scheduler_type: inverse_sqrt
  warmup_steps: 16000
  # The paper prints 0.1; the authors' code runs 0.9.
  adam_beta1: 0.9
  adam_beta2: 0.98
  label_smoothing_factor: 0.1
  logging_steps: 500
  eval_steps: 5000
generation:
  num_beams: 5
card:
  license: cc-by-nc-sa-4.0
  language: en
  notices:
    - It has learned from WebNLG (Gardent, Castro Ferreira et al.), which is under CC BY-NC-SA 4.0, so it is for
      non-commercial use only.
