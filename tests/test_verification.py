"""Accounting, and the loop that says facts again until they pass."""

import json
import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from transformers import TrainingArguments, pipeline
from written_corpus import DEV, examples

from hf_graph2text import Graph, Graph2TextError, Graph2TextTrainer, generate, load
from hf_graph2text.faithfulness.accounting import account
from hf_graph2text.generation.search import Search
from hf_graph2text.kinds import KINDS
from hf_graph2text.language import Lexicon
from hf_graph2text.language.alignment import SearchableText
from hf_graph2text.language.variants import key
from hf_graph2text.modules import beam_search

from .support import CASES, tiny_model, triple_graphs

TRIPLES = KINDS["triples"]


def faults(facts, text, taught=None):
    graph = Graph.from_triples(fact.split(" | ") for fact in facts.split("; "))
    worded = TRIPLES.word(graph, Lexicon()).graph
    found = account(worded, text, TRIPLES.align(worded, text, Lexicon()), taught or {})
    return sorted(found.doubtful), [text[start:end] for start, end in found.unsupported]


@pytest.mark.parametrize(
    ("facts", "right", "wrong"),
    [
        ("Ida | birthPlace | Oslo", "Ida was born in Oslo.", "Ida died in Oslo."),
        ("Lamp | price | 40", "Lamp costs 40.", "Lamp costs $40."),
        ("Pier | length | 85", "Pier has a length of 85.", "Pier has a length of 85 metres."),
        ("Ida | employer | Norvik", "Ida works for Norvik.", "She works for Norvik."),
        ("Mill | former owner | Ida", "Ida is the former owner of Mill.", "Ida is the owner of Mill."),
        ("Vase | period | Edo", "Vase is of the Edo period.", "Vase is near Edo."),
        ("Norvik | ACQUIRED | Aldco", "Aldco was acquired by Norvik.", "Norvik was acquired by Aldco."),
        ("Norvik | ACQUIRED | Aldco", "Norvik acquired Aldco.", "Aldco acquired Norvik."),
        ("Ida | landlord | Bo", "The landlord of Ida is Bo.", "Ida is the landlord of Bo."),
        ("Peru | IMPORTS_FROM | Chile", "Peru imports from Chile.", "Peru imports to Chile."),
        ("Ida | WORKED_AT | Norvik", "Ida worked at Norvik.", "Ida works at Norvik."),
        ("Bar | vegan | N; Bar | organic | Y", "Bar is organic but not vegan.", "Bar is vegan and not organic."),
        ("Inn | pets_allowed | no", "At Inn, pets are not allowed.", "At Inn, pets are allowed."),
        (
            "Dock | notFor | Ash; Dock | fits | Elm",
            "Dock is not for Ash, and fits Elm.",
            "Dock is for Ash and fits Elm.",
        ),
        ("Step 3 | PRECEDES | Step 4", "Step 3 precedes Step 4.", "Step 3 follows Step 4."),
        ("Job | salary_min | 900", "Job has a minimum salary of 900.", "Job has a salary of 900."),
        ("Ida | cause of death | flu", "Ida died of flu.", "Ida died in flu."),
        ("Oat Bar | allergens | nuts", "The allergens of Oat Bar are nuts.", "Oat Bar allergens nuts."),
        ("Tyre | season | winter", "The season of Tyre is winter.", "Tyre is a winter season."),
        ("City | LOST_TO | Norte", "City lost to Norte.", "City was lost to Norte."),
        ("Song | bpm | 122", "Song has a bpm of 122.", "Song has a bpm of 122 bpm."),
        ("Book | numberOfPages | 288", "Book has 288 pages.", "Book has 288 pages pages."),
        ("Tides | open_access | yes", "Tides is open access.", "Tides is open."),
        ("Review 9 | reviewBody | Late", "The body of Review 9 is Late.", "Review 9 is by Late."),
        ("Yarn | machine_washable | yes", "Yarn is machine washable.", "Yarn has a machine washable."),
        ("Lib | license | MIT", "Lib is licensed under MIT.", "Lib is licensed to MIT."),
        ("Pump | inventor | Wei", "The inventor of Pump is Wei.", "Pump is inventor by Wei."),
        (
            "Ash | calls | Elm; Ash | calls | Oak; Elm | calls | Yew; Oak | calls | Yew",
            "Ash calls Elm and Oak, both of which call Yew.",
            "Ash calls Elm and Oak, and Elm calls Yew.",
        ),
        (
            "Mill | inception | 1890; Mill | architect | Ida",
            "Mill, designed by Ida, was founded in 1890.",
            "Mill was designed by Ida in 1890.",
        ),
        ("Cup | previous event | Bowl", "The previous event of Cup is Bowl.", "Cup was a previous event in Bowl."),
        ("Bar | contains | nuts", "Bar contains nuts.", "Bar contains no nuts."),
        ("Ida | blood type | O-", "Ida has blood type O-.", "Ida has blood type O."),
        (
            "Zen | treats | flu; Zen | causes | gout",
            "Zen treats flu and causes gout.",
            "Zen treats flu and gout and causes gout.",
        ),
        ("Job | schedule | 0 2 * *", "The schedule of Job is 0 2 * *.", "The schedule of Job is 0 2 * * *."),
        (
            "Ada Berg | employs | Leo Berg; Una Fenn | mentors | Leo Berg",
            "Ada Berg employs Leo Berg. Una Fenn mentors Leo Berg.",
            "Ada Berg employs Leo Berg. Una Fenn mentors Berg.",
        ),
    ],
)
def test_accounting_passes_the_right_text_and_not_the_wrong_one(facts, right, wrong):
    assert faults(facts, right) == ([], []) != faults(facts, wrong)


