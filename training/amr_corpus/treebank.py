"""Approximate AMR from English dependency trees, by rule. A sentence that the rules do not cover is left out.

The graphs teach word order, inflection and function words over a far wider vocabulary than the gold ones have.
"""

import random
import re
from collections.abc import Iterator
from pathlib import Path

import conllu

from hf_graph2text import Graph
from hf_graph2text.language import MONTHS

from .concepts import Concept, named

Tree = conllu.TokenTree

_PRONOUNS = {"i": "i", "my": "i", "you": "you", "your": "you", "he": "he", "his": "he", "she": "she", "her": "she"}
_PRONOUNS |= {"we": "we", "our": "we", "they": "they", "their": "they", "it": "it", "its": "it"}
_MODALS = dict.fromkeys(("can", "could", "may", "might"), "possible-01")
_MODALS |= {"must": "obligate-01", "should": "recommend-01"}
_TIME = re.compile(
    r"(to|yester|\w{3,6})?day|week|month|year|morning|evening|(to)?night|time|tomorrow|now|then|soon|always|ever|already"
    r"|hour|minute|moment|summer|winter|weekend|often|recently|later|today|sometimes"
)
_PREPOSITIONS = {
    **dict.fromkeys(("in", "at", "on"), ("location", "location", "ARG2")),
    **dict.fromkeys(("to", "into"), ("ARG2", "ARG2", "destination")),
    "from": ("source", "ARG2"),
    "with": ("accompanier", "instrument", "ARG2"),
    "for": ("purpose", "beneficiary", "ARG2"),
    "about": ("topic",),
    "by": ("manner",),
    "of": ("poss", "mod", "ARG1", "part-of"),
    "through": ("path",),
}
_PLACES = {"under", "behind", "near", "around", "over", "outside", "inside", "across", "above", "between", "along"}
_CLAUSES = {"if": "condition", "when": "time", "while": "time", "as": "time", "to": "purpose", "by": "manner"}
_CLAUSES |= {"although": "concession", "though": "concession"}
_QUESTIONS = {"where": "location", "when": "time", "how": "manner", "why": "purpose"}
_DEGREES = {"very", "so", "too", "really", "quite", "pretty", "extremely", "more", "most", "less"}
_WORDLESS = {"punct", "case", "mark", "cc", "cop", "aux", "expl", "conj", "flat", "compound:prt"}


class Unconvertible(Exception):
    pass


def converted(file: Path, rng: random.Random) -> Iterator[Graph]:
    for sentence in conllu.parse(file.read_text(encoding="utf-8")):
        text = sentence.metadata["text"]
        words = [token for token in sentence if isinstance(token["id"], int)]
        tidy = re.fullmatch(r"[A-Z][\w ,'-]*[a-z\d][.?!]", text) and not re.search(r"[A-Z]{5}|--| - | ,", text)
        if tidy and 4 <= len(words) <= 30 and not any("Typo" in (word["feats"] or ()) for word in words):
            try:
                top = _Converter(rng, asks=text.endswith("?")).sentence(sentence.to_tree())
            except Unconvertible:
                continue
            yield top.graph(text)


def _children(tree: Tree, *relations: str) -> list[Tree]:
    return [child for child in tree.children if child.token["deprel"] in relations]


def _lemmas(tree: Tree, *relations: str) -> list[str]:
    return [child.token["lemma"].lower() for child in _children(tree, *relations)]


def _feature(tree: Tree, name: str) -> str | None:
    return (tree.token["feats"] or {}).get(name)


