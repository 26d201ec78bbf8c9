# The shipped model. --data is the folder that training/build_syntax_corpus.py writes for English.
extends: sr-fr.yaml
backbone:
  dropout: 0.05
training:
  max_tokens: 1100
  max_steps: 2000
card:
  language: en
  notices:
    - It has learned from the English Web Treebank of Universal Dependencies (CC BY-SA 4.0), so it is free for
      commercial use under those terms.
