# Song et al.'s Tables 1 and 5, for holders of the LDC's licences. --data has the unpacked releases, each in a folder
# of its name. `paper` is BLEU.
search: {coverage: false}
protocol: amr
columns: [BLEU, p, METEOR]
baseline: Relation-aware baseline
tables:
  table-1:
    train: LDC2015E86
    test: LDC2015E86/**/amrs/split/test
    systems:
      Relation-aware baseline: {recipe: ../recipes/ldc2015e86-baseline.yaml, paper: 29.11}
      + Loss 1: {recipe: ../recipes/ldc2015e86-loss1.yaml, paper: 30.47}
      + Loss 2: {recipe: ../recipes/ldc2015e86-loss2.yaml, paper: 31.13}
      + Both: {recipe: ../recipes/ldc2015e86-both.yaml, paper: 31.41}
  table-5:
    train: LDC2017T10
    test: LDC2017T10/**/amrs/split/test
    systems:
      Relation-aware baseline: {recipe: ../recipes/ldc2017t10-baseline.yaml, paper: 31.77}
      + Loss 1: {recipe: ../recipes/ldc2017t10-loss1.yaml, paper: 33.98}
      + Loss 2: {recipe: ../recipes/ldc2017t10-loss2.yaml, paper: 34.13}
      + Both: {recipe: ../recipes/ldc2017t10-both.yaml, paper: 34.21}
