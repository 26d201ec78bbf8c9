"""build-corpus, with made-up parsers' outputs."""

import json

import datasets
import pytest

from hf_graph2text import read_graphs
from hf_graph2text.corpus import books, building, consensus, filters
from hf_graph2text.language.grammars import grammar_of
from hf_graph2text.readers.conllu_text import trees_in

from .support import CASES
from .trees import ACTIVE, CONJUNCTS, NEGATIVE, PASSIVE, REFLEXIVE, RELATIVE, TREES, block, conllu, rows

FRENCH = grammar_of("fr")
BOOK = """The Project Gutenberg EBook of Le Phare. Il est gratuit.

*** START OF THIS PROJECT GUTENBERG EBOOK LE PHARE ***

Produced by a volunteer.

CHAPITRE I

M. Roux ouvrit l’_écluse_; son coeur battait peut-
être. «Halte! cria-t-il, la mer monte.» Elle
montait[1].

--Qui vient?

End of Project Gutenberg's Le Phare

*** END OF THIS PROJECT GUTENBERG EBOOK LE PHARE ***
Cette licence est longue.
"""


def tree(text):
    return next(trees_in(text.splitlines()))


def test_a_book_becomes_clean_sentences():
    assert list(books.sentences(BOOK.splitlines(), FRENCH)) == [
        "CHAPITRE I",
        "M. Roux ouvrit l'écluse ; son cœur battait peut-être.",
        "« Halte ! cria-t-il, la mer monte. »",
        "Elle montait.",
        "Qui vient ?",
    ]


@pytest.mark.parametrize(
    "text, fault",
    [
        ("Le chat (noir] dort.", filters.BRACKETS),
        ("Il dit : « Entrez.", filters.BRACKETS),
        ("Il dit the end.", filters.FOREIGN),
        ("Il lut ἀνάγκη.", filters.FOREIGN),
        ("Il dort" + " bien" * 67 + ".", filters.TOO_LONG),
        ("Il dort" + " bien" * 66 + ".", None),
        ("Le señor dort.", filters.FOREIGN),
        ("Núñez (le père) dort.", None),
    ],
)
def test_filters(text, fault):
    assert filters.fault_of_text(text, FRENCH) == fault


def test_tokens_are_aligned_on_the_largest():
    split = tree((CASES / "ud01_multiword.conllu").read_text(encoding="utf-8"))
    words = [("Elle", "PRON", 2, "nsubj"), ("parle", "VERB", 0, "root"), ("du", "ADP", 4, "case")]
    for head, agreed in ((2, True), (1, False)):
        table = [*words, ("bateau.", "NOUN", head, "obl")]
        whole = tree(
            block([[str(i), f, f, t, "_", "_", str(h), r, "_", "_"] for i, (f, t, h, r) in enumerate(table, 1)])
        )
        tokens = consensus.aligned(split, whole, FRENCH)
        assert len(tokens) == 4 and consensus.agree(tokens, consensus.learn_mappings([])) == agreed
    assert consensus.aligned(split, tree(conllu(ACTIVE)), FRENCH) is None


def test_only_regular_mappings_are_learned():
    pairs = [("NOUN", "NC")] * 96 + [("NOUN", "A")] * 4 + [("ADJ", "A")] * 96 + [("ADJ", "NC")] * 4
    pairs += [("PRON", "CLS")] * 5 + [("PRON", "CLO")] * 5
    tokens = [tuple(consensus.Analysis(0, 0, tag, "dep") for tag in pair) for pair in pairs]
    assert consensus.learn_mappings(tokens).tags == {("NOUN", "NC"), ("ADJ", "A"), ("PRON", "CLS"), ("PRON", "CLO")}


def test_three_parsers_outputs_are_one_book(command, tmp_path):
    own_labels = {"NOUN": "NC", "VERB": "V", "nsubj": "suj"}
    outputs = [
        conllu(),
        "".join(block(rows(text, **own_labels)) for text in TREES if text != PASSIVE),
        "".join(block(rows(text, **{"NOUN/8/obl:mod": "NOUN/3/obl"})) for text in TREES),
    ]
    files = [tmp_path / f"{name}.conllu" for name in "abc"]
    for file, output in zip(files, outputs, strict=True):
        file.write_text(output, encoding="utf-8")
    status, printed, _ = command("build-corpus", *files, "--output", tmp_path / "out")
    assert status == 0 and "1  removed: the parsers disagree" in printed
    kept = [graph.references[0] for graph in read_graphs(tmp_path / "out/train.jsonl")]
    assert kept == [ACTIVE, NEGATIVE, CONJUNCTS, REFLEXIVE]
    status, _, error = command("build-corpus", *files[1:], "--output", tmp_path / "other")
    assert status == 1 and "not universal" in error


