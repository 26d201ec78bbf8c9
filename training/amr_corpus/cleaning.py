"""Sentences of the open AMR corpora as ordinary text: no tags, no tokenisation, capitals and a final mark."""

import html
import re
from dataclasses import replace

from hf_graph2text import Graph
from hf_graph2text.language import MONTHS

_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_ALWAYS_CAPITAL = re.compile(rf"\b(i|{'|'.join(w.lower() for w in (*_DAYS, *MONTHS) if w not in ('May', 'March'))})\b")
_LOST_APOSTROPHE = re.compile(
    r"\b(?:(i)(m|ve)|(that|what|there|he|she|who|where)(s)|(you|they)(re|ve)|(don|didn|doesn|can|isn|haven|wasn)(t))\b",
    re.IGNORECASE,
)
_ASKS = re.compile(r"(?i)(who|where|when|why|which|what(?! an? )|how|is|are|do|does|did|can|could|would|will)\b")


def ordinary_text(sentence: str, asks: bool = False) -> str:
    """
    >>> ordinary_text('" I do n\\'t like grown - ups , " he said .')
    '"I don\\'t like grown-ups," he said.'
    >>> ordinary_text("whats the <i>price</i> of rice")
    "What's the price of rice?"
    """
    text = html.unescape(re.sub(r"</?[a-z][^<>]*>", "", sentence)).replace(" @-@ ", "-")
    text = " ".join(re.sub(r" @(\W)@ ", r"\1", text).split())
    # A graph does not say that its sentence is part of a longer quotation.
    if text.count('"') % 2 or re.fullmatch(r'"[^"]*"', text):
        text = text.replace('"', "").strip()
    text = re.sub(r'" ?([^"]*?) ?"', r'"\1"', text)
    text = re.sub(r" (?=[,;:!?%)]|\.(?!\w)|n't\b|'(?:s|m|d|re|ve|ll)\b)|(?<=[($]) ", "", text)
    text = re.sub(r"(?<=\w) - (?=\w)", "-", text).replace("can not", "cannot").strip(" -")
    text = _LOST_APOSTROPHE.sub(lambda found: "'".join(filter(None, found.groups())), text)
    text = _ALWAYS_CAPITAL.sub(lambda found: found[0].capitalize(), text)
    if re.match(r"[a-z]+\b(?![\d-])", text):
        text = text[0].upper() + text[1:]
    if text and not re.search(r"[.?!:]\W*$", text):
        text = text.rstrip(",;") + ("?" if asks or _ASKS.match(text) else ".")
    return text


def cleaned(graph: Graph, capitalise_names: bool = True) -> Graph:
    """In an all lower-case sentence, names get their capitals, in the graph too."""
    sentence, nodes = graph.references[0], list(graph.nodes)
    if capitalise_names and sentence.islower():
        names = {target for source, _, target in graph.edges if nodes[source] == "name"}
        for node in names:
            word = nodes[node]
            if word not in ("of", "the", "and", "in", "a"):
                nodes[node] = word.upper() if re.fullmatch(r"[^aeiouy]+|u[sk]\w?", word) else word.title()
                sentence = re.sub(rf"(?<![\w']){re.escape(word)}(?!\w)", nodes[node].replace("\\", ""), sentence)
    asks = "amr-unknown" in nodes and "imperative" not in nodes and len(sentence.split()) > 3
    return replace(graph, nodes=tuple(nodes), references=(ordinary_text(sentence, asks),))