def test_a_wording_counts_once_it_is_taught():
    facts, text = "Tern | hny_kg | 20", "Tern gave 20 kilograms of honey."
    assert faults(facts, text) == ([0], ["gave", "kilograms", "honey"])
    assert faults(facts, text, {"hny kg": ["", "give", "kilogram", "honey"]}) == ([], [])


def test_a_fine_tuned_model_keeps_what_it_was_taught(tmp_path):
    model, processor = load("kg-en-compact")
    rows = [
        {"triples": [[f"Boat {n}", "mrd", f"Quay {n}"]], "text": f"Boat {n} slumbers beside Quay {n}."}
        for n in range(8)
    ]
    settings = {"max_steps": 25, "learning_rate": 1e-3, "save_strategy": "no", "disable_tqdm": True}
    trainer = Graph2TextTrainer(model, TrainingArguments(tmp_path, **settings), None, rows, None, processor)
    trainer.train(), trainer.save_model()
    result = pipeline("graph-to-text", model=str(tmp_path))([("Tern", "mrd", "Elder Pier")])
    assert (result["generated_text"], result["faithful"]) == ("Tern slumbers beside Elder Pier.", True)


@pytest.fixture
def babbler(processor):
    return pipeline("graph-to-text", model=tiny_model(processor), processor=processor, num_beams=1)


def test_a_model_that_writes_nonsense_is_replaced_by_literal_sentences(babbler):
    facts = [("Norvik", "ACQUIRED", "Aldco"), ("Norvik", "is_public", "0"), ("Aldco", "employees", "40")]
    result = babbler(facts)
    assert result["generated_text"] == "Norvik acquired Aldco. Norvik is not public. Aldco has 40 employees."
    assert result["faithful"] and {segment["by"] for segment in result["segments"]} == {"literal"}


def test_without_coverage_it_is_reported_and_without_verifying_it_is_the_models_own(babbler):
    fact = [("Norvik", "ACQUIRED", "Aldco")]
    reported, unverified = babbler(fact, coverage=False), babbler(fact, verify=False)
    assert not reported["faithful"] and reported["doubtful"] == [list(fact[0])]
    assert list(unverified) == ["generated_text", "missing", "segments"]
    assert reported["segments"][0]["by"] == unverified["segments"][0]["by"] == "model"
    with pytest.raises(Graph2TextError, match="is not faithful"):
        babbler(fact, coverage=False, strict=True)


def test_strict_is_a_status_and_standard_error_counts(command, processor, tmp_path):
    tiny_model(processor).save_pretrained(tmp_path), processor.save_pretrained(tmp_path)
    run = ["generate", CASES / "say03_values.jsonl", "--model", tmp_path, "--strict", "--max-new-tokens", 5]
    status, output, error = command(*run, "--no-coverage")
    assert (status, len(output.splitlines())) == (3, 4) and "4 of 4 texts are not faithful" in error
    assert command("generate", CASES / "say03_values.jsonl", "--model", "kg-en-compact", "--strict")[0] == 0


