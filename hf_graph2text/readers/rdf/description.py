"""Statements to graphs: one for each subject or named graph, with blank nodes and lists unfolded."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from ...errors import Graph2TextError, GraphError, excerpt
from ...graphs import Edge, Graph, Triple
from ...graphs.limits import MAX_NESTING, MAX_NODES
from ...language.english import indefinite_article, ordinal
from ...language.word_classes import PREPOSITIONS
from ..input_file import Entry, Options
from .bookkeeping import Bookkeeping, is_type
from .literals import literal_words
from .naming import Names, label_rank, language_rank
from .schema_org import fold_structures
from .terms import BASE, NO_VALUE, RDF, Fact, Literal, Statements, Term, as_written, is_blank, local_name
from .wikibase import fold_statements

logger = logging.getLogger(__name__)

# DBpedia's stand-in for a blank node, as in Ada_Lovelace__5.
_INTERMEDIATE = re.compile(r"dbpedia\.org/resource/.*__(\w+__)?\d+$")
_SCHEMA_TERM = re.compile(r"https?://schema\.org/\w+")
_DURATION_PROPERTY = re.compile(r"\b(duration|time|runtime|length|period|frequency|interval)\b")
_NAME_PART = re.compile(r"[/#](surname|(given|family|first|last)Name)$")
_MOST_STEPS, _REPEATS_OF_A_STATEMENT, _FREE_REPEATS = 10 * MAX_NODES, 10, 2000

Scope = Mapping[str, list[Fact]]


def describe(statements: Statements, options: Options, origin: str) -> Iterator[Entry]:
    file = _File(statements, options, origin)
    # What was left out of a thing with no graph of its own is shown with a neighbour, so each graph waits for the next.
    held: Graph | None = None
    homeless: list[tuple[str, str, str, str]] = []
    given = False
    for description in file.about_one(options.subject) if options.subject else file.about_each():
        file.warn_of(description.opaque)
        if not description.triples and not description.fault:
            homeless += description.left_out
            continue
        if held:
            yield held
        entry, given = description.graph(homeless), True
        held, homeless = (entry, []) if isinstance(entry, Graph) else (None, homeless)
        if not held:
            yield entry
    if held:
        yield replace(held, left_out=(*held.left_out, *homeless)) if homeless else held
    elif not given and any(item[3] == "dropped" for item in homeless):
        yield Graph(homeless[0][:1], (), left_out=tuple(homeless), origin=origin)
    elif not given and (statements.about if not options.subject else homeless):
        reasons = ", ".join(dict.fromkeys(item[3] for item in homeless)) or "names"
        raise Graph2TextError(
            f"{origin}: no fact is left once names and bookkeeping are set aside ({reasons}); see --keep"
        )


def _is_part(term: Term) -> bool:
    return isinstance(term, str) and (term.startswith("_:") or ("__" in term and bool(_INTERMEDIATE.search(term))))


class _File:
    def __init__(self, statements: Statements, options: Options, origin: str) -> None:
        self.statements, self.options, self.origin = statements, options, origin
        fold_statements(statements, Names(statements, options))
        fold_structures(statements, Names(statements, options), options)
        self.names = Names(statements, options)
        self.bookkeeping = Bookkeeping(statements, self.names, options)
        # Blank nodes that many others share are said again for each, which must not outgrow the file.
        self.repeats_left = _FREE_REPEATS + _REPEATS_OF_A_STATEMENT * sum(map(len, statements.about.values()))
        self._namesakes: dict[str, dict[str, str]] = defaultdict(dict)
        for subject, facts in statements.about.items():
            for predicate, value in facts if self.names.label(subject) else ():
                if (
                    value != subject
                    and value in statements.about
                    and self.names.label(value) == self.names.label(subject)
                ):
                    self.tell_apart(*((subject, str(value)) if not self.bookkeeping.of_predicate(predicate) else ()))

    def tell_apart(self, *things: str) -> None:
        """Things with one label that meet in a fact or a graph are numbered, and stay so throughout the file."""
        for thing in things:
            own = self._namesakes[label := self.names.thing(thing)]
            own.setdefault(thing, f"{label} ({len(own) + 1})" if own else label)

    def name(self, thing: str) -> str:
        label = self.names.thing(thing)
        return self._namesakes.get(label, {}).get(thing, label)

    def about_each(self) -> Iterator["_Description"]:
        for name, scope in self.statements.graphs.items():
            inner = {value for facts in scope.values() for _, value in facts if _is_part(value)}
            reached: set[str] = set()
            # The second round finds blank nodes that only point at each other.
            rounds = ((s for s in scope if s not in inner), (s for s in scope if s in inner and s not in reached))
            subjects = (subject for members in rounds for subject in members)
            for members in ([subject] for subject in subjects) if name is None else [subjects]:
                description = _Description(self, scope if name is None else self.statements.about, reached, name)
                for subject in members:
                    description.add(subject, scope[subject])
                yield description

    def about_one(self, wanted: str) -> Iterator["_Description"]:
        about = self.statements.about
        things = dict.fromkeys([*about, *(v for facts in about.values() for _, v in facts if isinstance(v, str))])
        key = wanted.strip("<>")
        plain = {form.replace("_", " ").casefold() for form in (key, re.sub(r"^\w*:(?!//)", "", key))}
        found = [thing for thing in (key, BASE + key) if thing in things] or [
            thing
            for thing in things
            if plain & {local_name(thing).replace("_", " ").casefold(), (self.names.label(thing) or "").casefold()}
        ]
        found = [thing for thing in found if thing in about and not self.bookkeeping.of_subject(thing)] or found
        if len(found) > 1:
            raise Graph2TextError(
                f"{self.origin}: {excerpt(wanted)} may be {found[0]} or {found[1]}; give the whole IRI"
            )
        for thing in found:
            description = _Description(self, about, set(), thing)
            description.add(thing, about.get(thing, []))
            for subject, facts in about.items():
                pointing = [fact for fact in facts if fact[1] == thing]
                if pointing and subject != thing and subject not in description.reached:
                    description.add(subject, pointing)
            yield description

    def warn_of(self, opaque: Iterable[str]) -> None:
        if opaque and "opaque" not in self.options.warned:
            self.options.warned.add("opaque")
            some = ", ".join(list(dict.fromkeys(map(local_name, opaque)))[:5])
            effect = "; facts with such Wikidata ids are left out" if self.options.labels else ""
            logger.warning(
                "%s: ids such as %s have no label%s; name them with --labels FILE", self.origin, some, effect
            )


class _Description:
    """The facts of one graph, as they are gathered."""

    def __init__(self, file: _File, scope: Scope, reached: set[str], iri: str | None) -> None:
        self.file, self.names, self.scope, self.reached, self.iri = file, file.names, scope, reached, iri
        self.triples: list[Triple] = []
        self._written: list[Triple] = []
        self._lines: list[int | None] = []
        self._said: set[Triple] = set()
        self._named: dict[str, str] = {}
        self.left_out: list[tuple[str, str, str, str]] = []
        self.references: list[str] = []
        self.opaque: list[str] = []
        self.fault: str | None = None
        self._described: set[str] = set()
        self._steps = 0

    def add(self, subject: str, facts: list[Fact]) -> None:
        self.iri = self.iri or subject
        self._described.add(subject)
        name = None if is_blank(subject) and not self.names.label(subject) else self._name(subject)
        if name is None:
            types = [str(value) for predicate, value in self.scope.get(subject, ()) if is_type(predicate)]
            telling = self.file.bookkeeping.most_telling(types)
            name = f"the {self._class(telling) if telling else 'thing'}"
            # Its type has become its name, and is a fact only if there is no other.
            facts = [fact for fact in facts if fact[1] != telling] or facts
        try:
            self._add_facts(name, "", subject, facts, (subject,))
        except GraphError as error:
            self.fault = error.cause

    def graph(self, more_left_out: list[tuple[str, str, str, str]]) -> Entry:
        iri = as_written(self.iri or "")
        graph_id = None if is_blank(iri) else iri or None
        if self.fault:
            return GraphError(self.fault, graph_id, self.file.origin)
        index = {node: i for i, node in enumerate(dict.fromkeys(end for s, _, o in self.triples for end in (s, o)))}
        try:
            return Graph(
                tuple(index),
                tuple(Edge(index[subject], predicate, index[value]) for subject, predicate, value in self.triples),
                id=graph_id,
                references=tuple(self.references),
                written=tuple(self._written),
                lines=tuple(self._lines) if any(self._lines) else (),
                left_out=(*self.left_out, *more_left_out),
                metadata={"iri": iri},
                origin=self.file.origin,
            )
        except GraphError as error:
            return error

    def _add_facts(self, name: str, prefix: str, subject: str, facts: list[Fact], path: tuple[str, ...]) -> None:
        """`prefix` is the predicate that led to a nameless node: "address" makes "city" into "address city"."""
        if len(path) > MAX_NESTING:
            raise GraphError(f"blank nodes are nested deeper than the limit of {MAX_NESTING}")
        self._step(len(facts) if len(path) > 1 and subject in self.reached else 0)
        self.reached.add(subject)
        for predicate, value, reason in self.file.statements.set_aside.pop(subject, ()):
            self._leave_out(subject, predicate, value, reason)
        chosen = [(p, item) for p, value in self._chosen(subject, facts) for item in self._items(value)]
        repeats = Counter(predicate for predicate, value in chosen if self._is_nameless(value))
        seen: Counter[str] = Counter()
        for predicate, value in chosen:
            self._step()
            words = "is a" if is_type(predicate) else self.names.predicate(predicate)
            words = "also known as" if predicate.endswith("skos/core#altLabel") else words
            if prefix:
                bare = words in ("value", "is a") or predicate.startswith(f"{RDF}_")
                words = prefix if bare else words if words.startswith(f"{prefix} ") else f"{prefix} {words}"
            if not self._is_nameless(value):
                self._state(name, words, subject, predicate, value, prefix)
                if _is_part(value) and value not in self._described:
                    self._described.add(str(value))
                    self._add_facts(self._name(str(value)), "", str(value), self._facts_of(value), (*path, ""))
            elif value in path or not self._facts_of(value):
                self._leave_out(subject, predicate, value, "empty")
            else:
                seen[predicate] += 1
                if (number := seen[predicate]) and repeats[predicate] > 1:
                    words = ordinal(number, words)
                self._add_facts(name, words, str(value), self._facts_of(value), (*path, str(value)))

    def _state(self, name: str, words: str, subject: str, predicate: str, value: Term, prefix: str) -> None:
        said = self._words(predicate, value)
        if prefix and is_type(predicate) and isinstance(value, str):
            if said.split()[-1] in prefix.split():
                return self._leave_out(subject, predicate, value, "types")
            said = f"{indefinite_article(said)} {said}"
        if not said:
            return self._leave_out(subject, predicate, value, "empty")
        if value == NO_VALUE and words.split()[-1] not in PREPOSITIONS:
            words, said = f"has {words.removeprefix('has ')}", "no"
        statements = self.file.statements
        line = statements.lines.get((subject, predicate, value)) or None
        for qualifiers in statements.qualifiers.get((subject, predicate, value)) or [[]]:
            if qualifiers or (name, words, said) not in self._said:
                self._note((name, words, said), subject, predicate, value, line)
            for own, item in qualifiers:
                reason = self.file.bookkeeping.of_predicate(own) or ("empty" if self._is_nameless(item) else None)
                if reason and not self.file.bookkeeping.is_kept(own, reason):
                    self._leave_out(subject, own, item, reason)
                elif told := self._words(own, item):
                    self._note((said, f"as {words}, {self.names.predicate(own)}", told), subject, own, item, line)

    def _note(self, triple: Triple, subject: str, predicate: str, value: Term, line: int | None) -> None:
        shown = (subject, *([] if is_type(predicate) else [predicate]), *([] if "://" in triple[2] else [value]))
        self.opaque += [term for term in shown if isinstance(term, str) and self.names.is_opaque(term)]
        self._said.add(triple)
        self.triples.append(triple)
        self._written.append((as_written(subject), as_written(predicate), as_written(value)))
        self._lines.append(line)

    def _words(self, predicate: str, value: Term) -> str:
        text = value.text if isinstance(value, Literal) else value
        if _SCHEMA_TERM.fullmatch(text) and not is_type(predicate):
            return self.names.predicate(text)
        if isinstance(value, Literal):
            is_duration = not value.datatype and _DURATION_PROPERTY.search(self.names.predicate(predicate))
            return literal_words(value._replace(datatype="duration") if is_duration else value)
        return self._class(value) if is_type(predicate) else self.names.address(predicate, value) or self._name(value)

    def _name(self, thing: str) -> str:
        label = not is_blank(thing) and self.names.label(thing)
        if label and (first := self._named.setdefault(label, thing)) != thing:
            self.file.tell_apart(first, thing)
        return self.file.name(thing)

    def _facts_of(self, part: Term) -> list[Fact]:
        return self.scope.get(str(part)) or self.file.statements.about.get(str(part), [])

    def _class(self, iri: str) -> str:
        if self.names.is_opaque(iri):
            return local_name(iri)
        label = self.names.label(iri)
        return label.lower() if label and label.istitle() else self.names.predicate(iri)

    def _chosen(self, subject: str, facts: list[Fact]) -> Iterator[Fact]:
        bookkeeping, options = self.file.bookkeeping, self.file.options
        plumbing = bookkeeping.of_subject(subject)
        telling = bookkeeping.most_telling([v for p, v in facts if is_type(p) and isinstance(v, str)])
        descriptions = sum(p.endswith("description") and isinstance(v, Literal) and not v.language for p, v in facts)
        for predicate, value in facts:
            literal = value if isinstance(value, Literal) else None
            foreign = literal and language_rank(literal, options.language) is None
            if literal and not foreign and options.text_column and bookkeeping.matches(predicate, options.text_column):
                self.references += filter(None, [literal.text.strip()])
                continue
            reason = plumbing or bookkeeping.of_fact(subject, predicate)
            if reason in (None, "mentioned") and literal and label_rank(predicate) is not None:
                if " ".join(literal.text.split()) == self.names.label(subject):
                    continue
                reason = "other languages" if foreign else "other names"
            elif reason is None and literal and self._is_part_of_name(subject, predicate, literal):
                reason = "other names"
            # Many descriptions with no tag are one description in many languages.
            elif reason is None and (foreign or (literal and descriptions > 2 and predicate.endswith("description"))):
                reason = "other languages"
            elif reason is None and is_type(predicate) and not literal and value != telling:
                reason = "types"
            elif reason is None and bookkeeping.lacks_label(subject, is_type(predicate) or predicate, value):
                reason = "unlabelled"
                self.opaque += [
                    t for t in (subject, predicate, value) if isinstance(t, str) and self.names.is_opaque(t)
                ]
            if reason is None or bookkeeping.is_kept(predicate, reason):
                yield predicate, value
            else:
                self._leave_out(subject, predicate, value, reason)

    def _items(self, value: Term) -> list[Term]:
        """The members of a list, nested lists unfolded. Any other value is its own one member."""
        items, waiting, cells = [], [value], set()
        while waiting:
            term = waiting.pop()
            cell = dict(self.scope.get(term, ())) if isinstance(term, str) and is_blank(term) else {}
            if f"{RDF}first" in cell and term not in cells:
                self._step(term in self.reached)
                cells.add(term)
                self.reached.add(str(term))
                waiting += [cell.get(f"{RDF}rest", f"{RDF}nil"), cell[f"{RDF}first"]]
            elif f"{RDF}first" not in cell and term != f"{RDF}nil":
                items.append(term)
        return items or [f"{RDF}nil"]

    def _is_part_of_name(self, subject: str, predicate: str, value: Literal) -> bool:
        return bool(_NAME_PART.search(predicate)) and f" {value.text} " in f" {self.names.label(subject) or ''} "

    def _is_nameless(self, value: Term) -> bool:
        return value == f"{RDF}nil" or (_is_part(value) and not self.names.label(value))

    def _leave_out(self, subject: str, predicate: str, value: Term, reason: str) -> None:
        self.left_out.append((as_written(subject), as_written(predicate), as_written(value), reason))
        # What hangs from a blank node that is left out goes with it, and does not become a graph of its own.
        waiting = [value] if reason != "empty" else []
        while waiting:
            term = waiting.pop()
            if isinstance(term, str) and is_blank(term) and term not in self.reached:
                self.reached.add(term)
                self.left_out += [(term, as_written(p), as_written(v), reason) for p, v in self.scope.get(term, ())]
                waiting += [inner for _, inner in self.scope.get(term, ())]

    def _step(self, repeats: int = 0) -> None:
        self._steps += 1
        self.file.repeats_left -= repeats
        if self._steps > _MOST_STEPS or (repeats and self.file.repeats_left < 0):
            limits = f"{_MOST_STEPS:,} a graph, or {_REPEATS_OF_A_STATEMENT} for each statement of the file"
            raise GraphError(f"blank nodes unfold to more facts than the limit of {limits}")
