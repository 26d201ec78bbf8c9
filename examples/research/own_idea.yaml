extends: ../../training/experiments/song.yaml
imports: [own_idea.py]
tables:
  table-6:
    systems:
      + Bag of the graph:
        options: {extra_losses: {bag: 0.1}}
      Recurrent paths:
        options: {path_encoder: recurrent}
