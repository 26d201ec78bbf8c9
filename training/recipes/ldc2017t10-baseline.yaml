# The same system on AMR 2.0, which has the same layout.
extends: ldc2015e86-baseline.yaml
