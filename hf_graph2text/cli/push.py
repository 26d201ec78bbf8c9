"""`hf-graph2text push`"""

import argparse
from pathlib import Path

from ..errors import Graph2TextError
from ..hub.publishing import publish
from ..hub.shipped import SHIPPED, model_path


def run(arguments: argparse.Namespace) -> None:
    folder = Path(model_path(arguments.model) if arguments.model in SHIPPED else arguments.model)
    if not folder.is_dir():
        raise Graph2TextError(f"{folder}: neither a folder nor a shipped model ({', '.join(SHIPPED)})")
    print(publish(folder, arguments.repo_id, arguments.private, commit_message=arguments.message).repo_url)
