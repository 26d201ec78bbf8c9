"""More sentences from a treebank: clauses on their own, and nouns with the modifiers of other nouns."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from hf_graph2text.language import ROOT, Tree, Word

_CLAUSES = ("ccomp", "conj", "parataxis", "advcl")
_MODIFIERS = ("nmod", "amod", "acl", "appos", "punct")
_FEWEST_WORDS = 4

#: A noun's tree and place, and the place of the last word of what follows it and hangs from it.
Tail = tuple[Tree, int, int]


def clauses(tree: Tree) -> Iterator[Tree]:
    """Each finite clause with a subject of its own, as a sentence."""
    for place, word in enumerate(tree.words):
        own = [other for other in tree.words if other.head == place]
        verbs = [word, *(other for other in own if other.relation in ("aux", "cop"))]
        is_whole = any(v.features.get("Mood") == "Ind" for v in verbs) and any(w.relation == "nsubj" for w in own)
        if word.relation not in _CLAUSES or not is_whole:
            continue
        links = [n for n, w in enumerate(tree.words[:place]) if w.head == place and w.relation in ("mark", "cc")]
        kept = sorted(_below(tree, place).difference(*(_below(tree, link) for link in links)))
        while tree.words[kept[0]].tag == "PUNCT" and kept[0] != place:
            del kept[0]
        while tree.words[kept[-1]].tag == "PUNCT" and kept[-1] != place:
            del kept[-1]
        if len(kept) >= _FEWEST_WORDS and _stands_alone(tree, kept):
            first, last = kept[0], kept[-1]
            (start, _), (_, end) = tree.words[first].span, tree.words[last].span
            words = [_moved(tree.words[n], tree.words[n].head - first, -start) for n in kept]
            words[place - first] = replace(words[place - first], head=ROOT, relation="root")
            stop = Word(".", ".", "PUNCT", place - first, "punct", span=(end - start, end - start + 1))
            yield Tree((*words, stop), f"{tree.text[start].upper()}{tree.text[start + 1 : end]}.")


class Recombiner:
    def __init__(self, trees: Sequence[Tree], rng: random.Random) -> None:
        self.rng = rng
        self.tails: dict[tuple, list[Tail]] = defaultdict(list)
        for tail in (tail for tree in trees for tail in _tails(tree) if tail[2] > tail[1]):
            self.tails[_agreement(tail)].append(tail)

    def recombined(self, tree: Tree) -> Tree:
        """One to three nouns are followed by what followed others of their gender and number."""
        for _ in range(self.rng.randint(1, 3)):
            own = [tail for tail in _tails(tree) if self.tails[_agreement(tail)]]
            # Or nouns would have more modifiers than they really do.
            if modified := [tail for tail in own if tail[2] > tail[1] or self.rng.random() < 0.15]:
                tail = self.rng.choice(modified)
                tree = _grafted(tail, self.rng.choice(self.tails[_agreement(tail)]))
        return tree


def _tails(tree: Tree) -> Iterator[Tail]:
    for place, word in enumerate(tree.words):
        if word.tag != "NOUN" or not word.span or word.relation in ("root", "fixed", "compound", "flat"):
            continue
        own = [(n, other) for n, other in enumerate(tree.words) if other.head == place]
        after = sorted(n for n in _below(tree, place) if n > place)
        is_plain = all(w.relation in _MODIFIERS if n > place else w.relation not in ("cop", "nsubj") for n, w in own)
        if not after:
            yield from [(tree, place, place)] * is_plain
        elif is_plain and _stands_alone(tree, [place, *after]) and tree.words[after[-1]].form not in ".!?":
            yield tree, place, after[-1]


def _agreement(tail: Tail) -> tuple:
    return tuple(map(tail[0].words[tail[1]].features.get, ("Gender", "Number")))


def _grafted(own: Tail, given: Tail) -> Tree:
    (tree, noun, last), (donor, its_noun, its_last) = own, given
    cut, resumed = tree.words[noun].span[1], tree.words[last].span[1]
    start, end = donor.words[its_noun].span[1], donor.words[its_last].span[1]
    more_words, more_letters = (its_last - its_noun) - (last - noun), (end - start) - (resumed - cut)

    def kept(word: Word, letters: int) -> Word:
        return _moved(word, word.head + more_words * (word.head > last), letters)

    graft = [_moved(w, w.head - its_noun + noun, cut - start) for w in donor.words[its_noun + 1 : its_last + 1]]
    before, after = tree.words[: noun + 1], tree.words[last + 1 :]
    words = (*(kept(word, 0) for word in before), *graft, *(kept(word, more_letters) for word in after))
    return Tree(words, tree.text[:cut] + donor.text[start:end] + tree.text[resumed:])


def _moved(word: Word, head: int, letters: int) -> Word:
    return replace(word, head=head, span=word.span and (word.span[0] + letters, word.span[1] + letters))


def _stands_alone(tree: Tree, places: Sequence[int]) -> bool:
    """Whether the words are one stretch of the text, with no bracket or quotation left open."""
    first, last = tree.words[places[0]].span, tree.words[places[-1]].span
    if not (first and last) or places[-1] - places[0] != len(places) - 1:
        return False
    text = tree.text[first[0] : last[1]]
    return all(text.count(opener) == text.count(closer) for opener, closer in ("()", "«»", "[]")) and '"' not in text


def _below(tree: Tree, place: int) -> set[int]:
    found = [place]
    for head in found:
        found += [n for n, word in enumerate(tree.words) if word.head == head]
    return set(found)
