"""The shipped models that need a backbone from the Hub. Without one, these tests are skipped."""

import json

import pytest
from report_amr import probe_results
from transformers import pipeline

from .support import CASES, EXAMPLES


def test_kg_en_is_the_default_and_keeps_every_character(command, with_backbones):
    status, output, error = command("generate", CASES / "rdf09_unknown_characters.xml", "--json")
    row = json.loads(output)
    assert (status, error, row["missing"]) == (0, "Using the model kg-en\n", [])
    assert all(name in row["text"] for name in ("Łęgów Mill", "Høyvík", "<40 {sacks}"))


def test_amr_en_says_who_did_what(with_backbones):
    results = probe_results(pipeline("graph-to-text", model=with_backbones["amr-en"]))
    right, total = next(line for line in results.splitlines() if line.startswith("all")).split()[2::2]
    assert int(right) >= 0.9 * int(total), results


@pytest.mark.parametrize("wrong", ["The mouse chased the cat.", "The cat did not chase the mouse.", "The cat chased."])
def test_check_judges_amr(command, with_backbones, tmp_path, wrong):
    (tmp_path / "g.amr").write_text("(c / chase-01 :ARG0 (c2 / cat) :ARG1 (m / mouse))\n\n" * 2)
    (tmp_path / "h.txt").write_text(f"The cat chased the mouse.\n{wrong}\n")
    output = command("check", tmp_path / "g.amr", "--hypotheses", tmp_path / "h.txt", "--json")[1]
    good, bad = map(json.loads, output.splitlines())
    assert good["score"] > 0.7 > 0.5 > bad["score"] and not good["doubtful"]


def test_a_model_of_amr_refuses_triples(command, with_backbones):
    status, _, error = command("generate", EXAMPLES / "triples.jsonl", "--model", "amr-en")
    assert status == 1 and "the model reads amr" in error
