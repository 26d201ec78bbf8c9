"""Judging texts: the command, the metric, and the entailment judge."""

import json
from types import SimpleNamespace
from unicodedata import normalize

import pytest
import torch
from transformers import AutoConfig, AutoModelForSequenceClassification, AutoTokenizer

from hf_graph2text import Graph
from hf_graph2text.faithfulness.likelihood_judge import Likelihood
from hf_graph2text.hub.loading import load
from hf_graph2text.metrics import RelationRecall

from .support import EXAMPLES

TRIPLES = [["Ida Fenwright", "birthPlace", "Kestrel Point"], ["Kestrel Point", "leaderName", "Tom Reed"]]
TRUE = "Ida Fenwright was born in Kestrel Point, whose leader is Tom Reed."
FAULTY = {
    "exchanged": "Tom Reed was born in Kestrel Point, whose leader is Ida Fenwright.",
    "wrong value": "Ida Fenwright was born in Kestrel Point, whose leader is Bo Larsen.",
    "dropped": "Ida Fenwright was born in Kestrel Point.",
    "added": TRUE + " She studied at Harvard in 1950.",
    "empty": "",
}


@pytest.fixture
def check(command, tmp_path):
    def checked(pairs, *options):
        (tmp_path / "g.jsonl").write_text("".join(json.dumps({"triples": triples}) + "\n" for triples, _ in pairs))
        (tmp_path / "h.txt").write_text("".join(f"{text}\n" for _, text in pairs))
        status, output, error = command("check", tmp_path / "g.jsonl", "--hypotheses", tmp_path / "h.txt", *options)
        assert status == 0, error
        return list(map(json.loads, output.splitlines())) if "--json" in options else output

    return checked


def test_each_kind_of_fault_is_named_and_lowers_the_score(check):
    true, *rest = check([(TRIPLES, text) for text in (TRUE, *FAULTY.values())], "--json")
    rows = dict(zip(FAULTY, rest, strict=True))
    assert true == {"id": true["id"], "missing": [], "doubtful": [], "unsupported": [], "faithful": True} | {
        "score": true["score"]
    }
    assert 0.7 < true["score"] <= 1 and all(0 <= row["score"] < 0.5 and not row["faithful"] for row in rest)
    assert rows["exchanged"]["doubtful"] and not rows["exchanged"]["missing"]
    assert (rows["wrong value"]["missing"], rows["wrong value"]["unsupported"]) == (["Tom Reed"], ["Bo Larsen"])
    assert rows["dropped"]["doubtful"] == TRIPLES[1:] and rows["added"]["unsupported"] == ["Harvard", "1950"]


def test_an_exchange_in_the_graph_is_found_where_the_text_is_fluent(check):
    turned = [TRIPLES[0], TRIPLES[1][::-1]]
    assert "doubtful: Tom Reed | leaderName | Kestrel Point" in check([(turned, TRUE)])


def test_a_large_graph_is_judged_sentence_by_sentence(check):
    names = [f"{first}{last}" for first in ("Ar", "Bel", "Cor", "Dun") for last in ("ton", "wick", "by", "ford", "ham")]
    triples = [[town, "leaderName", f"Ida {town}s{i}"] for i, town in enumerate(names)]
    sentences = [f"The leader of {town} is {leader}." for town, _, leader in triples]
    wrong = [*sentences[:7], f"The leader of {triples[7][2]} is {triples[7][0]}.", *sentences[8:]]
    good, bad = check([(triples, " ".join(sentences)), (triples, " ".join(wrong))], "--json")
    assert good["doubtful"] == [] and bad["doubtful"] == [triples[7]]


def test_a_faulty_graph_or_an_endless_text_keeps_its_place(check):
    rows = check(
        [([], TRUE), (TRIPLES[:1], "Ida Fenwright " + "and so on " * 500), (TRIPLES, TRUE)],
        "--json",
        "--on-error",
        "skip",
    )
    assert "empty" in rows[0]["error"] and "limit is 320" in rows[1]["error"] and rows[2]["score"] > 0.7


def test_batched_likelihoods_are_the_models_own(toy_graphs):
    model, processor = load("kg-en-compact")
    graphs = toy_graphs[::20]
    found = Likelihood(model, processor)._log_probs([processor.encode_for_scoring(g, g.references[0]) for g in graphs])
    batches = [processor([graph], graph.references[0], return_tensors="pt") for graph in graphs]
    assert [each.text for each in found] == pytest.approx(
        [-model(**b).lm_loss.item() * b["labels"].numel() for b in batches], abs=1e-2
    )


def test_relation_recall_counts_the_edges_that_check_does_not_doubt():
    graphs = [Graph.from_triples(TRIPLES), TRIPLES]
    scores = RelationRecall().compute(predictions=[TRUE, FAULTY["dropped"]], references=graphs)
    assert scores == {"relation_recall": 75, "relation_recall_signature": "automatic|judge:kg-en-compact|relations:4"}


def test_an_entailment_model_is_asked_whether_the_text_implies_each_fact(check, backbones, tmp_path, monkeypatch):
    config = AutoConfig.from_pretrained(backbones["bart"], id2label={0: "ENTAILMENT", 1: "contradiction"})
    model = AutoModelForSequenceClassification.from_config(config)
    tokenizer = AutoTokenizer.from_pretrained(backbones["bart"])
    model.save_pretrained(tmp_path / "nli"), tokenizer.save_pretrained(tmp_path / "nli")

    def believes_in_leaders(self, input_ids, **rest):
        asked = [pair.strip().removeprefix(TRUE) for pair in tokenizer.batch_decode(input_ids, True)]
        return SimpleNamespace(logits=torch.tensor([[9.0 if "leader" in fact else -9.0, 0.0] for fact in asked]))

    monkeypatch.setattr(type(model), "forward", believes_in_leaders)
    assert check([(TRIPLES, TRUE)], "--json", "--judge", tmp_path / "nli")[0]["doubtful"] == TRIPLES[:1]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--hypotheses", EXAMPLES / "bridge.nt"], "2 lines for 3 graphs"),
        (["--hypotheses", EXAMPLES / "labels.csv", "--html", EXAMPLES / "labels.csv"], "one of the inputs"),
        (["--hypotheses", EXAMPLES / "labels.csv", "--judge", EXAMPLES], "cannot load the judge"),
    ],
)
def test_a_mistake_gets_one_line(command, options, cause):
    status, output, error = command("check", EXAMPLES / "triples.jsonl", *options)
    assert (status, output) == (1, "") and cause in error.splitlines()[-1]


@pytest.mark.parametrize("name", ["check", "evaluate"])
def test_accents_as_separate_characters_score_the_same(command, tmp_path, name):
    text = "Zoë Bréhat was born in Besançon, says Émile."
    row = {"triples": [["Zoë Bréhat", "birthPlace", "Besançon"]], "text": text}
    (tmp_path / "g.jsonl").write_text(json.dumps(row))
    results = []
    for form in ("NFC", "NFD"):
        (tmp_path / "h.txt").write_text(normalize(form, text), encoding="utf-8")
        results.append(command(name, tmp_path / "g.jsonl", "--hypotheses", tmp_path / "h.txt", "--json")[:2])
    assert results[0] == results[1] and results[0][0] == 0
