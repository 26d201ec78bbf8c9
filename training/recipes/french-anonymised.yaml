# The baseline with every content word but adverbs anonymised.
extends: french-baseline.yaml
processor:
  anonymise: true
