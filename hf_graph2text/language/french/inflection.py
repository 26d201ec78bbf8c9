"""The forms of French verbs, nouns and adjectives, by rule."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product

from .tables import tables

PERSONS = [f"{person} {number}" for number in ("Sing", "Plur") for person in "123"]
AGREEMENTS = [" ".join(pair) for pair in product(("Masc", "Fem"), ("Sing", "Plur"))]
_IMPERFECT = ("ais", "ais", "ait", "ions", "iez", "aient")
_FUTURE = ("ai", "as", "a", "ons", "ez", "ont")


@lru_cache(maxsize=16384)
def agreeing(lemma: str, agreement: str) -> str:
    """
    >>> agreeing("national", "Masc Plur"), agreeing("national", "Fem Plur"), agreeing("heureux", "Fem Sing")
    ('nationaux', 'nationales', 'heureuse')
    """
    form = _by_ending(lemma, "feminine") if "Fem" in agreement else lemma
    return _by_ending(form, "plural") if "Plur" in agreement else form


def plural(noun: str) -> str:
    """
    >>> plural("cheval"), plural("arc-en-ciel"), plural("week-end"), plural("km")
    ('chevaux', 'arcs-en-ciel', 'week-ends', 'km')
    """
    head, rest = re.fullmatch(r"(.+?)([- ](?:de|d'|à|en)\b.*)?", noun, re.DOTALL).groups("")  # type: ignore[union-attr]
    return _by_ending(head, "plural") + rest if re.search("[aeiouyàâéèêîïôûœ]", head) else noun


def _by_ending(word: str, table: str) -> str:
    for ending, replacement in tables()[table].items():
        form, changed = re.subn(f"(?:{ending})$", replacement, word)
        if changed:
            return form
    return word


@lru_cache(maxsize=4096)
def conjugation(verb: str) -> dict[str, str]:
    """Each form by its tag. Empty for a lemma that is no infinitive.

    >>> [conjugation("résoudre")[f"VERB {tag}"] for tag in ("Ind Pres 3 Sing", "Ind Past 3 Plur", "Sub Pres 1 Plur")]
    ['résout', 'résolurent', 'résolvions']
    """
    if not (parts := _principal_parts(verb)):
        return {}
    i, we, they, future, past, participle = parts[:6]
    given = dict(part.split("=") for part in parts[6:])

    def row(letter: str, forms: Sequence[str]) -> list[str]:
        return [given.get(f"{letter}{place}", form) for place, form in enumerate(forms, 1)]

    stem = given.get("I", we.removesuffix("ons"))
    he = i if i.endswith("e") else i[:-1] if i.endswith(("ds", "ts", "cs")) else i[:-1] + "t"
    present = row("P", [i, i + "s" * i.endswith("e"), he, we, _joined(stem, "ez"), they])
    wish, our_wish = given.get("S1", they[:-2]), given.get("S4", _joined(stem, "ions"))
    wishes = row("S", [wish, wish.removesuffix("s") + "s", wish, our_wish, our_wish[:-3] + "ez", wish + "nt"])
    bare = past.removesuffix("t")
    long = re.sub("[aiu](?=n?$)", lambda vowel: "âîû"["aiu".index(vowel[0])], bare)
    regular = past.endswith("a")
    they_past = _joined(bare[:-1], "èrent") if regular else bare + "rent"
    orders = wishes if verb in ("être", "avoir", "savoir") else present
    orders = [form.replace("sachi", "sach") for form in orders]
    orders[1] = re.sub("(?<=[ea])s$", "", orders[1])
    tenses = {
        "Ind Pres": present,
        "Ind Imp": [_joined(stem, ending) for ending in _IMPERFECT],
        "Ind Past": [bare + ("i" if regular else "s"), bare + "s", past, long + "mes", long + "tes", they_past],
        "Ind Fut": [future + ending for ending in _FUTURE],
        "Cnd Pres": [future + ending for ending in _IMPERFECT],
        "Sub Pres": wishes,
        "Sub Imp": [bare + "sse", bare + "sses", long + "t", bare + "ssions", bare + "ssiez", bare + "ssent"],
        "Imp Pres": orders,
    }
    forms = {"Inf": verb, "Part Pres": given.get("G", stem + "ant")}
    forms |= {f"{name} {person}": tenses[name][place] for name in tenses for place, person in enumerate(PERSONS)}
    short = participle.replace("dû", "du")
    feminine = re.sub("sous$", "sout", short) + "e"
    participles = [participle, short.removesuffix("s") + "s", feminine, feminine + "s"]
    forms |= {f"Part Past {agreement}": form for agreement, form in zip(AGREEMENTS, participles, strict=True)}
    return {f"VERB {tag}": form for tag, form in forms.items()}


@cache
def auxiliary_forms() -> dict[str, tuple[str, list[str]]]:
    """Each finite form of "être" and "avoir", with its verb and the persons that it can be."""
    found: dict[str, tuple[str, list[str]]] = {}
    for verb in ("être", "avoir"):
        for tag, form in conjugation(verb).items():
            if person := re.search(r"[123] \w+$", tag):
                found.setdefault(form, (verb, []))[1].append(person[0])
    return found


def _principal_parts(verb: str) -> list[str]:
    models = tables()["conjugations"]
    if ending := next((f"^{verb}"[start:] for start in range(len(verb) + 1) if f"^{verb}"[start:] in models), None):
        prefix = verb.removesuffix(ending.lstrip("^"))
        return [re.sub(r"^(?:\w+=)?", lambda key: key[0] + prefix, part) for part in models[ending].split()]
    if not verb.endswith("er"):
        return []
    stem = stressed = verb[:-2]
    if re.search("e[lt]$", stem) and not re.search(f"{tables()['accented_verbs']}$", verb):
        stressed += stem[-1]
    else:
        stressed = re.sub("e(?=(?:[cmnpsvlt]|vr)$)|é(?=(?:[^aeiouyé]|[bcgtv][rl]|ch|gn|[gq]u)$)", "è", stem)
        stressed = re.sub("(?<=[aou])y$", "i", stressed)
    # Céder gives "cède" and "cédera", where mener gives "mène" and "mènera".
    future = (stem if stem.count("é") > stressed.count("é") else stressed) + "er"
    soft = re.sub("c$", "ç", stem) + "e" * stem.endswith("g")
    return [stressed + "e", soft + "ons", stressed + "ent", future, soft + "a", stem + "é"]


def _joined(stem: str, ending: str) -> str:
    """The ç of "plaçons" and the e of "mangeons" are needed only before a and o."""
    return (stem if ending[0] in "ao" else re.sub("ç$", "c", re.sub("ge$", "g", stem))) + ending
