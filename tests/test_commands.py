import json
import signal
import subprocess
import sys
from subprocess import PIPE

import pytest

from .support import CASES, EXAMPLES, TOY, python, two_processes

ROW = '{"id": "a", "triples": [["Ada Lovelace", "birthPlace", "London"]]}\n'
SAID = "Ada Lovelace was born in London.\n"


@pytest.fixture
def few(tmp_path):
    (tmp_path / "few.jsonl").write_text("".join(TOY.read_text().splitlines(keepends=True)[::4]))
    return tmp_path / "few.jsonl"


def started(*words):
    words = [sys.executable, "-m", "hf_graph2text", *map(str, words)]
    # A shell's background job ignores Ctrl-C, and so would its children.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return subprocess.Popen(words, stdin=PIPE, stdout=PIPE, stderr=PIPE, text=True)
    finally:
        signal.signal(signal.SIGINT, previous)


@pytest.mark.parametrize(
    "path",
    [
        p
        for p in sorted(EXAMPLES.glob("*.*"))
        if not p.stem.startswith(("labels", "texts", "sentences", "templates", "with_"))
    ],
)
def test_every_example_is_said(command, path):
    options = dict.fromkeys(["wide.csv", "catalogue.csv"], ("--subject-column", "name"))
    options |= {"bridge.nt": ["--labels", EXAMPLES / "labels.csv"]}
    status, output, error = command("generate", path, "--json", *options.get(path.name, []))
    rows = list(map(json.loads, output.splitlines()))
    assert status == 0 and "Using the model kg-en-compact" in error
    keys = ["id", "text", "missing", "doubtful", "unsupported", "faithful", "segments"]
    assert rows and all(list(row)[:7] == keys and row["faithful"] for row in rows)


def test_a_skipped_graph_keeps_its_place(command, tmp_path):
    (tmp_path / "g.jsonl").write_text(ROW + '{"id": "b", "triples": []}\n{oops\n' + ROW)
    status, output, error = command("generate", tmp_path / "g.jsonl")
    assert (status, output) == (1, SAID) and "g.jsonl, line 2" in error and "empty" in error
    status, output, error = command("generate", tmp_path / "g.jsonl", "--on-error", "skip")
    assert (status, output) == (0, SAID + "\n\n" + SAID) and error.endswith("skipped 2 of 4 graphs\n")
    rows = command("generate", tmp_path / "g.jsonl", "--on-error", "skip", "--json")[1].splitlines()
    assert ["error" in json.loads(row) for row in rows] == [False, True, True, False]


@pytest.mark.parametrize(
    "options", [[], ["--json"], ["--num-return-sequences", 2], ["--do-sample", "--seed", 1, "--batch-size", 4]], ids=str
)
def test_resuming_loses_and_doubles_no_line(command, few, tmp_path, options):
    run = ["generate", few, "--output", tmp_path / "out", "--resume", *options]
    assert command(*run)[:2] == (0, "")
    whole = (tmp_path / "out").read_bytes()
    assert whole.count(b"\n") == 23 * (2 if "--num-return-sequences" in options else 1)
    for size in (5, whole.index(b"\n") + 1, len(whole) // 2, len(whole) - 1, len(whole)):
        (tmp_path / "out").write_bytes(whole[:size])
        assert command(*run)[0] == 0
        assert (tmp_path / "out").read_bytes() == whole


def test_the_output_of_other_graphs_is_not_resumed(command, few, tmp_path):
    (tmp_path / "out").write_text('{"id": "other", "text": ""}\n')
    status, _, error = command("generate", few, "--json", "--output", tmp_path / "out", "--resume")
    assert status == 1 and "not the text of this input" in error


@pytest.mark.parametrize("ending", ["interrupt", "closed pipe"])
def test_text_comes_before_the_input_ends_and_the_command_ends_cleanly(ending):
    with started("generate", "-", "--format", "jsonl") as process:
        print(ROW, end="", file=process.stdin, flush=True)
        assert process.stdout.readline() == SAID
        if ending == "interrupt":
            process.send_signal(signal.SIGINT)
        else:
            process.stdout.close()
            print(ROW, end="", file=process.stdin, flush=True)
        assert process.wait(120) == (130 if ending == "interrupt" else 141)
        assert process.stderr.read().splitlines()[3:] == (["interrupted"] if ending == "interrupt" else [])


def test_two_processes_write_one_ordered_result(command, few, tmp_path):
    two_processes("generate", few, "--output", tmp_path / "out")
    assert (tmp_path / "out").read_text() == command("generate", few)[1]


@pytest.mark.parametrize(
    ("name", "unneeded"),
    [("generate", {"datasets", "evaluate", "transformers.trainer", "rdflib", "nltk"}), ("inspect", {"torch"})],
)
def test_a_command_imports_only_what_it_needs(few, name, unneeded):
    report = python("-X", "importtime", "-m", "hf_graph2text", name, few).stderr
    imported = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "hf_graph2text.readers" in imported and not imported & unneeded


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["generate", "absent.jsonl"], "absent.jsonl"),
        (["generate", TOY, "--model", "absent"], "not a folder"),
        (["generate", EXAMPLES / "sentences.amr", "--model", "kg-en-compact"], "its kind is amr"),
        (["generate", TOY, "--num-return-sequences", 9, "--num-beams", 4], "as many beams"),
        (["generate", TOY, "--max-new-tokens", 9999], "limit"),
        (["generate", TOY, "--device", "abacus"], "abacus"),
        (["generate", TOY, "--output", TOY], "one of the inputs"),
        (["evaluate", TOY, "--hypotheses", EXAMPLES / "labels.csv"], "lines for 90 graphs"),
    ],
)
def test_a_mistake_gets_one_line(command, words, cause):
    status, output, error = command(*words)
    assert (status, output) == (1, "") and cause in error.splitlines()[-1]


def test_graphs_without_references_are_named_and_not_scored(command, tmp_path):
    case = CASES / "rdf08_missing_references.xml"
    assert command("generate", case, "--output", tmp_path / "out")[0] == 0
    assert len((tmp_path / "out").read_text().splitlines()) == 3
    status, output, error = command("evaluate", case, "--hypotheses", tmp_path / "out", "--json")
    assert status == 0 and "Id1, Id2" in error and json.loads(output)["graphs"] == 1


def test_evaluating_a_model_is_evaluating_its_texts(command, few, tmp_path):
    command("generate", few, "--output", tmp_path / "out")
    of_texts = json.loads(command("evaluate", few, "--hypotheses", tmp_path / "out", "--json")[1])
    of_model = json.loads(command("evaluate", few, "--model", "kg-en-compact", "--json")[1])
    assert of_texts.items() <= of_model.items() and of_model["bleu"] > 20
