"""Sentences that no model writes, and the paragraphs that segments make."""

import json

import pytest
from hypothesis import given

from hf_graph2text import Graph
from hf_graph2text.faithfulness.verdicts import verdict_of
from hf_graph2text.generation.paragraphs import flowing
from hf_graph2text.generation.segments import Segment
from hf_graph2text.generation.verbaliser import Verbaliser
from hf_graph2text.language import node_words, truth_of

from .support import CASES, python, triple_graphs


def literally(facts, templates=None):
    [[result]] = Verbaliser(templates=templates)([Graph.from_triples(f.split(" | ") for f in facts.split("; "))])
    return result["generated_text"]


@pytest.mark.parametrize(
    ("facts", "sentence"),
    [
        ("A | SUPPLIES | B", "A supplies B."),
        ("A | foundedBy | B", "A was founded by B."),
        ("A | owned_by | B", "A is owned by B."),
        ("A | LENT_TO | B", "A lent to B."),
        ("A | founded | 1904", "A was founded in 1904."),
        ("A | notCompatibleWith | B", "A is not compatible with B."),
        ("A | student of | B", "A is a student of B."),
        ("A | parent organization | B", "The parent organization of A is B."),
        ("A | bedrooms | 2", "A has 2 bedrooms."),
        ("A | yield_t_ha | 7.2", "The yield t ha of A is 7.2."),
        ("A | waterproof | FALSE", "A is not waterproof."),
        ("A | hasGarden | Y", "A has a garden."),
        ("A | in_stock | 0", "A is not in stock."),
        ("A | SSO | no", "A is marked “no” for “SSO”."),
        ("A | countryCode | NO", "The country code of A is NO."),
        ("spaniels | broader | dogs", "spaniels fall under dogs."),
        ("A | owned by | B; B | as owned by, end time | 1999", "A was owned by B (until 1999)."),
    ],
)
def test_a_literal_sentence_is_english(facts, sentence):
    assert literally(facts) == sentence


@given(triple_graphs(most=12))
def test_literal_sentences_say_every_value(graph):
    [[result]] = Verbaliser()([graph])
    for subject, predicate, value in graph.triples:
        said = [subject] if truth_of(predicate, value) is not None else [subject, value]
        assert all(node_words(label) in result["generated_text"] for label in said)


def test_a_template_is_used_as_written_and_braces_in_a_value_stay_text():
    templates = {"moored at": "{subject} {{lies}} at {object}!", "open": {True: "{subject} is open."}}
    assert literally("{object} | mooredAt | {0.__class__}", templates) == "{object} {lies} at {0.__class__}!"
    assert [literally(f"A | open | {answer}", templates) for answer in "YN"] == ["A is open.", "A is not open."]


def test_templates_mix_with_the_models_sentences(command, tmp_path):
    (tmp_path / "t.yaml").write_bytes('\ufeffmoored_at: "{subject} rests at {object}."\r\n'.encode())
    (tmp_path / "g.csv").write_text("Tern,owner,Ida Fenn\nTern,moored_at,Elder Pier\n")
    output = command("generate", tmp_path / "g.csv", "--templates", tmp_path / "t.yaml", "--json")[1]
    first, second = json.loads(output)["segments"]
    assert (first["by"], first["lines"], second["by"], second["lines"]) == ("model", [1], "template", [2])
    assert second["text"] == "Tern rests at Elder Pier."


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('b: "{subject} is {objekt}."', "{objekt}"),
        ('b: "{subject.__class__} {object}"', "the slots are"),
        ('b: "{subject} is {object"', "brace"),
        ('b: "{subject} is here."', "lacks {object}"),
        ("b: {subject} is {object}.", "quotes"),
        ("b: [1]", "must be a sentence"),
        ('A: "{subject} {object}"', "already has a template"),
        ('b: {maybe: "{subject}"}', "one for yes"),
    ],
)
def test_a_bad_template_gets_its_line(command, tmp_path, line, cause):
    (tmp_path / "t.yaml").write_text(f'a: "{{subject}} {{object}}"\n{line}\n'.replace("A:", "a:"))
    status, output, error = command(
        "generate", CASES / "tab06_edges.csv", "--literal", "--templates", tmp_path / "t.yaml"
    )
    assert (status, output) == (1, "") and "t.yaml, line 2" in error and cause in error


def test_literal_loads_no_model():
    done = python("-X", "importtime", "-m", "hf_graph2text", "generate", CASES / "tab06_edges.csv", "--literal")
    assert done.stdout == "Ida Fenn worked at Norvik.\nNorvik is located in Oslo.\n" and "torch" not in done.stderr


def flow(*pairs):
    segments = [
        Segment(Graph.from_triples([f.split(" | ")]), text, "model", verdict_of((), (), ())) for f, text in pairs
    ]
    return "".join(flowing(segments, uses_pronouns=True))


def test_a_name_gives_way_to_a_pronoun_only_where_the_facts_tell_which():
    assert flow(("L | price | 4", "L costs 4."), ("L | size | 2", "The size of L is 2.")) == "L costs 4. Its size is 2."
    assert flow(("Deal 9 | buyer | Bo", "Bo buys in Deal 9."), ("Deal 9 | size | 2", "Deal 9 is 2.")).endswith(
        "9 is 2."
    )
    born, works = ("Bo | born | 1950", "Bo was born in 1950."), ("Bo | team | X", "Bo plays for X.")
    assert flow(born, works).endswith("Bo plays for X.")
    assert flow(("Bo | gender | female", "Bo is female."), born, works).endswith(
        "She was born in 1950. She plays for X."
    )


def test_a_long_description_has_paragraphs_and_one_line(command, tmp_path):
    (tmp_path / "g.json").write_text(json.dumps({"triples": [["Mill", f"part {n}", f"Cog {n}"] for n in range(40)]}))
    run = ["generate", tmp_path / "g.json", "--literal"]
    paragraphs = json.loads(command(*run, "--json")[1])["text"].split("\n\n")
    assert len(paragraphs) > 2 and command(*run)[1] == " ".join(paragraphs) + "\n"
    assert command(*run, "--paragraphs")[1] == "\n\n".join([*paragraphs, ""])
