# A shorter run of amr-en's recipe, for comparing systems.
extends: amr-en.yaml
training:
  max_steps: 150
