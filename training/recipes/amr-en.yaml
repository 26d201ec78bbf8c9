# The first stage of the shipped model. --data is the folder that training/build_amr_corpus.py writes.
backbone:
  pretrained: google/flan-t5-small
  dropout_rate: 0.0
processor:
  max_length: 512
  max_edges: 40
model:
  relation_attention: bias
  path_encoder: self-attention
  triple_loss_weight: 0.05
  graph_loss_weight: 0.15
  biaffine_hidden_size: 64
  arc_size: 48
  label_size: 12
  graph_decoder_layers: 1
  graph_decoder_size: 96
training:
  lora_rank: 28
  sampled_tokens: 5000
  max_tokens: 1100
  num_train_epochs: 1
  muon: true
  learning_rate: 4.0e-3
  adam_beta2: 0.98
  warmup_steps: 15
  lr_scheduler_type: linear
  logging_steps: 25
  eval_strategy: no
  save_steps: 100
generation:
  num_beams: 4
  length_penalty: 2.0
  early_stopping: true
card:
  license: cc-by-nc-sa-4.0
  language: en
  notices:
    - It has learned from open AMR corpora, of which some are non-commercial and some state no terms, so it is for
      non-commercial use only.
