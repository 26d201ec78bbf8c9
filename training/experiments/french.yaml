# Colin and Gardent's Table 1. Like theirs, it is decoded without coverage constraints. `paper` is BLEU / C-R / FW-F1.
train: sr-fr-plain
test: ud/UD_French-GSD/fr_gsd-ud-test.conllu
search: {coverage: false}
columns: [BLEU, C-R, FW-F1, Exact]
systems:
  Baseline:
    recipe: ../recipes/french-baseline.yaml
    paper: 64.35 / 0.59 / 0.906
  Anonymised:
    recipe: ../recipes/french-anonymised.yaml
    paper: 66.87 / 0.87 / 0.933
  Dual, tested without placeholders:
    recipe: ../recipes/french-dual.yaml
    search: {anonymise: false}
    paper: 66.55 / 0.62 / 0.910
  Dual, tested with placeholders:
    recipe: ../recipes/french-dual.yaml
    paper: 68.31 / 0.87 / 0.937
tables:
  papers-input:
    options: {kind_options: {function_words: false}}
  our-input:
    systems:
      Anonymised, with relations and both losses:
        recipe: ../recipes/french-combined.yaml
