# Song et al.'s (2020) AMR baseline at the paper's size. --data is the unpacked release.
extends: amr-paper.yaml
data:
  splits: "**/amrs/split"
  aligned_splits: "**/alignments/split"
card:
  license: other
  notices:
    - It has learned from LDC2015E86, and your agreement with the Linguistic Data Consortium governs its use.
