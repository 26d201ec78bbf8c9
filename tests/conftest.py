import os
import shutil
import socket
import subprocess
import sys
import threading
from functools import cache

import huggingface_hub.constants as hub_settings
import pytest
import torch
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from hf_graph2text import Graph2TextProcessor, read_graphs
from hf_graph2text.cli import main
from hf_graph2text.hub.shipped import NAMES

from .backbones import FAMILIES, save_backbone
from .hub import TOKEN, Hub
from .support import TOY, tiny_model
from .trees import conllu

# Tests run offline and with an empty cache, but for those that ask for `with_backbones`.
USERS_ENVIRONMENT, USERS_ASSETS = dict(os.environ), hub_settings.HF_ASSETS_CACHE

if "PYTEST_XDIST_WORKER" in os.environ:
    # Each worker has one core, and threads that wait for another slow everything several times over.
    os.environ["OMP_NUM_THREADS"] = "1"
    torch.set_num_threads(1)

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.register_profile("thorough", settings.get_profile("seeded"), max_examples=1500)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    """Libraries may swallow the exception, so attempts are also counted."""
    attempts = []

    def refuse(*arguments, **options):
        attempts.append(arguments)
        raise OSError("tests have no network")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)
    yield
    assert not attempts


@pytest.fixture(autouse=True, scope="session")
def own_cache(tmp_path_factory):
    import datasets

    folder = tmp_path_factory.mktemp("cache")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HF_HOME", str(folder))
        patch.setenv("HF_HUB_OFFLINE", "1")
        patch.setenv("HF_DATASETS_CACHE", str(folder))
        patch.setattr(datasets.config, "HF_DATASETS_CACHE", folder)
        patch.setattr(hub_settings, "HF_HUB_OFFLINE", True)
        for name in ("HF_HUB_CACHE", "HF_ASSETS_CACHE"):
            patch.setenv(name, str(folder / name))
            patch.setattr(hub_settings, name, str(folder / name))
        yield


@pytest.fixture(scope="session")
def assembled_models():
    script = f"from hf_graph2text import model_path; print(*map(model_path, {NAMES}), sep='\\n')"
    done = subprocess.run([sys.executable, "-c", script], env=USERS_ENVIRONMENT, capture_output=True, text=True)
    if "BackboneUnavailable" in done.stderr:
        pytest.skip("Flan-T5 cannot be fetched from the Hub")
    assert done.returncode == 0, done.stderr
    return dict(zip(NAMES, done.stdout.splitlines(), strict=True))


@pytest.fixture
def with_backbones(assembled_models, monkeypatch):
    monkeypatch.setattr(hub_settings, "HF_ASSETS_CACHE", USERS_ASSETS)
    return assembled_models


@pytest.fixture(scope="session")
def backbones(tmp_path_factory):
    return {family: save_backbone(family, tmp_path_factory.mktemp(family)) for family in FAMILIES}


@pytest.fixture(scope="session")
def fitted(backbones, toy_graphs):
    @cache
    def processor_for(family, **settings):
        own = {"mbart": {"backbone_language": "fr_XX"}, "byt5": {"max_length": 1000}}.get(family, {})
        return Graph2TextProcessor.fit(toy_graphs, backbone=backbones[family], **own | settings)

    return processor_for


@pytest.fixture(scope="session")
def amr_release(tmp_path_factory):
    """The layout of the LDC's releases, with made-up graphs."""
    root = tmp_path_factory.mktemp("release")
    forms = {
        "amrs": "# ::snt The well-fed boy naps.\n(s / sleep-01 :ARG0 (b / boy))",
        "alignments": "# ::tok The well @-@ fed boy naps .\n(s / sleep-01~e.5 :ARG0 (b / boy~e.4))",
    }
    for form, graph in forms.items():
        for split in ("training", "dev", "test", "../unsplit"):
            folder = root / "abstract_meaning_representation_amr_2.0/data" / form / "split" / split
            folder.mkdir(parents=True)
            graphs = "".join(f"# ::id {folder.name}.{number} ::preferred\n{graph}\n\n" for number in (1, 2))
            (folder / f"amr-release-2.0-{form}-{folder.name}-bolt.txt").write_text(f"# AMR release\n\n{graphs}")
    return root


@pytest.fixture
def read(tmp_path):
    """Save the content under the name, and read its graphs."""

    def saved_and_read(name, content, **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_graphs(tmp_path / name, **options))

    return saved_and_read


@pytest.fixture
def command(capsys):
    """Run the command line in this process; gives the status, standard output and standard error."""
    return lambda *words: (main(list(map(str, words))), *capsys.readouterr())


@pytest.fixture(scope="session")
def toy_graphs():
    return list(read_graphs(TOY))


@pytest.fixture(scope="session")
def graphs(toy_graphs):
    """One, three, two and one edges."""
    return [next(g for g in toy_graphs if len(g.edges) == size) for size in (1, 3, 2)] + [toy_graphs[-1]]


@pytest.fixture(scope="session")
def processor(toy_graphs):
    return Graph2TextProcessor.fit(toy_graphs, merges=100, placeholders=8, max_length=128)


@pytest.fixture(autouse=True)
def unchanged_processor(request):
    """A trainer teaches its processor, which other tests share."""
    shared = request.getfixturevalue("processor") if "processor" in request.fixturenames else None
    wordings = shared and shared.wordings
    yield
    if shared:
        shared.wordings = wordings


@pytest.fixture
def model(processor):
    return tiny_model(processor)


@pytest.fixture(scope="session")
def french_graphs(tmp_path_factory):
    file = tmp_path_factory.mktemp("french") / "trees.conllu"
    file.write_text(conllu(), encoding="utf-8")
    return list(read_graphs(file))


@pytest.fixture(scope="session")
def french_processor(french_graphs):
    return Graph2TextProcessor.fit(french_graphs, merges=100, placeholders=8, dual=True)


@pytest.fixture
def hub():
    with Hub() as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def hub_environment(hub, tmp_path):
    """For a process that is to talk to the mock Hub, and to nothing else."""
    own = {name: value for name, value in os.environ.items() if not name.upper().endswith("_PROXY")}
    own = {name: value for name, value in own.items() if not name.startswith("HF_")}
    settings = {"ENDPOINT": hub.url, "TOKEN": TOKEN, "HOME": str(tmp_path / "home"), "HUB_DISABLE_XET": "1"}
    return own | {f"HF_{name}": value for name, value in (settings | {"HUB_DISABLE_TELEMETRY": "1"}).items()}


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("the pages are tested in a browser, and chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])
