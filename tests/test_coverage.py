"""Decoding that says every name."""

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from transformers import pipeline

from hf_graph2text import Graph, Graph2TextCollator, Graph2TextProcessor
from hf_graph2text.generation.constraints import Constraints, CoverageGuide, Requirements
from hf_graph2text.generation.search import Hypothesis, Search, _is_strained

PIER = Graph.from_triples([("Fenwright Pier", "location", "Kestrel Point")])
CROWDED = [
    [
        ("Vask", predicate, name)
        for predicate, name in zip(predicates.split(), ("Ølen", "Bræ", "Tuve", "Orm", "Ska", "Ulf"), strict=True)
    ]
    for predicates in (
        "country country region country country region",
        "leader leaderName leaderTitle leader leaderName leader",
        "isPartOf isPartOf isPartOf location isPartOf location",
        "club club formerTeam club formerTeam club",
    )
]


@pytest.fixture(scope="module")
def verbalise():
    return pipeline("graph-to-text", verify=False)


@pytest.fixture(scope="module")
def spelling(toy_graphs):
    """Its names are words of several tokens."""
    return Graph2TextProcessor.fit(toy_graphs, merges=30, anonymise=False)


def constraints(processor, rewarded=(), drafted=100):
    requirements = Requirements(processor.source(PIER))
    return Constraints(requirements, rewarded, 6.0, drafted)


def allowed(processor, text, **settings):
    tokens = np.array([[0, *processor.encode(PIER, text)["labels"][:-1]]])
    guide = CoverageGuide([constraints(processor, **settings)], processor.tokenizer.eos_token_id)
    scores = guide(tokens, np.zeros((1, len(processor.tokenizer))))[0]
    return {processor.tokenizer.decode([token]) for token in np.flatnonzero(scores > -100).tolist()}


def test_a_text_cannot_end_while_a_name_is_unsaid(spelling):
    assert "</s>" not in allowed(spelling, "Fenwright Pier is far away.")
    assert "</s>" in allowed(spelling, "Fenwright Pier is in kestrel point.")


def test_a_word_of_a_name_must_be_finished_once_it_is_begun(spelling):
    [only] = allowed(spelling, "It is Fenw")
    assert "right".startswith(only)
    assert len(allowed(spelling, "It is Fenwright")) > 100


def test_a_loop_and_a_ramble_are_stopped(spelling):
    assert " is" in allowed(spelling, "It is in") and " is" not in allowed(spelling, "It is in is in")
    assert allowed(spelling, "It goes on and on and says no name at all", drafted=1) == {"</s>"}


@given(data=st.data())
def test_rewards_add_up_to_what_a_text_has_earned(spelling, data):
    rules = constraints(spelling, rewarded=[0, 1])
    names = [rules.requirements.source.tokens(node) for node in (0, 1)]
    pieces = data.draw(st.lists(st.sampled_from([*names, names[0][:2], names[1][:1], [9]]), max_size=6))
    tokens, total = (*(token for piece in pieces for token in piece), 9), 0.0
    for length, token in enumerate(tokens):
        usual, exceptions = rules.rewards(tokens[:length])
        total += exceptions.get(token, usual)
    said = sum(name in pieces for name in names)
    assert total == pytest.approx(rules.earned(tokens), abs=1e-6) and said <= rules.earned(tokens) <= 6.0 * said


def test_a_misspelt_second_mention_is_a_fault(spelling):
    faults = constraints(spelling).requirements.faults
    assert not any(faults("Fenwright Pier is in Kestrel Point. Fenwright is old.", True))
    assert faults("Fenwright Pier is in Kestrel Point. Fenwrigt is old.", True).garbled == 1


@pytest.mark.parametrize("options", [{}, {"num_beams": 1}, {"num_beams": 2, "no_repeat_ngram_size": 9}], ids=str)
def test_what_a_plain_search_drops_is_said_in_smaller_parts(verbalise, options):
    plain, covered = (verbalise(CROWDED, coverage=coverage, **options) for coverage in (False, True))
    assert any(result["missing"] for result in plain)
    for triples, before, after in zip(CROWDED, plain, covered, strict=True):
        assert after["missing"] == [] and all(name in after["generated_text"] for *_, name in triples)
        assert before["missing"] or before == after
    assert any(len(after["segments"]) > len(before["segments"]) for before, after in zip(plain, covered, strict=True))
    assert covered == [verbalise(triples, **options) for triples in CROWDED]


def test_the_score_of_a_constrained_text_has_no_reward_in_it(verbalise):
    graphs = list(map(Graph.from_triples, CROWDED))
    search = Search(verbalise.model, verbalise.processor, None, True, True, False, {})
    tasks = list(map(search.task, graphs))
    search(tasks, 1)
    failed = [task for task in tasks if task.left_out]
    assert failed
    for task in failed:
        task.reward, task.hypotheses = 12.0, []
        inputs = Graph2TextCollator(verbalise.processor)([task.row])
        rules = Constraints(task.requirements, task.left_out, task.reward, task.length)
        sequences, scores = search._search([task], CoverageGuide([rules], search._end))
        [first, *_] = search._read(task, sequences[:, 1:].tolist(), scores, rules, 1)
        labels = torch.tensor(sequences[:1, 1 : sequences[0].tolist().index(search._end) + 1])
        assert (
            first.score
            == pytest.approx(-verbalise.model(**inputs, labels=labels).lm_loss.item(), abs=1e-3)
            != scores[0]
        )


def test_several_texts_and_samples_are_covered_too(verbalise):
    torch.manual_seed(0)
    for options in ({}, {"do_sample": True, "num_beams": 1, "top_k": 5}):
        unsaid = [
            sum(
                len(r["missing"])
                for rs in verbalise(CROWDED, num_return_sequences=3, coverage=c, **options)
                for r in rs
            )
            for c in (False, True)
        ]
        assert unsaid[1] < unsaid[0] / 2


def test_a_single_sentence_has_no_full_stop_while_a_word_is_unsaid(french_processor, french_graphs):
    graph, tokenizer = french_graphs[0], french_processor.tokenizer
    *words, stop, _ = french_processor.encode(graph, graph.references[0])["labels"]
    rules = Constraints(Requirements(french_processor.source(graph)), (), 6.0, 100)
    guide = CoverageGuide([rules], tokenizer.eos_token_id)
    early, late = (guide(np.array([[0, *ids]]), np.zeros((1, len(tokenizer))))[0, stop] for ids in (words[:2], words))
    assert tokenizer.decode([stop]) == "." and early < -100 < late


def test_forced_junk_does_not_beat_an_omission(french_processor, french_graphs):
    requirements, whole = Requirements(french_processor.source(french_graphs[0])), french_graphs[0].references[0]
    plain = Hypothesis(whole.rpartition(" ")[0], None, True, None, log_prob=-2.0)
    forced = [(whole, -8.0), (whole, -30.0), (f"{whole[:-1]} machininiirii.", -8.0)]
    strained = [_is_strained(Hypothesis(text, None, True, None, p), plain, requirements) for text, p in forced]
    assert strained == [False, True, True]
