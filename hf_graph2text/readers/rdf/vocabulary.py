"""Names that vocabularies give by code."""

from functools import cache
from importlib.resources import files

import yaml


@cache
def table(name: str) -> dict[str, str]:
    entries = yaml.safe_load(files(__package__).joinpath("vocabulary.yaml").read_bytes())[name].split("; ")
    return dict(entry.split(" ", 1) for entry in entries)
