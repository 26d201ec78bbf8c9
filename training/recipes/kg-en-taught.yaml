# A small student of kg-en-base, sized for a GPU. --data is that model's, with teach.py's files added to its train/.
extends: kg-en-base.yaml
backbone:
  pretrained: google/flan-t5-small
training:
  lora_rank: 30
  sampled_tokens: 0
  max_tokens: 10000
  max_steps: 2000
  learning_rate: 4.0e-3
card:
  notices:
    - It has learned from hf_graph2text's model-written corpus (CC0), from Rel2Text (Kasner, Konstas and Dušek, with
      sentences by their crowd workers; Apache-2.0) and from the texts of kg-en-base, so it is free for commercial use.