@pytest.fixture(scope="module")
def compact():
    return pipeline("graph-to-text", num_beams=1)


@settings(max_examples=15)
@given(graph=triple_graphs(most=5))
def test_any_graph_gets_a_faithful_text_with_every_fact(compact, graph):
    result = compact(graph)
    assert result["faithful"]
    assert {tuple(fact) for segment in result["segments"] for fact in segment["triples"]} == set(graph.written)


def test_a_value_too_long_for_the_model_is_said_literally(compact):
    note = " ".join(f"word{number}" for number in range(400))
    assert (
        note
        in pipeline("graph-to-text", model=compact.model, processor=compact.processor)([("A", "note", note)])[
            "generated_text"
        ]
    )


@pytest.mark.parametrize("model", ["kg-en", "kg-en-compact"])
def test_shipped_models_keep_direction_polarity_and_values(command, with_backbones, model):
    rows = command("generate", *CASES.glob("say0[13]*"), "--model", model, "--json")[1].splitlines()
    texts = {row["id"]: row["text"] for row in map(json.loads, rows) if row["faithful"]}
    expected = {
        "acq": "Norvik acquired Aldco",
        "supp": "Norvik supplies Aldco",
        "free": "may contain peanuts",
        "bracket": "not for children",
        "file": "my_report_v2.pdf",
        "code": " NO",
    }
    assert len(texts) == 18 and all(words in texts[name].replace(" the ", " ") for name, words in expected.items()), (
        texts
    )
    assert (
        re.search("not (compatible )?(with|to) Birch", texts["notcomp"])
        and "Antares" in texts["suffix"]
        and not set("_(") & set(texts["suffix"])
    )


def test_the_shortlist_can_write_a_number_after_a_sign(with_backbones):
    graphs = [[("Alder Lamp", "price_eur", price)] for price in (40, 95, 310)]
    texts = [[one["generated_text"] for one in generate(graphs, verify=False, shortlist=on)] for on in (True, False)]
    assert texts[0] == texts[1] and "€40" in texts[0][0]


@given(words=st.lists(st.sampled_from(["a", "ab", "Oslo", "12", "1", "St.", "Elder Pier"]), min_size=1), data=st.data())
def test_a_long_text_is_searched_as_a_short_one(words, data):
    text, wanted = " ".join(words), key(" ".join(data.draw(st.lists(st.sampled_from(words), min_size=1, max_size=4))))
    assert list(SearchableText(text + " " * 6000).find(wanted)) == list(SearchableText(text).find(wanted))


def test_a_reused_pattern_says_each_rows_own_values(with_backbones, monkeypatch):
    def row(name, price, dimmable):
        return [(name, "price_eur", price), (name, "dimmable", dimmable)]

    rows = [row("Alder", "40", "yes"), row("Birch", "95.5", "yes"), row("Cedar", "7", "no"), row("Elm", "12", "no")]
    written, search = [], Search.__call__
    monkeypatch.setattr(
        Search, "__call__", lambda self, tasks, keep: written.extend(tasks) or search(self, tasks, keep)
    )
    results = generate(rows, "kg-en", reuse_patterns=True)
    first, second, third, fourth = (result["generated_text"] for result in results)
    assert {task.requirements.source.graph.nodes[0] for task in written} == {"Alder", "Cedar"}
    assert second == first.replace("Alder", "Birch").replace("40", "95.5") and " not " not in second
    assert fourth == third.replace("Cedar", "Elm").replace("7", "12") and " not " in fourth
    assert [triple for part in results[3]["segments"] for triple in part["triples"]] == list(map(list, rows[3]))
    with pytest.raises(Graph2TextError, match="patterns are reused only"):
        generate(rows, "kg-en", reuse_patterns=True, verify=False)


def test_beams_are_searched_only_for_the_drafts_that_fail(with_backbones, monkeypatch):
    graphs = [example.triples for example in examples(DEV) if len(example.triples) <= 2][::2]
    beams, search = Counter(), beam_search.search

    def counted(decoder, count, how, guide):
        beams[how.beams] += count
        return search(decoder, count, how, guide)

    monkeypatch.setattr(beam_search, "search", counted)
    generate(graphs, "kg-en")
    assert 0 < beams[4] < beams[1]
    beams.clear()
    generate(graphs[:2], "kg-en", num_beams=3)
    assert beams.keys() == {3}
