"""The examples for datasets.map and Ray Data write what one process does."""

import os
import subprocess
import sys

import pytest

from hf_graph2text import generate, read_graphs

from .support import EXAMPLES, python


@pytest.fixture
def texts():
    return [
        result["generated_text"] for result in generate(list(read_graphs(EXAMPLES / "triples.jsonl")), "kg-en-compact")
    ]


def test_datasets_map(texts):
    assert python(EXAMPLES / "with_datasets.py", "kg-en-compact").stdout.splitlines() == texts


def test_ray_data(texts, tmp_path):
    pytest.importorskip("ray.data")
    # Ray listens on every interface, and with no cluster file it asks the clouds' metadata services where it is.
    alone = ["unshare", "--net", "--map-root-user", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
    if sys.platform != "linux" or subprocess.run([*alone, "true"], capture_output=True).returncode:
        pytest.skip("Ray is tested in a network namespace of its own, and none can be made")
    (tmp_path / "ray_bootstrap_config.yaml").write_text("provider: {type: local}")
    settings = {"HOME": str(tmp_path), "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0", "RAY_USAGE_STATS_ENABLED": "0"}
    words = [*alone, sys.executable, EXAMPLES / "with_ray.py", "kg-en-compact"]
    done = subprocess.run(
        words, env=os.environ | settings | {"RAY_ADDRESS": "local"}, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stderr[-3000:]
    assert [line for line in done.stdout.splitlines() if line in texts] == texts
