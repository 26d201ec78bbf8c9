"""Colin and Gardent's measures of content words and function words. Both run from 0 to 1, over the whole corpus."""

from collections import Counter
from typing import Any

from ..graphs import Graph
from ..language.syntax.deep_mr import KIND, canonical
from ..language.syntax.morphology import Morphology, learn_morphology
from ..language.syntax.realisation import occurrences
from .graph_metric import GraphMetric


class ContentRecall(GraphMetric):
    """C-R: the share of the graphs' lemmas that their texts have in any form. No word counts for two nodes.

    >>> from hf_graph2text import read_graphs
    >>> graphs = list(read_graphs("examples/sentences.conllu"))
    >>> texts = [graph.references[0] for graph in graphs]
    >>> ContentRecall().compute(predictions=texts, references=graphs)["content_recall"]
    1.0
    """

    def _score(self, pairs: list[tuple[Graph, str]]) -> dict[str, Any]:
        graphs, morphology = _prepared(pairs)
        found = sum(len(occurrences(graph, text, morphology)) for graph, (_, text) in zip(graphs, pairs, strict=True))
        lemmas = sum(len(graph.nodes) for graph in graphs)
        return {"content_recall": found / lemmas, "content_recall_signature": f"language:{morphology.language}"}


class FunctionWordF1(GraphMetric):
    """FW-F1: the F1 of the lemmas of the words that say no node, against those of each graph's first reference.

    Punctuation does not count, and contractions are undone.

    >>> from hf_graph2text import read_graphs
    >>> graphs = list(read_graphs("examples/sentences.conllu"))
    >>> texts = [graph.references[0] for graph in graphs]
    >>> FunctionWordF1().compute(predictions=texts, references=graphs)["function_word_f1"]
    1.0
    """

    def _score(self, pairs: list[tuple[Graph, str]]) -> dict[str, Any]:
        graphs, morphology = _prepared(pairs)
        shared = total = 0
        for graph, (_, text) in zip(graphs, pairs, strict=True):
            if not graph.references:
                raise graph.error("it has no reference text to compare function words with")
            written, wanted = (_function_words(graph, said, morphology) for said in (text, graph.references[0]))
            shared, total = shared + (written & wanted).total(), total + written.total() + wanted.total()
        score = 2 * shared / total if total else 1.0
        return {"function_word_f1": score, "function_word_f1_signature": f"language:{morphology.language}"}


def _prepared(pairs: list[tuple[Graph, str]]) -> tuple[list[Graph], Morphology]:
    """Forms come from the grammar and the references, so that no model has a say in its own score."""
    for graph, _ in pairs:
        if graph.kind != KIND:
            raise graph.error(f"its kind is {graph.kind}, and this metric is for {KIND}")
    graphs = [canonical(graph)[0] for graph, _ in pairs]
    return graphs, learn_morphology(graphs)


def _function_words(graph: Graph, text: str, morphology: Morphology) -> Counter[str]:
    for (_, start, end, _), _ in occurrences(graph, text, morphology):
        text = text[:start] + " " * (end - start) + text[end:]
    return Counter(map(morphology.grammar.function_lemma, morphology.grammar.plain_words(text)))
