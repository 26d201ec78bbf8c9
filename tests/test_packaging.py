"""Each way of installing gives a whole package, outside the checkout. The dependencies are this environment's."""

import os
import shutil
import subprocess
import zipfile

import pytest

from hf_graph2text.hub.shipped import CHECKPOINTS, SHIPPED

from .support import EXAMPLES, ROOT, python

PIP = ["-m", "pip", "--quiet", "--no-cache-dir", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation"]
INPUTS = {"triples": "triples.jsonl", "amr": "sentences.amr", "deep-syntax": "sentences.conllu"}


def package_files(root):
    files = (file for file in (root / "hf_graph2text").rglob("*") if file.is_file() and "__pycache__" not in file.parts)
    return {file.relative_to(root).as_posix() for file in files}


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("source")
    shutil.copytree(ROOT / "hf_graph2text", folder / "hf_graph2text", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("setup.cfg", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder)
    return folder


def test_a_wheel_from_the_sdist_runs_every_model(source, tmp_path, with_backbones, command):
    python("-c", f"from setuptools.build_meta import build_sdist; build_sdist({str(tmp_path)!r})", cwd=source)
    python(*PIP, "wheel", *OFFLINE, "--wheel-dir", tmp_path, *tmp_path.glob("*.tar.gz"))
    [wheel] = tmp_path.glob("*.whl")
    assert wheel.stat().st_size <= 95_000_000 and package_files(ROOT) < set(zipfile.ZipFile(wheel).namelist())
    python(*PIP, "install", *OFFLINE, "--target", tmp_path / "site", wheel)
    runs = [["generate", str(EXAMPLES / INPUTS[kind]), "--model", name] for name, kind in SHIPPED.items()]
    for name, words in zip(SHIPPED, runs, strict=True):
        # Exporting a model of base size to ONNX would double the test's time.
        is_base = "flan-t5-base" in (CHECKPOINTS / name / "config.json").read_text(encoding="utf-8")
        words += ["--language", "en"] * (name == "sr-en") + ["--runtime", "torch"] * is_base
    script = f"from hf_graph2text import cli; print(cli.__file__); [cli.main(words) for words in {runs}]"
    assets = os.path.dirname(os.path.dirname(with_backbones["kg-en"]))
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site"), "HF_ASSETS_CACHE": assets}
    done = python("-W", "default", "-c", script, cwd=tmp_path, env=environment)
    place, texts = done.stdout.split("\n", 1)
    assert place.startswith(str(tmp_path)) and texts == "".join(command(*words)[1] for words in runs)
    assert "Warning" not in done.stderr and "error" not in done.stderr


def test_installing_from_git_gives_every_file(source, tmp_path):
    shutil.copytree(source, tmp_path / "clone")
    shutil.copy(ROOT / ".gitignore", tmp_path / "clone")
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "All"]):
        subprocess.run([*git, *words], cwd=tmp_path / "clone", check=True)
    python(*PIP, "install", *OFFLINE, "--target", tmp_path / "site", f"git+{(tmp_path / 'clone').as_uri()}")
    assert package_files(tmp_path / "site") == package_files(ROOT)
