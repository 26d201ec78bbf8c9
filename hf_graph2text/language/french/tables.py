"""The contents of french.yaml."""

from functools import cache
from importlib.resources import files
from typing import Any

import yaml


@cache
def tables() -> dict[str, Any]:
    return yaml.safe_load(files(__package__).joinpath("french.yaml").read_bytes())
