"""CoNLL-U. Sentences are cut apart and checked here, since conllu gives no lines and drops cycles silently."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, tee
from typing import Any
from unicodedata import normalize

import conllu
from conllu.exceptions import ParseException

from ..errors import GraphError, excerpt
from ..graphs.limits import MAX_NESTING, MAX_NODES
from ..language.grammars import DEFAULT_LANGUAGE, LANGUAGES, grammar_of
from ..language.syntax.derivation import derive
from ..language.syntax.trees import ROOT, TAGS, Tree, Word
from .input_file import BadLine, Entry, InputFile, Options

logger = logging.getLogger(__name__)

_COLUMNS, _TREES_AHEAD = 10, 200
_BLANK = "_"

Lines = list[tuple[int, str]]


def read(source: InputFile, options: Options) -> Iterator[Entry]:
    trees = trees_in(source.lines(tolerant=True), source.place)
    language = options.tree_language
    if not language:
        # The first tree that shows a language decides. In a later one, another's article is part of a title.
        trees, ahead = tee(trees)
        shown = (_fitting_languages(tree) for tree in islice(ahead, _TREES_AHEAD) if isinstance(tree, Tree))
        fitting = next(filter(None, shown), [DEFAULT_LANGUAGE])
        language = DEFAULT_LANGUAGE if DEFAULT_LANGUAGE in fitting else fitting[0]
        del ahead, shown  # or tee keeps every tree for them
        if language != DEFAULT_LANGUAGE:
            logger.warning("%s: read as %s; --language names another", source.name, language)
    grammar = grammar_of(language).with_verbs(options.verbs)
    for tree in trees:
        try:
            yield tree if isinstance(tree, GraphError) else derive(universal(tree), grammar)
        except GraphError as error:
            yield error


def trees_in(lines: Iterable[str], place: Callable[[int], str] = "line {}".format) -> Iterator[Tree | GraphError]:
    """The basic trees, whatever their tags are."""
    return (tree_of(block, place) for block in sentence_blocks(lines))


def tree_of(block: Lines, place: Callable[[int], str]) -> Tree | GraphError:
    try:
        return _tree(block, place)
    except GraphError as error:
        return error


def universal(tree: Tree) -> Tree:
    """The tree, if it has all that a derivation needs."""
    for number, word in enumerate(tree.words, 1):
        if word.tag not in TAGS:
            raise GraphError(f"word {number} has {excerpt(word.tag)} for a universal tag", tree.id, tree.origin)
        if word.lemma == _BLANK and word.tag in ("NOUN", "PROPN", "VERB", "ADJ", "ADV") and word.relation != "goeswith":
            raise GraphError(f"word {number} has neither a lemma nor a form", tree.id, tree.origin)
    return tree


def sentence_blocks(lines: Iterable[str]) -> Iterator[Lines]:
    block: Lines = []
    has_words = False
    for number, line in enumerate(lines, 1):
        line = line if isinstance(line, BadLine) else normalize("NFC", line.strip())
        if has_words and (not line or line.startswith("#")):
            yield block
            block, has_words = [], False
        if line:
            block.append((number, line))
            has_words |= not line.startswith("#")
    if has_words:
        yield block


def _tree(block: Lines, place: Callable[[int], str]) -> Tree:
    comments = {m[1]: m[2] for _, line in block if (m := re.match(r"#+\s*(sent_id|text)\s*=\s*(.*)", line))}
    sentence_id, text = comments.get("sent_id") or None, comments.get("text")
    rows = [(number, line) for number, line in block if not line.startswith("#")]

    def error(cause: str, line: int) -> GraphError:
        return GraphError(cause, sentence_id, place(line))

    for number, line in block:
        if isinstance(line, BadLine):
            raise error(line.cause, number)
    if len(rows) > MAX_NODES:
        raise error(f"the sentence has {len(rows):,} rows; the limit is {MAX_NODES:,}", rows[0][0])
    words: dict[int, Any] = {}
    ranges: dict[int, Any] = {}
    for number, line in rows:
        token = _token(line, number, error)
        if isinstance(token["id"], int):
            if words.setdefault(token["id"], token) is not token:
                raise error(f"a second word {token['id']}; sentences need a blank line between them", number)
        elif token["id"][1] == "-" and token["id"][2] > token["id"][0]:
            ranges[token["id"][0]] = token
    words = dict(sorted(words.items()))
    _check_heads(words, rows[0][0], error)
    surface = list(_surface_tokens(words, ranges))
    if not text and any(token["form"] != _BLANK for token, _ in surface):
        text = _joined([token for token, _ in surface])
    spans, places = _spans(surface, text or ""), {key: i for i, key in enumerate(words)} | {0: ROOT}
    return Tree(
        tuple(
            Word(
                token["form"],
                _lemma(token),
                token["upos"],
                places[token["head"]],
                token["deprel"].partition(":")[0].lower(),
                {name: value for name, value in (token["feats"] or {}).items() if value},
                spans.get(key),
            )
            for key, token in words.items()
        ),
        text or "",
        sentence_id,
        place(block[0][0]),
    )


def _token(line: str, number: int, error: Callable[[str, int], GraphError]) -> Any:
    cells = [" ".join(cell.split()) or _BLANK for cell in (line.split("\t") if "\t" in line else line.split())]
    # An editor that trims lines takes empty last columns with it.
    if not (_COLUMNS - 2 if "\t" in line else _COLUMNS) <= len(cells) <= _COLUMNS:
        raise error(f"the row has {len(cells)} columns; CoNLL-U has {_COLUMNS}, with tabs between them", number)
    # The enhanced graph is not used, so it need not be valid.
    cells[8:] = [_BLANK, *(cells[9:] or [_BLANK])]
    try:
        token = conllu.parser.parse_line("\t".join(cells), conllu.parser.DEFAULT_FIELDS)
    except (ParseException, ValueError) as failure:
        raise error(f"not valid CoNLL-U: {str(failure)[:200]}", number) from None
    if not token["id"]:
        raise error("the row has no id", number)
    token["line"] = number
    return token


def _lemma(token: Any) -> str:
    if token["lemma"] != _BLANK:
        return token["lemma"]
    return token["form"] if token["upos"] in ("PROPN", "X", "SYM") else token["form"].lower()


def _check_heads(words: dict[int, Any], line: int, error: Callable[[str, int], GraphError]) -> None:
    for key, token in words.items():
        if token["head"] != 0 and token["head"] not in words:
            found = (
                "no head" if token["head"] is None else f"the head {token['head']}, which is no word of the sentence"
            )
            raise error(f"word {key} has {found}", token["line"])
    for key, token in words.items():
        path = [key]
        while path[-1] and len(path) <= MAX_NESTING:
            path.append(words[path[-1]]["head"])
        if path[-1]:
            cause = "form a cycle" if len(set(path)) < len(path) else f"go deeper than the limit of {MAX_NESTING}"
            raise error(f"the heads above word {key} {cause}", token["line"])
    if (roots := sum(token["head"] == 0 for token in words.values())) != 1:
        raise error(f"the sentence has {roots} roots, and a tree has one", line)


def _surface_tokens(words: dict[int, Any], ranges: dict[int, Any]) -> Iterator[tuple[Any, list[Any]]]:
    """Each token of the text, with its words."""
    covered = 0
    for key, word in words.items():
        if key in ranges and key > covered:
            covered = ranges[key]["id"][2]
            yield (
                ranges[key],
                [inner for other in range(key, min(covered, key + len(words)) + 1) if (inner := words.get(other))],
            )
        elif key > covered:
            yield word, [word]


def _joined(tokens: list[Any]) -> str:
    if any(token["misc"] for token in tokens):
        spaces = ["" if (token["misc"] or {}).get("SpaceAfter") == "No" else " " for token in tokens]
        return "".join(token["form"] + space for token, space in zip(tokens, spaces, strict=True)).strip()
    return re.sub(r"(?<=\w['’]) |(?<=[(\[]) | (?=[,.)\]…]|-\w|n't\b|'s\b)", "", " ".join(t["form"] for t in tokens))


def _spans(surface: list[tuple[Any, list[Any]]], text: str) -> dict[int, tuple[int, int]]:
    """Empty if the forms are not those of the text."""
    spans, position = {}, 0
    text = re.sub(r"\s", " ", text)
    for token, words in surface:
        start = text.find(token["form"], position)
        if start < 0 or text[position:start].strip():
            return {}
        position = start + len(token["form"])
        for word in words if "".join(word["form"] for word in words) == token["form"] else ():
            spans[word["id"]] = (start, start := start + len(word["form"]))
    return spans


def _fitting_languages(tree: Tree) -> list[str]:
    lemmas = {word.lemma for word in tree.words if word.tag in ("DET", "AUX", "PRON", "PART")}
    return [own.code for own in map(grammar_of, LANGUAGES) if lemmas & {*own.articles, *own.variants, own.be, own.have}]
