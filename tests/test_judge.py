"""The trained judge: its input, its windows, and the shipped one's verdicts."""

import json
import random

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from judge_lessons import Lesson, Teacher
from train_judge import losses
from transformers import AutoTokenizer
from written_corpus import Example

import hf_graph2text
from hf_graph2text import Graph
from hf_graph2text.faithfulness import JudgeModel, TrainedJudge
from hf_graph2text.faithfulness.plain_cases import plain_verdicts
from hf_graph2text.faithfulness.windows import windows
from hf_graph2text.language import align

from .support import CASES, EXAMPLES

DEAL = [["Norvik", "ACQUIRED", "Aldco"], ["Aldco", "founded", "1921"], ["Aldco", "is_listed", "false"]]
SAID = "Norvik bought Aldco, which was founded in 1921 and is not listed."


def chain(length):
    triples = [[f"Town {n}", "supplies", f"Town {n + 1}"] for n in range(length)]
    return triples, [f"{subject} supplies {value}." for subject, _, value in triples]


@pytest.fixture
def untrained(backbones):
    torch.manual_seed(0)
    return TrainedJudge(JudgeModel.from_backbone(backbones["t5"], 1), AutoTokenizer.from_pretrained(backbones["t5"]))


def test_a_verdict_does_not_depend_on_the_rest_of_its_batch(untrained):
    pairs = [(Graph.from_triples(DEAL[:size]), SAID[: 20 * size]) for size in (1, 3, 2)]
    for together, pair in zip(untrained(pairs), pairs, strict=True):
        assert together.edges == pytest.approx(untrained([pair])[0].edges, abs=1e-5)


def test_a_judge_learns_from_its_lessons_and_is_saved_whole(untrained, tmp_path):
    example = Example([("Norvik", "acquired", "Aldco")], "Norvik acquired Aldco.")
    lessons = [Lesson.of(example), Teacher([example], random.Random(0)).lesson(example, "reversed")]
    pairs = [(Graph.from_triples(lesson.facts), lesson.text) for lesson in lessons]
    optimiser = torch.optim.Adam(untrained.model.parameters(), 3e-3)
    for _ in range(60):
        optimiser.zero_grad()
        losses(
            untrained, [(untrained.encode(*pair), x) for pair, x in zip(pairs, lessons, strict=True)]
        ).sum().backward()
        optimiser.step()
    untrained.model.save_pretrained(tmp_path), untrained.tokenizer.save_pretrained(tmp_path)
    verdicts = hf_graph2text.check(*zip(*pairs, strict=True), model=str(tmp_path))
    assert [bool(verdict["doubtful"]) for verdict in verdicts] == [False, True]


@given(st.integers(9, 120), st.randoms(use_true_random=False))
def test_windows_cover_the_text_and_give_each_fact_its_sentence(length, rng):
    triples, sentences = chain(length)
    graph, text = Graph.from_triples(triples), " ".join(rng.sample(sentences, length))
    found = windows(graph, text, align(graph.nodes, text))
    assert " ".join(text[start:end] for start, end in dict.fromkeys(w[:2] for w in found)).split() == text.split()
    assert all(any(n in w.edges and said in text[w.start : w.end] for w in found) for n, said in enumerate(sentences))
    assert sum(len(window.edges) for window in found) <= 2 * length >= len(found)


def test_offline_check_says_that_it_fell_back(command):
    status, _, error = command("check", EXAMPLES / "triples.jsonl", "--hypotheses", EXAMPLES / "texts.txt")
    assert status == 0 and "Falling back to the weaker judge kg-en-compact" in error


@pytest.mark.parametrize(
    ("text", "key", "fault"),
    [
        (SAID.replace("Norvik bought Aldco", "Norvik was bought by Aldco"), "doubtful", DEAL[0]),
        (SAID.replace("not ", ""), "doubtful", DEAL[2]),
        (SAID.replace("founded", "dissolved"), "doubtful", DEAL[1]),
        (SAID.replace("Aldco,", "Aldco, a famous brewery,"), "unsupported", "brewery"),
        (SAID.replace("1921", "1912"), "missing", "1921"),
    ],
)
def test_the_shipped_judge_names_each_kind_of_fault(with_backbones, text, key, fault):
    good, bad = hf_graph2text.check([DEAL, DEAL], [SAID, text])
    assert good["faithful"] and not bad["faithful"] and good["score"] > bad["score"]
    assert any(fault == found or (key == "unsupported" and fault in found) for found in bad[key])


def test_the_shipped_judge_finds_one_fault_in_a_long_text(with_backbones):
    triples, sentences = chain(60)
    wrong = [*sentences[:41], "Town 42 supplies Town 41.", *sentences[42:]]
    good, bad = hf_graph2text.check([triples, triples], [" ".join(sentences), " ".join(wrong)])
    assert (good["doubtful"], bad["doubtful"]) == ([], [triples[41]])


def test_check_is_strict_about_other_writers_faults(with_backbones, command):
    files = (CASES / "say02_check.jsonl", "--hypotheses", CASES / "say02_check.txt")
    status, output, error = command("check", *files, "--json", "--strict")
    assert status == 3 and "judge-en" in error
    assert [row["faithful"] for row in map(json.loads, output.splitlines())] == [True] * 5 + [False] * 5


@pytest.mark.parametrize(
    ("fact", "text", "verdicts"),
    [
        ("Ash | supplies | Elm", "Ash supplies Elm.", {0: True}),
        ("Ash | supplies | Elm", "Elm supplies Ash.", {0: False}),
        ("Ash | supplies | Elm", "Ash is provided by Elm.", {0: False}),
        ("Ash | supplies | Elm", "It is false that Ash supplies Elm.", {}),
        ("Ash | merged with | Elm", "Elm merged with Ash.", {}),
        ("Ida | birth place | Oslo", "Ida died in Oslo.", {0: False}),
        ("Ida | birth place | Oslo", "Ida was born and died in Oslo.", {}),
    ],
)
def test_plain_cases_need_no_model(fact, text, verdicts):
    graph = Graph.from_triples([fact.split(" | ")])
    assert plain_verdicts(graph, text, align(graph.nodes, text)) == verdicts