class _Converter:
    def __init__(self, rng: random.Random, asks: bool) -> None:
        self.rng, self.asks, self.has_unknown = rng, asks, False
        self.pronouns: dict[str, Concept] = {}

    def sentence(self, root: Tree) -> Concept:
        top = self.phrase(root)
        if self.asks and not self.has_unknown:
            top.add(polarity=Concept("amr-unknown"))
        return Concept("contrast-01").add(ARG2=top) if "but" in _lemmas(root, "cc") else top

    def phrase(self, tree: Tree, subject: Concept | None = None, gap: Concept | None = None) -> Concept:
        """`subject` is understood where the clause has none, and `gap` is what a relative pronoun stands for."""
        first, subject = self.conjunct(tree, subject, gap)
        others = _children(tree, "conj")
        if not others:
            return first
        members = [first, *(self.conjunct(other, subject, None)[0] for other in others)]
        conjunction = (_lemmas(others[-1], "cc") or ["and"])[0]
        if conjunction == "but" and len(members) == 2:
            return Concept("contrast-01").add(ARG1=members[0], ARG2=members[1])
        if conjunction not in ("and", "or"):
            raise Unconvertible
        return Concept(conjunction, [(f"op{i}", member) for i, member in enumerate(members, 1)])

    def conjunct(self, tree: Tree, subject: Concept | None, gap: Concept | None) -> tuple[Concept, Concept | None]:
        if _feature(tree, "PronType") == "Rel":
            if gap is None:
                raise Unconvertible
            return gap, None
        node = top = self.word(tree)
        is_verb = tree.token["upos"] == "VERB"
        own = _children(tree, "nsubj", "nsubj:pass")
        if own:
            subject = self.phrase(own[0], gap=gap)
        elif _feature(tree, "Mood") == "Imp":
            subject = self.pronouns.setdefault("you", Concept("you"))
            node.add(mode="imperative")
        if subject and _children(tree, "cop") and _children(tree, "case"):
            if not set(_lemmas(tree, "case")) <= {"in", "at", "on"}:
                raise Unconvertible
            top = Concept("be-located-at-91").add(ARG1=subject, ARG2=node)
        elif subject and (own or is_verb or tree.token["upos"] == "ADJ" or _children(tree, "cop")):
            if is_verb and _children(tree, "expl") and tree.token["lemma"] == "be":
                node = top = subject
            elif is_verb:
                node.children.append(("ARG1" if _feature(tree, "Voice") == "Pass" else "ARG0", subject))
            else:
                adjective = tree.token["upos"] == "ADJ" and self.rng.random() < 0.7
                node.children.append(("ARG1" if adjective else "domain", subject))
        for modal in _MODALS.keys() & _lemmas(tree, "aux"):
            top = Concept(_MODALS[modal], [("ARG2" if modal == "must" else "ARG1", top)])
        for child in tree.children:
            relation = child.token["deprel"]
            if child.token["lemma"].lower() in ("not", "never", "no") and relation in ("advmod", "det"):
                (top if top.label.startswith(("possible", "be-")) else node).children.insert(0, ("polarity", "-"))
                if child.token["lemma"].lower() == "never":
                    node.add(time=Concept("ever"))
            elif child not in own and not _WORDLESS & {relation, relation.split(":")[0]}:
                self.attach(node, tree, child, subject, gap)
        if self.rng.random() < 0.7:
            # The gold graphs mostly have their arguments first.
            node.children.sort(key=lambda edge: not re.fullmatch(r"ARG\d|polarity|mode|name", edge[0]))
        return top, subject

    def word(self, tree: Tree) -> Concept:
        token, lemma = tree.token, tree.token["lemma"].lower()
        if _feature(tree, "PronType") == "Int":
            self.has_unknown = True
            return Concept("amr-unknown" if self.asks else "thing")
        if token["upos"] == "PRON" and (pronoun := _PRONOUNS.get(re.sub("sel(f|ves)$", "", lemma))):
            return self.pronouns.setdefault(pronoun, Concept(pronoun))
        if token["upos"] == "PROPN":
            return self.name(tree)
        if re.fullmatch(r"(19|20)\d\d", lemma):
            return Concept("date-entity").add(year=lemma)
        if not re.fullmatch(r"[a-z]+", lemma) or token["upos"] in ("X", "SYM", "AUX") or _children(tree, "flat"):
            raise Unconvertible
        if token["upos"] == "VERB":
            return Concept("-".join([lemma, *_lemmas(tree, "compound:prt"), "01"]))
        if token["upos"] == "ADV" and len(lemma) > 6:
            lemma = re.sub(r"ily$", "y", re.sub(r"(?<=b)ly$", "le", lemma)).removesuffix("ly")
        node = Concept(lemma)
        degree = {"Cmp": "more", "Sup": "most"}.get(_feature(tree, "Degree") or "")
        return node.add(degree=Concept(degree)) if degree and lemma not in _DEGREES else node

    def name(self, tree: Tree) -> Concept:
        form = tree.token["form"]
        if re.fullmatch(r"[A-Z][a-z]+day", form):
            return Concept("date-entity").add(weekday=Concept(form.lower()))
        if form in MONTHS and not _children(tree, "nummod", "nmod:unmarked"):
            return Concept("date-entity").add(month=str(MONTHS.index(form) + 1))
        parts = _children(tree, "flat", "compound", "amod")
        if form in MONTHS or any(part.children or part.token["form"].islower() for part in parts) or form.islower():
            raise Unconvertible
        sorts = ("city", "country") if set(_lemmas(tree, "case")) & {"in", "from"} else ("person", "company", "thing")
        sort = "organization" if _children(tree, "det") else "person" if _children(tree, "flat") else None
        words = " ".join(part.token["form"] for part in sorted([tree, *parts], key=lambda part: part.token["id"]))
        return named(sort or self.rng.choice(sorts), words)

    def attach(self, node: Concept, tree: Tree, child: Tree, subject: Concept | None, gap: Concept | None) -> None:
        relation, lemma = child.token["deprel"], child.token["lemma"].lower()
        taken = dict(node.children)
        if tree.token["upos"] == "PROPN" and relation in ("compound", "amod"):
            return
        if relation in ("det", "det:predet", "amod", "compound"):
            if lemma not in ("the", "a"):
                node.children.append(("quant" if lemma in ("many", "some", "few") else "mod", self.phrase(child)))
        elif relation in ("obj", "iobj", "obl:agent", "nmod:poss"):
            role = {"obj": "ARG1", "iobj": "ARG2", "obl:agent": "ARG0", "nmod:poss": "poss"}[relation]
            node.children.append((role, self.phrase(child, gap=gap)))
        elif relation in ("ccomp", "xcomp"):
            controller = taken.get("ARG2") or taken.get("ARG1") or subject if relation == "xcomp" else None
            assert not isinstance(controller, str)
            node.children.append(("ARG2" if "ARG1" in taken else "ARG1", self.phrase(child, controller)))
        elif relation == "nummod" and not child.children:
            small = "zero one two three four five six seven eight nine ten".split()  # noqa: SIM905
            if not (lemma in small or lemma.isdigit()):
                raise Unconvertible
            node.add(quant=str(small.index(lemma)) if lemma in small else lemma)
        elif relation == "advmod":
            self.attach_adverb(node, child)
        elif relation.split(":")[0] in ("obl", "nmod"):
            self.attach_phrase(node, child, gap)
        elif relation == "advcl":
            self.attach_clause(node, child, subject)
        elif relation in ("acl", "acl:relcl"):
            self.attach_relative(node, child)
        elif relation == "discourse" and lemma == "please":
            node.add(polite="+")
        else:
            raise Unconvertible

    def attach_adverb(self, node: Concept, adverb: Tree) -> None:
        lemma = adverb.token["lemma"].lower()
        if lemma in _QUESTIONS:
            if self.asks:
                node.children.append((_QUESTIONS[lemma], self.phrase(adverb)))
            elif lemma != "when":
                raise Unconvertible
            return
        role = "manner" if lemma.endswith("ly") and self.rng.random() < 0.6 else "mod"
        role = "degree" if lemma in _DEGREES else "location" if lemma in ("here", "there") else role
        node.children.append(("time" if _TIME.fullmatch(lemma) else role, self.phrase(adverb)))

    def attach_phrase(self, node: Concept, phrase: Tree, gap: Concept | None) -> None:
        prepositions, value = _lemmas(phrase, "case"), self.phrase(phrase, gap=gap)
        is_time = value.label == "date-entity" or _TIME.fullmatch(value.label)
        if len(prepositions) > 1 or "than" in prepositions or any(c.children for c in _children(phrase, "case")):
            raise Unconvertible
        preposition = "".join(prepositions)
        if preposition in (*_PLACES, "after", "before", "until", "since"):
            role, value = "location" if preposition in _PLACES else "time", Concept(preposition).add(op1=value)
        elif is_time and preposition in ("", "in", "at", "on", "during", "for"):
            role = "duration" if preposition == "for" else "time"
        elif preposition.isalpha():
            free = [role for role in _PREPOSITIONS.get(preposition, ()) if role not in dict(node.children)]
            role = self.rng.choice(free or [f"prep-{preposition}"])
        else:
            raise Unconvertible
        node.children.append((role, value))

    def attach_clause(self, node: Concept, clause: Tree, subject: Concept | None) -> None:
        marks = _lemmas(clause, "mark") + [word for word in _lemmas(clause, "advmod") if word == "when"]
        if len(marks) != 1:
            raise Unconvertible
        value = self.phrase(clause, subject)
        if marks[0] in ("because", "since"):
            node.add(ARG1_of=Concept("cause-01").add(ARG0=value))
        elif marks[0] in ("after", "before", "until"):
            node.add(time=Concept(marks[0]).add(op1=value))
        elif marks[0] in _CLAUSES:
            node.children.append((_CLAUSES[marks[0]], value))
        else:
            raise Unconvertible

    def attach_relative(self, node: Concept, clause: Tree) -> None:
        if _children(clause, "mark") and clause.token["deprel"] == "acl":
            node.children.append((self.rng.choice(("purpose", "ARG1", "topic")), self.phrase(clause)))
            return
        value = self.phrase(clause, node if clause.token["deprel"] == "acl" else None, node)
        roles = [role for role, child in value.children if child is node]
        if not roles and (not value.label.endswith("-01") or "ARG1" in dict(value.children)):
            raise Unconvertible
        value.children = [(role, child) for role, child in value.children if child is not node]
        if roles and roles[0].endswith("-of"):
            raise Unconvertible
        node.children.append((f"{(roles or ['ARG1'])[0]}-of", value))
