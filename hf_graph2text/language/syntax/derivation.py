"""From a dependency tree to a deep meaning representation (Colin and Gardent, section 3).

Only lemmas, tags, features and relations without their subtypes are read. A word's place counts only among conjuncts,
and within a name or a fixed expression.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from ...graphs import Edge, Graph
from .deep_mr import FEATURES, KIND, canonical
from .grammar import Grammar
from .trees import ROOT, Tree, Word

_ROLES = {"obj": "arg1", "iobj": "arg2", "xcomp": "comp", "nummod": "quant", "flat": "name", "compound": "compound"}
_ROLES |= dict.fromkeys(("amod", "nmod", "acl"), "attr") | dict.fromkeys(("obl", "advmod", "advcl"), "mod")
_ROLES |= {"appos": "appos", "conj": "conj"}
_REMOVED = ("det", "case", "mark", "cc", "aux", "cop", "expl")
_NOMINAL = ("NOUN", "PROPN", "PRON")
_PUNCTUATION: dict[str, dict[str, tuple[str, ...]]] = {
    "enclosed": {"brackets": ("(", "["), "quotes": ("«", "“", '"')},
    "force": {"question": ("?",), "exclamation": ("!",)},
}

#: A word's dependents, by the relation of those that are removed, and as "content" for those that are not.
Dependents = Mapping[str, list[int]]


def derive(tree: Tree, grammar: Grammar) -> Graph:
    """`metadata["words"]` says where the tree's text has each node, and in which form. Models never read it."""
    return canonical(_Derivation(tree, grammar).graph())[0]


