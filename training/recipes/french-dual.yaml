# The baseline trained on both forms. generate --no-anonymise uses the other one.
extends: french-anonymised.yaml
processor:
  dual: true
