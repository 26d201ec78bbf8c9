# Song et al.'s (2020) AMR baseline at the paper's size, on the folder that training/build_amr_corpus.py writes.
extends: webnlg-baseline.yaml
processor:
  max_length: 1024
card:
  notices:
    - It has learned from open AMR corpora, of which some are non-commercial and some state no terms, so it is for
      non-commercial use only.