class _Derivation:
    def __init__(self, tree: Tree, grammar: Grammar) -> None:
        self.tree, self.grammar = tree, grammar
        self.words = list(map(grammar.harmonised, tree.words))
        self.children: dict[int, list[int]] = defaultdict(list)
        for place, word in enumerate(self.words):
            self.children[word.head].append(place)
        self.nodes: list[str] = []
        self.features: list[dict[str, str]] = []
        self.edges: list[Edge] = []
        self.said: list[dict[str, Any]] = []

    def graph(self) -> Graph:
        self._add(self.children[ROOT][0], None)
        tree, metadata = self.tree, {"language": self.grammar.code, "words": self.said}
        return Graph(
            tuple(self.nodes),
            tuple(self.edges),
            KIND,
            tree.id,
            (tree.text,) if tree.text else (),
            metadata=metadata,
            origin=tree.origin,
            features=tuple(self.features),
        )

    def _add(self, place: int, antecedent: int | None) -> int:
        """Add a word and all below it. `antecedent` is the node that a relative pronoun here would stand for."""
        word, own, node = self.words[place], self._dependents(place), len(self.nodes)
        pos = "VERB" if word.tag == "AUX" else word.tag
        features = {"pos": pos, **self._nominal(place, own), **self._verbal(place, own), **self._markers(own)}
        self.nodes.append(self._label(place))
        self.features.append({name: value for name, value in features.items() if _is_known(name, value)})
        self._record(place, node, pos)
        for child in own["content"]:
            role = self._role(child, word, features, own)
            if antecedent is not None and self._is_relative(child):
                self.edges.append(Edge(node, role, antecedent))
                if via := self._preposition(child) or self.grammar.relatives[self.words[child].lemma]:
                    self.features[node]["via"] = via
                continue
            is_clause = self.words[child].relation == "acl"
            first = len(self.edges)
            added = self._add(child, node if is_clause else antecedent)
            has_gap = is_clause and any(edge.target == node for edge in self.edges[first:])
            is_finite = is_clause and "mood" in self.features[added] and not self._dependents(child)["mark"]
            self.edges.append(Edge(node, "rel" if has_gap or is_finite else role, added))
            if role == "arg0" and self.features[added].get("prep") == self.grammar.agent:
                del self.features[added]["prep"]
        return node

    def _dependents(self, place: int) -> Dependents:
        """What hangs from a removed word hangs from that word's head."""
        own: dict[str, list[int]] = defaultdict(list)
        waiting = list(self.children[place])
        for child in waiting:
            own[sort := self._sort(child)].append(child)
            waiting += self.children[child] if sort != "content" else ()
        own["content"].sort()
        return own

    def _sort(self, place: int) -> str:
        word = self.words[place]
        if word.tag == "PUNCT" or word.relation == "punct":
            return "punct"
        if self._is_part(place):
            return "part"
        if self._is_reflexive(place):
            return "reflexive"
        if word.lemma in self.grammar.negations and word.relation == "advmod" and not self._parts(place)[1:]:
            return "negation"
        is_content = word.relation not in _REMOVED or (word.relation == "det" and word.tag in ("NUM", "NOUN", "PROPN"))
        return "content" if is_content else word.relation

    def _is_part(self, place: int) -> bool:
        """Whether the word belongs to the name or the fixed expression of its head."""
        word = self.words[place]
        if word.relation != "flat":
            return word.relation in ("fixed", "goeswith")
        plain = all(self._sort(child) in ("part", "punct") for child in self.children[place])
        return plain and self.words[word.head].tag in ("PROPN", "X", "NUM", "SYM")

    def _is_reflexive(self, place: int) -> bool:
        word = self.words[place]
        if word.tag != "PRON" or word.relation not in ("obj", "iobj", "expl") or self.children[place]:
            return False
        siblings = [self.words[sibling] for sibling in self.children[word.head]]
        subjects = [sibling.lemma for sibling in siblings if sibling.relation == "nsubj"]
        speaks = word.features.get("Person") in ("1", "2") and (word.lemma in subjects or word.relation == "expl")
        return speaks or word.features == {"Reflex": "Yes"}

    def _is_relative(self, place: int) -> bool:
        word = self.words[place]
        plain = word.lemma in self.grammar.relatives and not self._dependents(place)["content"]
        return plain and word.tag in ("PRON", "ADV") and "Rel" in word.features.get("PronType", "Rel")

    def _parts(self, place: int) -> list[int]:
        below = [part for child in self.children[place] if self._is_part(child) for part in self._parts(child)]
        return sorted([place, *below])

    def _label(self, place: int) -> str:
        parts = [part for part in self._parts(place) if part == place or self.words[part].relation != "goeswith"]
        if any(self.words[part].relation == "fixed" for part in parts):
            return self.grammar.phrase([self.words[part].lemma for part in parts])
        hyphened = {part for part in parts[1:] for child in self.children[part] if self.words[child].lemma == "-"}
        return "".join((" -"[part in hyphened]) + self.words[part].lemma for part in parts)[1:]

    def _group(self, places: list[int]) -> str:
        labels = dict.fromkeys(map(self._label, places))
        return self.grammar.phrase(sorted(labels, key=lambda label: (label in self.grammar.weak_prepositions, label)))

    def _preposition(self, place: int) -> str:
        return self._group(self._dependents(place)["case"])

    def _role(self, place: int, head: Word, features: Mapping[str, str], own: Dependents) -> str:
        relation, passive = self.words[place].relation, "voice" in features
        if relation in ("nsubj", "csubj"):
            return "arg1" if passive else "arg0"
        if relation == "ccomp":
            return "comp" if passive or any(self.words[i].relation == "obj" for i in own["content"]) else "arg1"
        if relation == "obl" and head.tag == "VERB":
            preposition = self._preposition(place)
            participle = (features.get("form"), features.get("tense")) == ("part", "past")
            if preposition == self.grammar.agent and (passive or participle):
                return "arg0"
            if preposition in self.grammar.verbs.get(head.lemma, ()):
                return "arg2"
        return "quant" if relation == "det" else _ROLES.get(relation, "aside")

    def _nominal(self, place: int, own: Dependents) -> dict[str, str]:
        word, features = self.words[place], {}
        if word.tag in _NOMINAL or (own["det"] and word.tag != "VERB"):
            features = {name.lower(): self._shown(place, name) for name in ("Gender", "Number")}
        if word.tag == "PRON":
            features["person"] = word.features.get("Person", "")
        if word.tag == "ADJ":
            features["degree"] = word.features.get("Degree", "")
        # Parsers that keep "du" whole put the article's features on the preposition.
        found = ["def" for child in own["case"] if self.words[child].features.get("Definite") == "Def"]
        quantifiers = []
        for child in own["det"]:
            label, given = self._label(child), self.words[child].features
            if "Poss" in given or label in self.grammar.possessives:
                found.append("poss")
                shown = given.get("Person[psor]", "") + given.get("Number[psor]", "")
                features["possessor"] = shown or self.grammar.possessives.get(label, "")
            elif article := self.grammar.articles.get(label):
                found.append("indef" if article == "part" and features.get("number") == "Plur" else article)
            else:
                quantifiers.append(child)
        features["det"] = max(found, default="")
        return {name: value.lower() for name, value in features.items()} | {"quantifier": self._group(quantifiers)}

    def _shown(self, place: int, name: str) -> str:
        """A word's gender or number. Where it has none, as names often do, the words that agree with it show it."""
        word = self.words[place]
        agreeing = [self.words[i] for i in self.children[place] if self.words[i].relation in ("det", "amod")]
        if word.relation == "nsubj" and word.tag == "PROPN" and not self._has(place, "conj"):
            agreeing += [self.words[word.head]] * (self.words[word.head].features.get(name) in ("Fem", "Plur"))
        return word.features.get(name) or min(filter(None, (w.features.get(name) for w in agreeing)), default="")

    def _has(self, place: int, relation: str) -> bool:
        return any(self.words[child].relation == relation for child in self.children[place])

    def _verbal(self, place: int, own: Dependents) -> dict[str, str]:
        word, grammar = self.words[place], self.grammar
        helpers = [self.words[child] for child in (*own["aux"], *own["cop"])]
        if not helpers and word.tag not in ("VERB", "AUX"):
            return {}
        lemmas = [helper.lemma for helper in helpers]
        tensed = min(helpers or [word], key=lambda verb: (_finiteness(verb), sorted(verb.features.items()))).features
        form = {"Inf": "inf", "Part": "part", "Ger": "part"}.get(tensed.get("VerbForm", ""), "")
        features = {"form": form, "tense": "pres" if tensed.get("VerbForm") == "Ger" else tensed.get("Tense", "")}
        if not form and (tensed.keys() & {"Mood", "Tense", "VerbForm"}):
            features["mood"] = tensed.get("Mood", "ind")
        if tensed.get("Mood") == "Imp":
            features |= {"person": tensed.get("Person", ""), "number": tensed.get("Number", "")}
        aspects = ["perfect"] * (grammar.have in lemmas)
        if own["cop"] and (word.tag != "VERB" or _finiteness(word) < 3):
            features["copula"] = "yes"
        elif grammar.be in lemmas and _finiteness(word) == 2:
            aspects.append("progressive")
        elif grammar.be in lemmas and not aspects and (own["reflexive"] or word.lemma in grammar.perfect_with_be):
            aspects.append("perfect")
        elif grammar.be in lemmas:
            features["voice"] = "passive"
        features["aspect"] = "-".join(aspects)
        features["modal"] = " ".join(sorted(set(lemmas) - {grammar.be, grammar.have, *grammar.empty_auxiliaries}))
        return {name: value.lower() for name, value in features.items()}

    def _markers(self, own: Dependents) -> dict[str, str]:
        """What the removed words leave behind, but for determiners and auxiliaries."""
        grammar = self.grammar
        marks = [child for child in own["mark"] if self._label(child) not in grammar.complementisers]
        features = {
            "reflexive": "yes" if own["reflexive"] else "",
            "polarity": min((grammar.negations[self.words[child].lemma] for child in own["negation"]), default=""),
            "prep": self._group(own["case"] + marks),
            "conjunction": self._group(own["cc"]),
        }
        signs = [self.words[child].lemma for child in own["punct"]]
        for name, values in _PUNCTUATION.items():
            features[name] = next((value for value in values if any(s.startswith(values[value]) for s in signs)), "")
        # The pronoun of "Pierre vient-il ?" only marks the question.
        echoes = features["force"] == "question" and any(self.words[i].relation == "nsubj" for i in own["content"])
        expletives = {self.words[i].lemma for i in own["expl"] if not (echoes and _is_echo(self.words[i]))}
        return features | {"expletive": " ".join(sorted(expletives))}

    def _record(self, place: int, node: int, pos: str) -> None:
        parts = self._parts(place)
        spans = [span for part in parts if (span := self.words[part].span)]
        between = [self.words[i] for i in range(parts[0], parts[-1]) if i not in parts]
        if len(spans) == len(parts) and all(word.tag == "PUNCT" for word in between) and spans[0] <= spans[-1]:
            features = dict(self.words[place].features)
            for name in ("Gender", "Number") if pos in ("NOUN", "ADJ") else ():
                features[name] = next(filter(None, (self._shown(i, name) for i in self._controllers(place))), "")
            # Parsers often take the verb of "j'aime" for a third person.
            for subject in (self.words[i] for i in self.children[place] if self.words[i].relation == "nsubj"):
                if "Person" in features and subject.features.get("Person") in ("1", "2"):
                    features["Person"] = subject.features["Person"]
            tag = self.grammar.tag(pos, features)
            self.said.append({"node": node, "start": spans[0][0], "end": spans[-1][1], "tag": tag})

    def _controllers(self, place: int) -> Iterator[int]:
        """A word, and those that it agrees with. Treebanks give "rouge" no gender, and a model has to learn one."""
        yield place
        word = self.words[place]
        if word.tag == "ADJ":
            yield from (child for child in self.children[place] if self.words[child].relation == "nsubj")
            yield from self._controllers(word.head) if word.relation in ("amod", "conj") and word.head != ROOT else ()


def _is_echo(pronoun: Word) -> bool:
    return "Gender" in pronoun.features and pronoun.features.get("PronType", "Prs") == "Prs"


def _finiteness(verb: Word) -> int:
    """0 for a finite verb, 1 for an infinitive, 2 for a present participle and 3 for a past one."""
    form = verb.features.get("VerbForm", "Fin")
    return {"Fin": 0, "Inf": 1, "Ger": 2}.get(form, 2 if verb.features.get("Tense") == "Pres" else 3)


def _is_known(name: str, value: str) -> bool:
    return value in FEATURES[name] if FEATURES[name] else bool(value)
