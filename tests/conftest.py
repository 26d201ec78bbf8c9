import os
import socket

import pytest
from hypothesis import HealthCheck, settings

from hf_graph2text import Graph2TextProcessor, read_graphs
from hf_graph2text.cli import main

from .support import TOY, tiny_model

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
        yield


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


@pytest.fixture
def model(processor):
    return tiny_model(processor)
