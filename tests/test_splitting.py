from hypothesis import given
from hypothesis import strategies as st

from hf_graph2text import Graph
from hf_graph2text.graphs.splitting import is_connected
from hf_graph2text.kinds import KINDS

from .support import triple_graphs

TRIPLES = KINDS["triples"]


@given(
    triple_graphs(st.text("abcdef", min_size=1, max_size=2), st.sampled_from(["p", "q", "birthPlace"]), 40),
    st.integers(1, 7),
)
def test_splitting_loses_no_edge(graph, most):
    parts = TRIPLES.split(graph, most)
    assert {triple for part in parts for triple in part.facts.triples} == set(graph.triples)
    for part in parts:
        assert len(part.graph.edges) <= most and is_connected(part.facts)
        halves = TRIPLES.halve(part)
        assert not halves or {triple for half in halves for triple in half.facts.triples} == set(part.facts.triples)
        assert all(len(half.facts.edges) < len(part.facts.edges) for half in halves)


def test_a_description_starts_with_what_the_thing_is_and_gathers_lists():
    facts = [("Ida", "deathPlace", "Oslo"), *(("Ida", "child", name) for name in "ABCDA"), ("Ida", "is a", "pilot")]
    parts = TRIPLES.split(Graph.from_triples([*facts, ("Ida", "birthPlace", "Bergen"), ("X", "founder", "Ida")]), 7)
    assert [part.graph.triples for part in parts] == [
        [("Ida", "is a", "pilot"), ("Ida", "birthPlace", "Bergen")],
        [("Ida", "child", "A, B, C and D")],
        [("Ida", "deathPlace", "Oslo")],
        [("X", "founder", "Ida")],
    ]
