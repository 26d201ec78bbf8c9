# Song et al.'s (2020) AMR baseline at the paper's size. --data is the unpacked release.
extends: webnlg-baseline.yaml
data:
  splits: "**/amrs/split"
  aligned_splits: "**/alignments/split"
processor:
  max_length: 1024
