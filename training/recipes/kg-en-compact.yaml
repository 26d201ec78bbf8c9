# The shipped model. --data is the folder that training/build_triples_corpus.py writes.
processor:
  merges: 3500
  max_paths: 300
  max_arc_labels: 400
  max_length: 320
  max_edges: 8
  anonymise: true
  wordings: {}  # the package has those of this corpus
backbone:
  d_model: 192
  encoder_layers: 4
  decoder_layers: 4
  encoder_attention_heads: 4
  decoder_attention_heads: 4
  encoder_ffn_dim: 640
  decoder_ffn_dim: 576
  dropout: 0.05
  init_std: 0.04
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
  copies: 8
  rename: 0.3
  rename_terms: false
  join: 0.15
  hide_predicates: 0.3
  add_facts: 0.12
  make_lists: 0.03
  invented_graphs: 0.35
  shuffle: 0.3
  renumber: 0.15
training:
  max_tokens: 2000
  max_steps: 1900
  muon: true
  learning_rate: 4.0e-3
  adam_beta2: 0.98
  weight_decay: 0.05
  warmup_steps: 60
  lr_scheduler_type: linear
  label_smoothing_factor: 0.05
  logging_steps: 50
  eval_strategy: no
  save_steps: 500
generation:
  num_beams: 4
  early_stopping: true
card:
  license: apache-2.0
  language: en
  notices:
    - It has learned from hf_graph2text's model-written corpus (CC0) and from Rel2Text (Kasner, Konstas and Dušek, with
      sentences by their crowd workers; Apache-2.0), so it is free for commercial use.
