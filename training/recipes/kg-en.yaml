# The shipped model. --data is the folder that training/build_triples_corpus.py writes.
backbone:
  pretrained: google/flan-t5-small
  dropout_rate: 0.0
processor:
  max_paths: 200
  max_arc_labels: 400
  max_length: 384
  max_edges: 8
  wordings: {}  # the package has those of this corpus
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
  copies: 2
  rename: 0.15
  rename_terms: false
  join: 0.1
  hide_predicates: 0.05
  make_lists: 0.03
  invented_graphs: 0.12
  shuffle: 0.4
training:
  lora_rank: 30
  sampled_tokens: 3000
  max_tokens: 1100
  num_train_epochs: 1
  muon: true
  learning_rate: 3.0e-3
  adam_beta2: 0.98
  warmup_steps: 15
  lr_scheduler_type: linear
  logging_steps: 25
  eval_strategy: no
  save_steps: 100
generation:
  num_beams: 4
  early_stopping: true
card:
  license: apache-2.0
  language: en
  notices:
    - It has learned from hf_graph2text's model-written corpus (CC0) and from Rel2Text (Kasner, Konstas and Dušek, with
      sentences by their crowd workers; Apache-2.0), so it is free for commercial use.
