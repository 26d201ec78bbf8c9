"""Users' files and results are never lost with status 0, and bad input costs little."""

import json
import subprocess
import sys
import tracemalloc

import pytest
from filelock import FileLock

from hf_graph2text import Graph, Graph2TextError, read_graphs
from hf_graph2text.metrics import Bleu

from .support import CASES, TOY
from .trees import conllu

ROW = b'{"triples": [["Ada", "birthPlace", "London"]]}\n'


@pytest.mark.parametrize("option", ["--labels", "--templates"])
def test_the_output_is_no_input(command, tmp_path, option):
    (tmp_path / "own.csv").write_text("Q1,Ida\n")
    (tmp_path / "link").hardlink_to(tmp_path / "own.csv")
    status, _, error = command(
        "generate", TOY, option, tmp_path / "own.csv", "--output", tmp_path / "link", "--literal"
    )
    assert status == 1 and "one of the inputs" in error and (tmp_path / "own.csv").read_text() == "Q1,Ida\n"


def test_the_output_is_not_standard_input(tmp_path):
    (file := tmp_path / "g.jsonl").write_bytes(ROW)
    with file.open() as stream:
        words = [sys.executable, "-m", "hf_graph2text", "generate", "-", "--literal", "--output", file]
        assert subprocess.run(words, stdin=stream, capture_output=True).returncode == 1 and file.read_bytes() == ROW


def test_two_runs_do_not_share_an_output(command, tmp_path):
    for run, lock in ((["generate", TOY, "--literal"], ".out.lock"), (["train", "toy"], "out/.lock")):
        with FileLock(tmp_path / lock):
            status, _, error = command(*run, "--output", tmp_path / "out")
        assert status == 1 and "another run" in error


def test_only_a_runs_own_texts_are_resumed(command, tmp_path):
    run = ["generate", tmp_path / "g.jsonl", "--literal", "--output", tmp_path / "out", "--resume"]
    (tmp_path / "g.jsonl").write_bytes(ROW * 3)
    (tmp_path / "out").write_text("milk\neggs\n")
    assert command(*run)[0] == 1 and (tmp_path / "out").read_text() == "milk\neggs\n"
    (tmp_path / "out").unlink()
    (tmp_path / "g.jsonl").write_bytes(ROW + b"{")
    assert command(*run)[0] == 1
    (tmp_path / "g.jsonl").write_bytes(ROW.replace(b"London", b"Oslo") * 2)
    assert "line 1: it is not the text" in command(*run)[2]
    (tmp_path / "g.jsonl").write_bytes(ROW * 2)
    assert command(*run)[0] == 0 and sorted(file.name for file in tmp_path.iterdir()) == ["g.jsonl", "out"]


@pytest.mark.parametrize("byte", [b"\xe9", b"\0"])
@pytest.mark.parametrize(
    ("name", "entry"),
    [
        ("a.jsonl", '{"triples": [["a#", "p", "London"]]}\n'),
        ("a.txt", '{"triples": [["a#", "p", "London"]]}\n'),
        ("a.csv", "a#,p,London\n"),
        ("a.nt", '<a:a#> <a:p> "London" .\n'),
        ("a.amr", "# ::snt London #\n(a / ask)\n\n"),
        ("a.conllu", "1\tLondon\tLondon\tPROPN\t_\t_\t0\troot\t_\t_\n\n"),
    ],
)
def test_a_bad_byte_loses_only_its_own_graph(read, name, entry, byte):
    entries = [entry.replace("a#", f"a{number}").encode() for number in range(41)]
    entries[20] = entries[20].replace(b"London", b"Lon" + byte)
    found = read(name, b"".join(entries), on_error="skip")
    [error] = [entry for entry in found if not isinstance(entry, Graph)]
    assert len(found) == 41 and "not UTF-8" in str(error) and "line" in str(error)


