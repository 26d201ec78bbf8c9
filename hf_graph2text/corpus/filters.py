"""Why a sentence is left out (Colin and Gardent, section 3)."""

import re

from ..language.syntax.grammar import Grammar
from ..language.syntax.trees import Tree

TOKEN_LIMIT = 70
NO_SENTENCE = "heading or fragment"
BRACKETS = "unbalanced brackets"
FOREIGN = "foreign material"
TOO_LONG = f"{TOKEN_LIMIT} tokens or more"
DUPLICATE = "duplicate"
UNPARSED = "no single tree from a parser"
NO_NOUN_OR_VERB = "no noun or no verb"
DISAGREEMENT = "the parsers disagree"
REASONS = (NO_SENTENCE, BRACKETS, FOREIGN, TOO_LONG, DUPLICATE, UNPARSED, NO_NOUN_OR_VERB, DISAGREEMENT)

_CLOSING = {"(": ")", "[": "]", "{": "}", "«": "»", "“": "”"}


def is_sentence(text: str) -> bool:
    return bool(re.search(r"[.!?…][\s»\")]*$", text)) and not text.isupper()


def fault_of_text(text: str, grammar: Grammar) -> str | None:
    """What can be seen without a parser."""
    if not _is_balanced(text):
        return BRACKETS
    if grammar.is_foreign(text):
        return FOREIGN
    return TOO_LONG if len(re.findall(r"\w+(?:-\w+)*'?|\.+|\S", text)) >= TOKEN_LIMIT else None


def fault_of_tree(tree: Tree) -> str | None:
    tags = {word.tag for word in tree.words}
    if len(tree.words) >= TOKEN_LIMIT:
        return TOO_LONG
    if any("Foreign" in word.features for word in tree.words):
        return FOREIGN
    return None if tags & {"NOUN", "PROPN"} and tags & {"VERB", "AUX"} else NO_NOUN_OR_VERB


def _is_balanced(text: str) -> bool:
    awaited: list[str] = []
    for sign in text:
        if sign in _CLOSING:
            awaited.append(_CLOSING[sign])
        elif sign in _CLOSING.values() and (not awaited or awaited.pop() != sign):
            return False
    return not awaited and text.count('"') % 2 == 0
