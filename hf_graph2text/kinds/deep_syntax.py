"""Colin and Gardent's deep meaning representations."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from itertools import combinations
from typing import Any

from ..errors import Graph2TextError, excerpt
from ..graphs import Edge, Graph
from ..graphs.notation import given_variables
from ..language.alignment import Mention
from ..language.anonymisation import Placeholder, Substitution
from ..language.grammars import LANGUAGES, grammar_of
from ..language.lexicon import Lexicon
from ..language.syntax import realisation
from ..language.syntax.deep_mr import FEATURES, KIND, ORDERED_ROLES, canonical, parents
from ..language.syntax.grammar import Grammar
from ..language.syntax.morphology import Morphology, language_of, learn_morphology
from ..language.syntax.realisation import ANONYMISED, Template
from .base import Contrast, Kind, Part, Piece, Worded

# The features that hold words get a node of their own in the encoder, from which a decoder can copy them.
_SPELLED = {"conjunction": "CCONJ", "prep": "ADP", "quantifier": "DET", "modal": "AUX", "polarity": "PART"}
# What the paper's input lacks. It keeps the preposition of a verb's argument.
_RESTORED = ("prep", "quantifier", "modal", "via", "expletive")


@dataclass(frozen=True)
class DeepSyntax(Kind):
    """
    Attributes:
        anonymise_adverbs: Whether adverbs have placeholders too, which in the paper they have not.
        common_lemmas: Whether a factor tells the model which word a placeholder stands for, if that is a common one.
        function_words: Whether the model is given the prepositions, quantifiers and modals that the paper's restores.
    """

    anonymise_adverbs: bool = False
    common_lemmas: bool = False
    function_words: bool = True

    name = KIND
    reified = False
    anonymised = True
    hinted = False
    says_once = True
    one_sentence = True
    placeholders = 64
    nats_for_a_node = 12.0

    def with_options(self, options: Mapping[str, Any]) -> Kind:
        known = [field.name for field in fields(self)]
        if not isinstance(options, Mapping) or not all(k in known and isinstance(v, bool) for k, v in options.items()):
            raise Graph2TextError(f"the kind_options of deep syntax are {', '.join(known)}, each true or false")
        return replace(self, **options)

    def example(self, language: str) -> str:
        branches = ":pos VERB :mood ind :tense pres :arg0 (a / Anna) :arg1 (p / piano :number sing :det indef)"
        return f"# ::kind {KIND}\n# ::language {language}\n(h / {grammar_of(language).have} {branches})"

    def from_notation(self, graph: Graph) -> Graph:
        """A constant under the name of a feature is that feature."""
        variables = given_variables(graph)
        features: list[dict[str, str]] = [{} for _ in graph.nodes]
        edges, constants = [], set()
        for source, label, target in graph.edges:
            if label.lower() not in FEATURES or variables[target] is not None:
                edges.append(Edge(source, label, target))
            elif label.lower() in features[source]:
                raise graph.error(f"{excerpt(graph.nodes[source])} has {label} twice")
            else:
                features[source][label.lower()] = graph.nodes[target]
                constants.add(target)
        kept = [node for node in range(len(graph.nodes)) if node not in constants]
        return canonical(_restricted(replace(graph, edges=tuple(edges), features=tuple(features)), kept))[0]

    def word(self, graph: Graph, lexicon: Lexicon) -> Worded:
        morphology = _morphology(graph, lexicon)
        worded, order = canonical(graph if self.function_words else _without_function_words(graph))
        nodes, edges, features = list(worded.nodes), list(worded.edges), list(worded.features)
        origins: list[tuple[str, ...]] = [(lemma,) for lemma in nodes]
        members = [(node,) for node in order]
        for node, own in enumerate(worded.features):
            if own["pos"] in ("NOUN", "PROPN") and (gender := morphology.gender(nodes[node])):
                features[node] = {"gender": gender, **own}
            for name, words in _spelled(own, morphology.grammar):
                edges.append(Edge(node, name, len(nodes)))
                nodes.append(words)
                features.append({"pos": _SPELLED[name]})
                origins.append(() if words in morphology.grammar.weak_prepositions else (words,))
                members.append(members[node])
        worded = replace(worded, nodes=tuple(nodes), edges=tuple(edges), features=tuple(features))
        return Worded(worded, tuple(origins), tuple(members))

    def values(self, worded: Graph) -> Sequence[int]:
        varies = grammar_of(language_of(worded)).varies
        return [
            node
            for node, (lemma, features) in enumerate(zip(worded.nodes, worded.features, strict=True))
            if features["pos"] in ANONYMISED
            or (self.anonymise_adverbs and features["pos"] == "ADV" and not varies(lemma))
        ]

    def required(self, worded: Graph) -> Sequence[int]:
        return range(len(worded.nodes))

    def node_layout(self, worded: Graph) -> list[Piece]:
        """Each function word stands before its head."""
        owners = {edge.target: edge.source for edge in worded.edges if edge.label in _SPELLED}
        order = sorted(range(len(worded.nodes)), key=lambda node: (owners.get(node, node), node not in owners))
        return list(map(Piece, order))

    def linear_layout(self, worded: Graph) -> list[Piece]:
        above = parents(worded)
        return [
            piece
            for node, _ in self.node_layout(worded)
            for piece in ([Piece(node, f" {above[node].label}:")] if node else []) + [Piece(node)]
        ]

    def factors(self, worded: Graph, lexicon: Lexicon) -> list[dict[str, str]]:
        above, morphology = parents(worded), _morphology(worded, lexicon)
        gaps = {edge.source: edge.label for edge in worded.edges if above.get(edge.target) != edge}
        sizes, depths, ranks = Counter(range(len(worded.nodes))), Counter[int](), Counter[tuple[int, str]]()
        for node in sorted(above, reverse=True):
            sizes[above[node].source] += sizes[node]
        rows = []
        for node, (lemma, features) in enumerate(zip(worded.nodes, worded.features, strict=True)):
            parent, role, _ = above.get(node, (-1, "top", 0))
            depths[node] = depths[parent] + 1
            ranks[parent, role] += role in ORDERED_ROLES
            structure = {
                "role": role,
                "index": node,
                "parent": parent,
                "depth": depths[node],
                "gap": gaps.get(node, ""),
            }
            structure |= {"size": (sizes[node] ** 2).bit_length(), "rank": ranks[parent, role]}
            structure["class"] = morphology.word_class(lemma, features["pos"])
            structure["style"] = worded.metadata.get("style", "")
            structure |= {"lemma": lemma} if self.common_lemmas else {}
            rows.append(dict.fromkeys(FEATURES, "") | {**features} | {k: str(v) for k, v in structure.items()})
        return rows

    def align(self, worded: Graph, text: str, lexicon: Lexicon) -> list[Mention]:
        return [mention for mention, _ in realisation.occurrences(worded, text, _morphology(worded, lexicon))]

    def expressed(self, worded: Graph, text: str, lexicon: Lexicon) -> set[int]:
        return {mention.node for mention in self.align(worded, text, lexicon)}

    def is_misordered(self, worded: Graph, text: str, lexicon: Lexicon) -> bool:
        """A plain statement whose subject follows its verb, as only one that reports speech should."""
        top, below = worded.features[0], {edge.label: edge.target for edge in worded.edges if edge.source == 0}
        is_plain = top["pos"] == "VERB" and "mood" in top and not top.keys() & {"force", "voice", "expletive"}
        reports = any(worded.features[node].keys() & {"mood", "enclosed", "force"} for node in below.values())
        if not is_plain or reports or "arg0" not in below:
            return False
        starts = {mention.node: mention.start for mention in self.align(worded, text, lexicon)}
        is_noun = worded.features[below["arg0"]]["pos"] in ("NOUN", "PROPN")
        return is_noun and starts.get(below["arg0"], 0) > starts.get(0, len(text))

    def template(self, worded: Graph, text: str, lexicon: Lexicon, anonymous: Collection[int]) -> Template:
        return realisation.template(worded, text, _morphology(worded, lexicon), anonymous)

    def restore(
        self, pieces: Sequence[str | Placeholder], worded: Graph, substitution: Substitution, lexicon: Lexicon
    ) -> str:
        nodes = {placeholder: node for node, placeholder in substitution.nodes.items()}
        return realisation.realise(pieces, worded, nodes, _morphology(worded, lexicon))

    def split(self, graph: Graph, max_edges: int) -> list[Part]:
        return [Part(graph, graph)]

    def halve(self, part: Part) -> list[Part]:
        """The last clause that is joined to the main one and has a subject of its own becomes a sentence."""
        graph = canonical(part.graph)[0]
        subjects = {edge.source for edge in graph.edges if edge.label == "arg0"}
        joined = [edge.target for edge in graph.edges if edge.source == 0 and edge.label in ("conj", "aside")]
        clauses = [node for node in joined if node in subjects and "mood" in graph.features[node]]
        if not clauses:
            return []
        end = min((node for node in joined if node > clauses[-1]), default=len(graph.nodes))
        clause = range(clauses[-1], end)
        if sum((edge.source in clause) != (edge.target in clause) for edge in graph.edges) > 1:
            return []
        graph = replace(graph, references=(), metadata={"language": language_of(graph)})
        halves = (
            _restricted(graph, [n for n in range(len(graph.nodes)) if n not in clause]),
            _restricted(graph, clause),
        )
        return [Part(half, half) for half in halves]

    def contrasts(self, graph: Graph) -> Iterator[Contrast]:
        """Two arguments exchanged."""
        for (i, first), (j, second) in combinations(enumerate(graph.edges), 2):
            if first.source == second.source and {first.label, second.label} == {"arg0", "arg1"}:
                yield Contrast.of(graph, {i: first._replace(label=second.label), j: second._replace(label=first.label)})

    def learn_lexicon(self, graphs: Iterable[Graph]) -> Lexicon:
        return Lexicon(morphology=learn_morphology(canonical(graph)[0] for graph in graphs))


def _morphology(graph: Graph, lexicon: Lexicon) -> Morphology:
    language, known = language_of(graph), [lexicon.morphology.language] if lexicon.morphology else list(LANGUAGES)
    if language not in known:
        hint = "" if "language" in graph.metadata else f"; if it is not, add the line # ::language {known[0]}"
        raise graph.error(f"its language is {excerpt(language)}, and the model writes {' or '.join(known)}{hint}")
    return lexicon.morphology or Morphology(language)


def _without_function_words(graph: Graph) -> Graph:
    arguments = {edge.target for edge in graph.edges if edge.label.lower() == "arg2"}
    features = (
        {name: value for name, value in own.items() if name not in _RESTORED or (name == "prep" and node in arguments)}
        for node, own in enumerate(graph.features)
    )
    return replace(graph, features=tuple(features))


def _spelled(features: Mapping[str, str], grammar: Grammar) -> Iterator[tuple[str, str]]:
    for name in _SPELLED:
        if name != "polarity" and name in features:
            yield name, features[name]
    if features.get("polarity") == "neg":
        yield "polarity", next(iter(grammar.negations))


def _restricted(graph: Graph, kept: Sequence[int]) -> Graph:
    number = {old: new for new, old in enumerate(kept)}
    edges = tuple(Edge(number[s], label, number[t]) for s, label, t in graph.edges if s in number and t in number)
    nodes, features = (tuple(items[node] for node in kept) for items in (graph.nodes, graph.features))
    return replace(graph, nodes=nodes, edges=edges, features=features)  # type: ignore[arg-type]
