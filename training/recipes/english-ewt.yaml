# The same system in English. --data is the folder of UD_English-EWT; add --language en --on-error skip.
extends: french-anonymised.yaml
model:
  relation_attention: vectors
training:
  max_steps: 600
card:
  license: cc-by-sa-4.0
  notices:
    - It has learned from the English Web Treebank of Universal Dependencies, which is under CC BY-SA 4.0.
