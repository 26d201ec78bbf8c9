"""Between a sentence and what a decoder writes for it, in which nothing depends on the content words' own forms.

sentence   L'homme parle de l'arbre.
template   le <name1> <name0> <Ind Pres 3 Sing> du <name2>.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from ...graphs import Graph
from ..alignment import Mention
from ..anonymisation import Placeholder
from .grammar import AUXILIARY_FEATURES, Inflected
from .morphology import Morphology

#: Pronouns and function words are always spelled, and so are the paper's adverbs.
ANONYMISED = ("NOUN", "PROPN", "VERB", "ADJ", "NUM", "X", "SYM", "INTJ", "PUNCT")
_AGREEING = ("VERB", "ADJ")
_RUNS_TO_AN_AUXILIARY = 3
_OPENERS = {")": "(", "]": "[", "»": "«"}


class Template(NamedTuple):
    """`tags` has the end of each word that is followed by an inflection tag, and that tag's number."""

    text: str
    mentions: list[Mention]
    tags: Sequence[tuple[int, int]] = ()


def occurrences(graph: Graph, text: str, morphology: Morphology) -> list[tuple[Mention, str]]:
    """Where the text has a form of each node, with its tag. No word counts for two nodes."""
    lower = "".join(letter.lower()[0] for letter in text.replace("’", "'"))
    found = []
    for node, (lemma, features) in enumerate(zip(graph.nodes, graph.features, strict=True)):
        if (pos := features["pos"]) in ANONYMISED:
            forms = morphology.paradigm(lemma, pos)
            forms |= {morphology.grammar.before(Inflected(lemma, pos), Inflected("a", "NOUN")): forms[lemma]}
        else:
            forms = dict.fromkeys(morphology.grammar.function_forms(lemma), pos)
        spans = {span: tag for form, tag in forms.items() for span in _find(form, lower)}
        found.append((-len(lemma.split()), len(spans), node, spans))
    free, chosen = [True] * len(text), []
    # Long names go first, and then the nodes that have the least choice.
    for _, _, node, spans in sorted(found):
        for start, end in sorted(spans):
            if all(free[start:end]):
                free[start:end] = [False] * (end - start)
                chosen.append((Mention(node, start, end), spans[start, end]))
                break
    return sorted(chosen, key=lambda item: item[0].start)


def _find(form: str, text: str) -> Iterator[tuple[int, int]]:
    form, start = form.lower().replace("’", "'"), -1
    while form and (start := text.find(form, start + 1)) >= 0:
        end = start + len(form)
        opens = not (form[0].isalnum() and text[start - 1 : start].isalnum()) or form == "n't"
        if opens and not (form[-1].isalnum() and text[end : end + 1].isalnum()):
            yield start, end


def recorded(graph: Graph, text: str, morphology: Morphology) -> list[tuple[Mention, str]]:
    """As `occurrences`, but from the graph's tree where that was of this very text."""
    if graph.references[:1] == (text,) and (words := graph.metadata.get("words")):
        return [(Mention(word["node"], word["start"], word["end"]), word["tag"]) for word in words]
    return occurrences(graph, text, morphology)


def template(graph: Graph, text: str, morphology: Morphology, anonymous: Collection[int]) -> Template:
    """Content words become lemmas. A tag follows each that agrees with another word, and each that is spelled out."""
    grammar, tags, mentions = morphology.grammar, [], []
    written, position = "", 0

    def is_content(node: int) -> bool:
        return graph.features[node]["pos"] in ANONYMISED or node in anonymous

    def run_to(end: int) -> str:
        run = text[position:end]
        return grammar.typeset(run if position else " " + re.sub(r"\w", lambda first: first[0].lower(), run, count=1))

    for (node, start, end, _), tag in recorded(graph, text, morphology):
        if is_content(node) and start >= position:
            written += grammar.neutral(run_to(start), _inflected(text[start:end], tag, graph.features[node]))
            mentions.append(Mention(node, len(written) - 1, len(written) - 1 + len(graph.nodes[node])))
            written, position = written + graph.nodes[node], end
            if tag in morphology.tags and (node not in anonymous or tag.startswith(_AGREEING)):
                tags.append((mentions[-1].end, morphology.tags.index(tag)))
    written = (written + run_to(len(text)))[1:]
    placed = {mention.node for mention in mentions}
    spelled = [m for m, _ in occurrences(graph, written, morphology) if not is_content(m.node)]
    apart = [m for m in spelled if m.node not in placed and all(m.end <= o.start or o.end <= m.start for o in mentions)]
    return Template(written, sorted(mentions + apart, key=lambda mention: mention.start), tags)


