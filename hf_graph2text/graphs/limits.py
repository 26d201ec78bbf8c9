"""Bounds on input, far above real use, that keep a hostile or broken file from exhausting the machine."""

MAX_NESTING = 100
MAX_NODES = 20_000
MAX_LABEL_LENGTH = 20_000
MAX_LINE_LENGTH = 10_000_000
