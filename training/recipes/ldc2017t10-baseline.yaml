# The same system on AMR 2.0, which has the same layout.
extends: ldc2015e86-baseline.yaml
card:
  license: other
  notices:
    - It has learned from LDC2017T10, and your agreement with the Linguistic Data Consortium governs its use.
