"""How French words meet in writing: elision, contraction, and the spaces around punctuation."""

import re

from ..syntax.grammar import Inflected
from .tables import tables

CONTRACTIONS = {"du": "de le", "des": "de les", "au": "à le", "aux": "à les"}
_CONTRACTED = {words: contraction for contraction, words in CONTRACTIONS.items()}
_FEMININE = {"le": "la", "un": "une", "ce": "cette", "mon": "ma", "ton": "ta", "son": "sa", "du": "de la", "au": "à la"}
_MASCULINE = {feminine: masculine for masculine, feminine in _FEMININE.items()}
_ELIDED = {word: word[:-1] + "'" for word in ("le", "la", "de", "je", "me", "te", "se", "ne", "que", "jusque")}
_ELIDED |= {"lorsque": "lorsqu'", "du": "de l'", "au": "à l'", "ma": "mon", "ta": "ton", "sa": "son"}
_BEFORE_A_VOWEL = {"beau": "bel", "nouveau": "nouvel", "vieux": "vieil", "fou": "fol", "mou": "mol"}
_ELIDABLE = re.compile(r"(?<![\w'-])(le|la|de|je|me|te|se|ne|que|jusque|lorsque) (?=([a-zàéèêî]+))")
_LAST_DETERMINER = re.compile(r"(?<![\w-])(le|[lcdmts]es|cet?|cette|[mts]on|[lmts]a|[nv]o(?:tre|s)|leurs?|du|aux?)\s*$")
# After a hyphen a pronoun is stressed, and keeps its vowel: "donne-le à Anne".
_LAST_WORD = re.compile(r"(?<![\w-])((?:de |à )?l(?:a|e|es|')|\w+'?)\s*$", re.IGNORECASE)


def begins_with_vowel(word: Inflected) -> bool:
    form = word.form.lower()
    if re.fullmatch(r"I[IVX]*(?:e|er|re|ème)|I[IVX]+", word.form):
        return False
    if word.pos == "PROPN" and form.startswith("h"):
        return bool(re.match(tables()["mute_names"], form))
    return bool(re.match("[aeiouyhàâäéèêëîïôöùûüœæ]", form)) and not re.match(tables()["aspirated"], form)


def unelided(run: str, word: Inflected) -> str:
    """
    >>> unelided("de l'", Inflected("arbre", "NOUN", "Masc")), unelided("et mon ", Inflected("île", "NOUN", "Fem"))
    ('du ', 'et ma ')
    """
    if not (last := _LAST_WORD.search(run)):
        return run
    given = last[1].lower()
    full = "ce" if given == "cet" else re.sub("'$", "e", given)
    # Before a verb, "le" and "les" are pronouns, which do not contract.
    if word.pos != "VERB":
        full = _CONTRACTED.get(full, full)
    guessed = given.endswith("l'") or given in ("mon", "ton", "son")
    if word.gender == "Fem" and word.pos != "VERB" and (guessed or word.pos == "NOUN"):
        full = _FEMININE.get(full, full)
    elif word.gender == "Masc" and word.pos == "NOUN":
        full = _MASCULINE.get(full, full)
    return f"{run[: last.start()]}{full} "


def elided(run: str, word: Inflected) -> str:
    """
    >>> [elided("du ", Inflected(noun, "NOUN")) + noun for noun in ("homme", "héros")]
    ["de l'homme", 'du héros']
    """
    if not (last := _LAST_WORD.search(run)) or not begins_with_vowel(word):
        return run
    *before, full = last[1].split()
    short = _ELIDED.get(full, full) if full != "ce" else "c'" if word.pos == "VERB" else "cet"
    return run[: last.start()] + " ".join([*before, short]) + " " * (not short.endswith("'"))


def before(word: Inflected, following: Inflected) -> str:
    """An adjective's form directly before another word: "un bel arbre"."""
    liaison = word.pos == "ADJ" and following.pos in ("NOUN", "PROPN") and begins_with_vowel(following)
    return _BEFORE_A_VOWEL.get(word.form, word.form) if liaison and word.number != "Plur" else word.form


def around(first: str, word: Inflected, second: str) -> tuple[str, str]:
    """
    >>> around("près des ", Inflected("tous", "ADJ"), " ")
    ('près de ', ' les ')
    """
    fronted = word.pos == "ADJ" and word.form in ("tout", "toute", "tous", "toutes") and not second.strip()
    if not (fronted and (last := _LAST_DETERMINER.search(first))):
        return first, second
    *preposition, determiner = CONTRACTIONS.get(last[1], last[1]).split()
    return first[: last.start()] + "".join(f"{word} " for word in preposition), f" {determiner} "


def contracted(words: str) -> str:
    """
    >>> contracted("jusque à le bout de"), contracted("de abord")
    ("jusqu'au bout de", "d'abord")
    """
    words = re.sub(r"(?<![\w-])(de|le|que|jusque) (?=[aeiouyàéèê])", lambda found: _ELIDED[found[1]], words)
    return re.sub(r"\b(?:de|à) les?\b(?!')", lambda found: _CONTRACTED[found[0]], words)


def _elided_within(found: re.Match[str]) -> str:
    return _ELIDED[found[1]] if begins_with_vowel(Inflected(found[2], "X")) else found[0]


def typeset(run: str) -> str:
    run = re.sub(r'(?<=[\s(\'])"(?!\s)|“', "«", run.replace("’", "'").replace("…", "..."))
    run = re.sub(r"\bsi (?=ils?\b)", "s'", _ELIDABLE.sub(_elided_within, run))
    run = re.sub(r"(?<![\w-])ce (?=(est|étai(t|ent)|en)\b)", "c'", run)
    run = re.sub(r"\s*([;:»]|[!?]+)", r" \1", re.sub('["”]', "»", run))
    return re.sub(r"\s+", " ", re.sub(r"\(\s+", "(", run).replace("«", "« "))