def test_a_sentence_without_a_graph_is_not_the_next_graphs(read):
    error, graph = read("a.amr", "# ::snt Lost.\n\n# ::snt Ask.\n(a / ask)\n", on_error="skip")
    assert "line 1: no graph follows" in str(error) and graph.references == ("Ask.",)


def test_a_number_is_no_edge_to_a_variable_and_umr_is_refused():
    assert next(read_graphs(CASES / "amr17_numeric_variables.amr")).triples[-1] == ("loaf", "quant", "1")
    with pytest.raises(Graph2TextError, match="UMR"):
        list(read_graphs(CASES / "amr16_umr.umr"))


def test_each_of_several_systems_is_scored_and_tested_against_the_first(command, toy_graphs, tmp_path):
    right = [graph.references[0] for graph in toy_graphs]
    for name, texts in {"right": right, "same": right, "wrong": right[::-1]}.items():
        (tmp_path / name).write_text("\n".join(texts), encoding="utf-8")
    options = [word for name in ("right", "wrong", "same") for word in ("--hypotheses", tmp_path / name)]
    first, wrong, same = json.loads(command("evaluate", TOY, *options, "--json")[1])["systems"]
    assert first["bleu"] == same["bleu"] > 99 > wrong["bleu"] and wrong["system"].endswith("wrong")
    assert wrong["bleu_p"] < 0.01 and same["bleu_p"] == 1 and "bleu_p" not in first
    with pytest.raises(SystemExit):
        command("check", TOY, *options)


def test_references_of_mixed_shapes_score_as_lists_do():
    texts = ["It is in Wales now.", "The pier is made of oak."]
    for references in ([[texts[0]], texts[1]], [texts[0], [texts[1], "No."]]):
        assert Bleu().compute(predictions=texts, references=references)["bleu"] == pytest.approx(100)


def chain(words):
    return "".join(
        f"{n}\tchat\tchat\tNOUN\t_\t_\t{n - 1}\t{'nmod' if n > 1 else 'root'}\t_\t_\n" for n in range(1, words + 1)
    )


def test_the_limit_on_depth_is_the_one_that_its_message_names(read):
    assert len(read("a.conllu", chain(100) + "\n" + conllu())[0].nodes) == 100
    with pytest.raises(Graph2TextError, match="deeper than the limit of 100"):
        read("a.conllu", chain(101))


def test_a_tree_that_cannot_be_split_is_not_told_that_it_will_be(command, tmp_path):
    (tmp_path / "a.conllu").write_text(chain(90))
    status, _, error = command("generate", tmp_path / "a.conllu")
    assert status == 1 and "shorter sentences" in error


SHARED = "".join(f"<a:s{n}> <a:p> _:n0 .\n" for n in range(10)) + "".join(
    f"_:n{n} <a:{p}> _:n{n + 1} .\n" for n in range(16) for p in "pq"
)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.nt", lambda: '<a:a> <a:p> "\\UFFFFFFFF" .', "line 1.*escape"),
        ("a.nt", lambda: f'<a:a> <a:p> "{"1" * 21_000}x"^^<http://www.w3.org/2001/XMLSchema#integer> .', "limit"),
        ("a.ttl", lambda: '<a:a> <a:p> """' + "line\n" * 300_000 + '""" .', "limit"),
        ("a.amr", lambda: f'(a / ask :value "{"x" * 9_900_000}")', "limit"),
        ("a.nt", lambda: SHARED + '_:n16 <a:p> "x" .', "limit"),
        ("a.jsonl", lambda: json.dumps({"triples": [["a", "p", '"' * 30_000]]}), "limit"),
    ],
)
def test_oversized_input_is_refused_in_little_memory(read, name, content, cause):
    tracemalloc.start()
    try:
        with pytest.raises(Graph2TextError, match=cause):
            read(name, content())
        assert tracemalloc.get_traced_memory()[1] < 150_000_000
    finally:
        tracemalloc.stop()
