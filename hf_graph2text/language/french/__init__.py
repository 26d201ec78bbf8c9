"""All that is particular to French."""

import re
from collections.abc import Mapping
from dataclasses import replace
from importlib.resources import files

from ..syntax.grammar import AUXILIARY_FEATURES, Grammar, Inflected
from ..syntax.trees import Word
from . import inflection, writing
from .tables import tables

_PERSONAL = ("Person", "Number", "Gender")
# What treebanks and parsers give as the lemma of a personal pronoun, besides the pronoun itself.
_STOCK_LEMMAS = {
    "moi": "je",
    "me": "je",
    "toi": "tu",
    "te": "tu",
    "lui": "il",
    "le": "il",
    "le/lui": "il",
    "la": "elle",
}
_STOCK_LEMMAS |= {"luire": "il", "eux": "ils", "les": "ils", "leur": "ils", "soi": "se", "l'on": "on"}


class French(Grammar):
    def harmonised(self, word: Word) -> Word:
        if word.tag == "DET" and word.lemma == "son":
            return replace(word, features={**word.features, "Poss": "Yes"})
        if word.tag != "PRON" or "Poss" in word.features:
            return word
        lemma, pronouns = _STOCK_LEMMAS.get(word.lemma.lower(), word.lemma.lower()), tables()["pronouns"]
        if lemma == "se" or (lemma == "il" and "Reflex" in word.features):
            return replace(word, lemma="se", features={"Reflex": "Yes"})
        if lemma == "on" or (lemma == "il" and word.features.get("PronType") == "Ind"):
            return replace(word, lemma="on", features={"Person": "3", "Number": "Sing"})
        if lemma not in pronouns:
            return word
        features = dict(zip(_PERSONAL, pronouns[lemma].split(), strict=False)) | dict(word.features)
        described = " ".join(features.get(name, "Masc") for name in _PERSONAL)
        lemma = next((name for name, own in pronouns.items() if described.startswith(own)), lemma)
        if features["Person"] != "3" and "Gender" not in word.features:
            features.pop("Gender", None)
        return replace(word, lemma=lemma, features=features)

    def completed(self, word: Word) -> Word:
        for possessor, forms in tables()["possessors"].items() if word.tag == "DET" else ():
            if word.form.lower() in forms.split():
                shown = zip(("Poss", "Person[psor]", "Number[psor]"), ("Yes", *possessor.split()), strict=True)
                return replace(word, features={**word.features, **dict(shown)})
        return word

    def tag(self, pos: str, features: Mapping[str, str]) -> str:
        agreement = f"{'Fem' if features.get('Gender') == 'Fem' else 'Masc'} "
        agreement += "Plur" if features.get("Number") == "Plur" else "Sing"
        if pos != "VERB":
            return f"{pos} {agreement}" if pos in ("NOUN", "ADJ") else pos
        form, mood, tense = features.get("VerbForm"), features.get("Mood", "Ind"), features.get("Tense", "Pres")
        if form == "Part":
            return f"VERB Part Past {agreement}" if features.get("Tense") != "Pres" else "VERB Part Pres"
        if form == "Inf" or not features.keys() & {"Mood", "Tense"}:
            return "VERB Inf"
        tense = {"Ind": tense, "Sub": "Pres" if tense == "Pres" else "Imp"}.get(mood, "Pres")
        tag = f"VERB {mood} {tense} {features.get('Person', '3')} {agreement.split()[1]}"
        return tag if tag in inflection.conjugation("aimer") else "VERB Ind Pres 3 Sing"

    def tags(self, pos: str) -> list[str]:
        if pos == "VERB":
            return list(inflection.conjugation("aimer"))
        return [f"{pos} {agreement}" for agreement in inflection.AGREEMENTS] if pos in ("NOUN", "ADJ") else [pos]

    def inflect(self, lemma: str, tag: str) -> str | None:
        if tag.startswith("VERB"):
            return inflection.conjugation(lemma).get(tag, lemma)
        if tag.startswith("ADJ") and lemma[-1].islower():
            return inflection.agreeing(lemma, tag)
        return inflection.plural(lemma) if tag.startswith("NOUN") and tag.endswith("Plur") else lemma

    def in_tense(self, tag: str, features: Mapping[str, str]) -> str:
        if features["pos"] != "VERB" or "mood" not in features or features.keys() & AUXILIARY_FEATURES:
            return tag
        return self._finite_tag(features, re.search(r"[123] \w+$|$", tag)[0] or "3 Sing")  # type: ignore[index]

    def auxiliary_in_tense(self, runs: list[str], features: Mapping[str, str]) -> list[str]:
        forms = inflection.auxiliary_forms()
        found = [(n, word) for n, run in enumerate(runs) for word in re.finditer(r"\w+", run) if word[0] in forms]
        if not found or "modal" in features:
            return runs
        number, word = found[-1]
        verb, persons = forms[word[0]]
        right = [inflection.conjugation(verb)[self._finite_tag(features, person)] for person in persons]
        if word[0] in right:
            return runs
        before = writing.unelided(runs[number][: word.start()], new := Inflected(right[0], "VERB"))
        return [
            *runs[:number],
            writing.elided(before, new) + new.form + runs[number][word.end() :],
            *runs[number + 1 :],
        ]

    def _finite_tag(self, features: Mapping[str, str], agreement: str) -> str:
        given = {"Mood": features["mood"].title(), "Tense": features.get("tense", "pres").title()}
        return self.tag("VERB", given | dict(zip(("Person", "Number"), agreement.split(), strict=True)))

    def varies(self, adverb: str) -> bool:
        return super().varies(adverb) or bool(re.search(r"^le |(^|[ '])(que|jusque|de|à|tout)$", adverb))

    def phrase(self, lemmas: list[str]) -> str:
        return writing.contracted(re.sub(r" ?- ?", "-", " ".join(lemmas)))

    def function_forms(self, label: str) -> list[str]:
        forms = super().function_forms(label)
        if label.isalpha() and len(label) > 1:
            forms += [inflection.agreeing(label, agreement) for agreement in inflection.AGREEMENTS[1:]]
        if label.startswith("le "):
            forms += [article + label[2:] for article in ("la", "les", "du", "des", "au", "aux")]
        if label in ("faire", "laisser", "voir"):
            forms += inflection.conjugation(label).values()
        for ending, others in (("de", ("d'", "du", "des")), ("à", ("au", "aux")), ("que", ("qu'",))):
            forms += [label.removesuffix(ending) + other for other in others if label.endswith(ending)]
        return forms

    def typeset(self, run: str) -> str:
        return writing.typeset(run)

    def around(self, first: str, word: Inflected, second: str) -> tuple[str, str]:
        return writing.around(first, word, second)

    def neutral(self, run: str, word: Inflected) -> str:
        return writing.unelided(run, word)

    def leading_to(self, run: str, word: Inflected) -> str:
        return super().leading_to(writing.elided(run, word), word)

    def before(self, word: Inflected, following: Inflected) -> str:
        return writing.before(word, following)

    def following(self, word: Inflected, run: str) -> str:
        link = "-t-" if word.form.endswith(("a", "e", "c")) else "-"
        return super().following(word, re.sub(r"^-(?:t-)?(?=(?:ils?|elles?|on)\b)", link, run))

    def plain_words(self, text: str) -> list[str]:
        words = re.findall(r"\w+'?", re.sub(r"-t(?=-)", "", text.lower().replace("’", "'")))
        return [part for word in words for part in writing.CONTRACTIONS.get(word, word).split()]

    def function_lemma(self, word: str) -> str:
        word = re.sub("'$", "e", word)
        groups = {"le": "la les", "un": "une", "ce": "cet cette ces"} | tables()["possessors"]
        groups |= {verb: " ".join(inflection.conjugation(verb).values()) for verb in (self.be, self.have)}
        return next((lemma for lemma, forms in groups.items() if word in forms.split()), word)

    def uniform(self, text: str) -> str:
        text = re.sub("(?i)oe(?=u|il)", lambda found: "œ" if found[0][0] == "o" else "Œ", text)
        return writing.typeset(f" {text}").strip()

    def is_foreign(self, sentence: str) -> bool:
        """By its letters, or by the commonest words of other languages. A name may be spelled in any Latin letters."""
        words = re.findall(r"[^\W\d_]+", sentence)
        alien = any(re.search("[^A-Za-zÀ-ž]" if w[0].isupper() else "[^A-Za-zàâæçéèêëîïôœùûüÿ]", w) for w in words)
        return alien or not set(tables()["foreign_words"].split()).isdisjoint(words)


def french() -> French:
    rows = (line.split("\t") for line in files(__package__).joinpath("verbs.tsv").read_text("utf-8").splitlines())
    return French(**tables()["grammar"], verbs={verb: frozenset(prepositions) for verb, *prepositions in rows})