def realise(
    pieces: Sequence[str | Placeholder], graph: Graph, nodes: Mapping[Placeholder, int], morphology: Morphology
) -> str:
    """Inflect each lemma as its tag says, and mend the words around it. Stray placeholders and tags are dropped."""
    grammar, text = morphology.grammar, ""
    runs, words = _words(pieces, graph, nodes, morphology)
    # Treebanks keep the dashes of lists, which no graph asks for.
    runs[0] = re.sub(r"^\s*[-–—]+", "", runs[0])
    for place, word in enumerate(words[:-1]):
        runs[place : place + 2] = grammar.around(runs[place], word, runs[place + 1])
    for place, run in enumerate(_paired(list(map(grammar.typeset, runs)))):
        run = grammar.following(words[place - 1], run) if place else run
        if place == len(words):
            text += run
            break
        word = words[place]
        if place + 1 < len(words) and not runs[place + 1].strip():
            word = word._replace(form=grammar.before(word, words[place + 1]))
        text += grammar.leading_to(grammar.neutral(run, word), word)
    # "iPhone" keeps its small letter, as does a web or mail address.
    return re.sub(r"^(\W*)(\w)(?!\w*([A-Z]|://|@|\.\w\w))", lambda start: start[1] + start[2].upper(), text.strip())


def _paired(runs: Sequence[str]) -> list[str]:
    """The runs without the brackets and guillemets that have no partner."""
    marks = [re.split(r"([(\[]|« ?|[)\]]| ?»)", run) for run in runs]
    unclosed: list[tuple[str, list[str], int]] = []
    for parts in marks:
        for place in range(1, len(parts), 2):
            mark = parts[place].strip()
            if mark not in _OPENERS:
                unclosed.append((mark, parts, place))
            elif partners := [n for n, (opener, _, _) in enumerate(unclosed) if opener == _OPENERS[mark]]:
                del unclosed[partners[-1]]
            else:
                parts[place] = ""
    for _, parts, place in unclosed:
        parts[place] = ""
    return ["".join(parts) for parts in marks]


def _words(
    pieces: Sequence[str | Placeholder], graph: Graph, nodes: Mapping[Placeholder, int], morphology: Morphology
) -> tuple[list[str], list[Inflected]]:
    """The runs of function words, and the content words between them."""
    runs, words, since_a_clause = [""], [], 0
    for previous, piece, following in zip([None, *pieces], pieces, [*pieces[1:], None], strict=False):
        if isinstance(piece, str):
            runs[-1] += piece
            continue
        if piece in nodes:
            lemma, features = graph.nodes[nodes[piece]], graph.features[nodes[piece]]
            tag = morphology.tags[following.number] if getattr(following, "sort", None) == "tag" else ""  # type: ignore[union-attr]
            if not tag.startswith(_AGREEING) or tag.split()[0] != features["pos"]:
                tag = _own_tag(features, morphology)
            tag = morphology.grammar.in_tense(tag, features)
        elif piece.sort == "tag" and isinstance(previous, str) and previous.strip():
            lemma, features = _last_lemma(previous.rstrip(), graph)
            runs[-1], tag = runs[-1].rstrip().removesuffix(lemma), morphology.tags[piece.number]
        else:
            continue
        if "mood" in features:
            if features.keys() & AUXILIARY_FEATURES:
                start = max(since_a_clause, len(runs) - _RUNS_TO_AN_AUXILIARY)
                runs[start:] = morphology.grammar.auxiliary_in_tense(runs[start:], features)
            since_a_clause = len(runs)
        words.append(_inflected(morphology.inflect(lemma, tag), tag, features))
        runs.append("")
    return runs, words


def _last_lemma(run: str, graph: Graph) -> tuple[str, Mapping[str, str]]:
    nodes = [n for n, lemma in enumerate(graph.nodes) if run.endswith(lemma) and not run[: -len(lemma)][-1:].isalnum()]
    if not nodes:
        return re.split(r"[\s'(]+(?=.)", run)[-1], {}
    node = max(nodes, key=lambda node: len(graph.nodes[node]))
    return graph.nodes[node], graph.features[node]


def _own_tag(features: Mapping[str, str], morphology: Morphology) -> str:
    universal = {"VerbForm" if name == "form" else name.title(): value.title() for name, value in features.items()}
    return morphology.grammar.tag(features["pos"], universal)


def _inflected(form: str, tag: str, features: Mapping[str, str]) -> Inflected:
    pos, *values = tag.split()
    gender = "Fem" if "Fem" in values else features.get("gender", "").title() or None
    return Inflected(form, pos, gender, "Plur" if "Plur" in values else None)
