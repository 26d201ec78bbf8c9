"""Sentences that no model writes: a user's templates, and literal sentences for the facts that have none."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from os import PathLike
from pathlib import Path
from string import Formatter
from typing import Any

import yaml

from ..errors import Graph2TextError, excerpt
from ..faithfulness.verdicts import verdict_of
from ..graphs import Graph
from ..graphs.splitting import qualifiers_of
from ..kinds.triples import distinct_words
from ..language.literal import literal_sentence, qualifier_phrase
from ..language.wording import predicate_words, truth_of
from .segments import Segment

_ANSWERS = {"yes": True, "true": True, "no": False, "false": False}
_MOST_BYTES = 10_000_000


class Templates:
    """From a YAML file or a mapping. A predicate is named as its file has it, or by its words in any spelling."""

    def __init__(self, source: str | PathLike | Mapping[str, Any] | None = None) -> None:
        self._sentences: dict[str, dict[bool | None, str]] = {}
        given = _entries(Path(source)) if isinstance(source, str | PathLike) else _placed(source or {})
        for place, predicate, template in given:
            if _key(predicate) in self._sentences:
                raise Graph2TextError(f"{place}: {excerpt(predicate)} already has a template")
            self._sentences[_key(predicate)] = _checked(template, f"{place}: the template of {excerpt(predicate)}")

    def __bool__(self) -> bool:
        return bool(self._sentences)

    def of(self, facts: Graph, edge: int) -> str | None:
        """The template for this fact. One for a yes does not serve a no."""
        _, predicate, target = facts.edges[edge]
        names = [facts.written[edge][1]] if facts.written else []
        for name in (*names, predicate):
            if sentences := self._sentences.get(_key(name)):
                value = facts.nodes[target]
                holds = truth_of(predicate, value)
                return sentences.get(truth_of("is it", value) if holds is None else holds) or sentences.get(None)
        return None

    def segments(self, facts: Graph) -> list[Segment]:
        """A sentence for each subject and predicate, with its objects as a list, and one for each qualified fact."""
        words, qualifiers = distinct_words(facts.nodes), qualifiers_of(facts)
        hanging = {qualifier for own in qualifiers.values() for qualifier in own}
        alike: dict[tuple, list[int]] = defaultdict(list)
        for edge, (subject, predicate, value) in enumerate(triples := facts.triples):
            if edge not in hanging:
                is_alone = edge in qualifiers or truth_of(predicate, value) is not None
                alike[subject, predicate, self.of(facts, edge), value if is_alone else None, qualifiers.get(edge)] += [
                    edge
                ]
        found = []
        for (subject, predicate, template, _, own), edges in alike.items():
            values = list(dict.fromkeys(words[triples[edge][2]] for edge in edges))
            remarks = [qualifier_phrase(triples[q][1].partition(", ")[2], triples[q][2]) for q in own or ()]
            if template:
                text = " ".join(template.format(subject=words[subject], object=value) for value in values)
                end = len(text.rstrip(".!"))
                text = f"{text[:end]} ({', '.join(remarks)}){text[end:]}" if remarks else text
            else:
                text = literal_sentence(words[subject], predicate, values, remarks)
            said = facts.subgraph([*edges, *(own or ())])
            found.append(Segment(said, text, "template" if template else "literal", verdict_of((), (), ())))
        return found


def _key(predicate: str) -> str:
    bare = predicate.strip().strip("<>")
    return bare if "/" in bare else predicate_words(bare).casefold()


def _placed(templates: Any) -> list[tuple[str, str, Any]]:
    if not isinstance(templates, Mapping):
        raise Graph2TextError(f"templates is a YAML file or a mapping of predicates, not {excerpt(templates)}")
    return [("templates", str(predicate), template) for predicate, template in templates.items()]


def _entries(path: Path) -> Iterator[tuple[str, str, Any]]:
    """YAML's nodes keep their lines, and leave a key such as `on` or `no` as it is written."""
    try:
        if path.stat().st_size > _MOST_BYTES:
            raise Graph2TextError(f"{path}: a file of templates has at most {_MOST_BYTES:,} bytes")
        root = yaml.compose(path.read_bytes(), yaml.SafeLoader)
    except OSError as error:
        raise Graph2TextError(f"{path}: {error.strerror}") from None
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        place = f"{path}, line {mark.line + 1}" if mark else path
        raise Graph2TextError(f"{place}: not valid YAML ({error.problem}); put each sentence in quotes") from None
    except (yaml.YAMLError, RecursionError) as error:
        raise Graph2TextError(f"{path}: not YAML in UTF-8 ({getattr(error, 'reason', 'too deep')})") from None
    if not isinstance(root, yaml.MappingNode):
        raise Graph2TextError(
            f'{path}: write a line for each predicate, as in moored_at: "{{subject}} is at {{object}}."'
        )
    for key, value in root.value:
        place = f"{path}, line {key.start_mark.line + 1}"
        if not isinstance(key, yaml.ScalarNode):
            raise Graph2TextError(f"{place}: a key is the name of one predicate")
        if isinstance(value, yaml.MappingNode):
            yield place, key.value, {str(answer.value): sentence.value for answer, sentence in value.value}
        else:
            yield place, key.value, value.value


def _checked(template: Any, place: str) -> dict[bool | None, str]:
    if not isinstance(template, Mapping):
        return {None: _sentence(template, place, needed=("subject", "object"))}
    if not template or not all(str(answer).lower() in _ANSWERS for answer in template):
        raise Graph2TextError(f"{place} is one sentence in quotes, or one for yes and one for no")
    return {_ANSWERS[str(answer).lower()]: _sentence(said, place, ("subject",)) for answer, said in template.items()}


def _sentence(template: Any, place: str, needed: tuple[str, ...]) -> str:
    if not isinstance(template, str):
        raise Graph2TextError(f"{place} must be a sentence, in quotes")
    try:
        slots = [(name, form, cast) for _, name, form, cast in Formatter().parse(template) if name is not None]
    except ValueError:
        raise Graph2TextError(f"{place} has a brace without its partner; write {{{{ or }}}} for a brace") from None
    for name, form, cast in slots:
        if name not in ("subject", "object") or form or cast:
            slot = name + (f"!{cast}" if cast else "") + (f":{form}" if form else "")
            raise Graph2TextError(f"{place} has {{{slot[:40]}}}; the slots are {{subject}} and {{object}}")
    if lacking := [name for name in needed if name not in {slot[0] for slot in slots}]:
        advice = "; for a yes or no, give a sentence under each of yes and no" * (lacking == ["object"])
        raise Graph2TextError(f"{place} lacks {{{lacking[0]}}}, so it would not say the fact{advice}")
    return template.strip()