@pytest.fixture
def library(tmp_path, monkeypatch):
    """Three books, and parsers that know their trees. Gives the command's words and the list of what was parsed."""
    shelves = {"a<b>.txt": [ACTIVE, PASSIVE, RELATIVE], "b.txt": [NEGATIVE, ACTIVE], "c.txt": [CONJUNCTS, REFLEXIVE]}
    (tmp_path / "books").mkdir()
    for name, texts in shelves.items():
        (tmp_path / "books" / name).write_bytes(("TITRE\r\n\r\n" + "\r\n".join(texts)).encode("latin-1"))
    parsed = []

    def parse_all(name, chunks, cores):
        for key, texts in chunks:
            if "kill" in parsed and name == "second":
                raise KeyboardInterrupt
            parsed.extend((name, text) for text in texts)
            yield key, list(map(conllu, texts))

    monkeypatch.setattr(building, "parse_all", parse_all)
    monkeypatch.setattr(building, "check_parser", lambda name: None)
    parsers = ["--parser", "first", "--parser", "second", "--parser", "third"]
    return ["build-corpus", tmp_path / "books", "--output", tmp_path / "out", *parsers, "--encoding", "latin-1"], parsed


def test_a_stopped_run_goes_on_and_writes_a_dataset(command, library, tmp_path):
    words, parsed = library
    parsed.append("kill")
    assert command(*words)[0] == 130
    parsed.remove("kill")
    assert command(*words)[0] == 0 and len(parsed) == len(set(parsed)) == 3 * len(TREES)
    splits = datasets.load_dataset(str(tmp_path / "out"))
    assert sorted(text for split in splits.values() for text in split["text"]) == sorted(TREES)
    assert [len({row["metadata"]["book"] for row in split}) for split in splits.values()] == [1, 1, 1]
    removed = json.loads((tmp_path / "out/report.json").read_bytes())["removed"]
    assert (removed[filters.DUPLICATE], removed[filters.NO_SENTENCE]) == (1, 3)
    assert "a&lt;b&gt;.txt" in (tmp_path / "out/README.md").read_text(encoding="utf-8")
    assert command("train", "toy", "--data", tmp_path / "out", "--output", tmp_path / "m", "--max_steps", 2)[0] == 0
    status, _, error = command(*words, "--parser", "fourth")
    assert status == 1 and "other files or settings" in error


def test_a_book_in_another_encoding_is_named(command, library):
    status, _, error = command(*library[0][:-2])
    assert status == 1 and "a<b>.txt, line" in error and "--encoding" in error


@pytest.mark.parametrize(
    "parser, advice", [("spacy:fr_absent", "install"), ("udpipe:absent", "install|train"), ("grew", "spacy:MODEL")]
)
def test_a_missing_parser_says_how_to_get_it(command, tmp_path, parser, advice):
    (tmp_path / "a.txt").write_text(ACTIVE)
    status, _, error = command("build-corpus", tmp_path / "a.txt", "--output", tmp_path / "out", "--parser", parser)
    assert status == 1 and any(word in error for word in advice.split("|")) and not (tmp_path / "out").exists()


def test_a_real_parser_in_its_own_processes(command, tmp_path):
    from train_udpipe import train

    (tmp_path / "a.conllu").write_text(conllu(ACTIVE, PASSIVE) * 60, encoding="utf-8")
    train([tmp_path / "a.conllu"], tmp_path / "fr.udpipe", passes=4)
    (tmp_path / "a.txt").write_text("Le chat mange la souris .")
    parser = f"udpipe:{tmp_path / 'fr.udpipe'}"
    status, _, error = command("build-corpus", tmp_path / "a.txt", "--output", tmp_path / "out", "--parser", parser)
    assert status == 0, error
    assert next(read_graphs(tmp_path / "out/train.jsonl")).nodes == ("manger", "chat", "souris")

    (tmp_path / "a.txt").write_text("Le chat mange la souris .\r\n\r\nIl dort. Elle rit.\r\n")
    graph, error = read_graphs(tmp_path / "a.txt", "text", parser=parser, on_error="skip")
    assert graph.nodes == ("manger", "chat", "souris") and "line 3: the line has several sentences" in str(error)
    assert "need --parser" in command("generate", tmp_path / "a.txt", "--format", "text", "--language", "en")[2]
