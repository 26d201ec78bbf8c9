"""The words for IRIs: from the user's labels, from the file's, or from the local name."""

import re
from collections.abc import Mapping
from functools import lru_cache
from urllib.parse import unquote, urlsplit

from ...language.wording import split_words
from ..input_file import Options
from .terms import BASE, Literal, Statements, is_blank, local_name

_LABELS = [
    r"rdf-schema#label$",
    r"skos/core#prefLabel$",
    rf"(schema\.org/|foaf/0\.1/|^{BASE})name$",
    r"purl\.org/dc/(terms|elements/1\.1)/title$|vcard/ns#fn$|schema\.org/headline$",
    # Users' own vocabularies often have a name or a label.
    r"[/#](name|label)$",
]
WIKIDATA_ID = re.compile(r"https?://www\.wikidata\.org/(?:entity|prop/direct|wiki)/([QPL]\d+)")
_OPAQUE = re.compile(r"[QP]\d+|\d+|[A-Za-z]+[_:-]\d{5,}|[A-Za-z]{1,2}\d{4,}|(?=.*\d)[\da-fA-F-]{16,}")
_ADDRESS_PREDICATE = re.compile(r"(?i)(page|url|website|site|link|weblog|blog|image|logo|P856)$")


@lru_cache(maxsize=4096)
def label_rank(predicate: str) -> int | None:
    """Which of the predicates that give a name this is; the lowest is preferred."""
    return next((rank for rank, pattern in enumerate(_LABELS) if re.search(pattern, predicate)), None)


def label_index(labels: Mapping[str, str]) -> dict[str, str]:
    """Labels by whole IRI, and by local name for those given as `wd:Q42`, `Q42` or a Wikidata address."""
    index: dict[str, str] = {}
    for key, label in labels.items():
        key = str(key).strip().strip("<>")
        index[key] = label = str(label).strip()
        if short := WIKIDATA_ID.fullmatch(key) or re.fullmatch(r"[\w-]*:([^/]+)", key):
            index.setdefault(short[1], label)
    return {key: label for key, label in index.items() if label}


def language_rank(literal: Literal, language: str) -> int | None:
    """0 for the language, 1 for a regional form of it, 2 for none, and None for another."""
    tag = literal.language.lower()
    if tag in ("", "mul", "und"):
        return 2
    return 0 if tag == language else 1 if tag.partition("-")[0] == language.partition("-")[0] else None


class Names:
    def __init__(self, statements: Statements, options: Options) -> None:
        self._about, self._fallbacks, self._options = statements.about, statements.fallback_labels, options
        self.label = lru_cache(maxsize=100_000)(self._label)
        self.predicate = lru_cache(maxsize=4096)(self._predicate)

    def _label(self, term: str) -> str | None:
        given = self._options.labels
        if given and not is_blank(term) and (label := given.get(term) or given.get(local_name(term))):
            return label
        facts = self._about.get(term, ())
        # Wikidata labels a property's entity, and not the predicate that states it.
        if "/prop/direct/" in term:
            facts = [*facts, *self._about.get(term.replace("/prop/direct/", "/entity/"), ())]
        ranked: dict[tuple[int, int], list[str]] = {}
        for predicate, value in facts:
            if (rank := label_rank(predicate)) is not None and isinstance(value, Literal) and value.text.strip():
                language = language_rank(value, self._options.language)
                # A name in another language is better than a number.
                if language is not None or is_blank(term) or _is_opaque(term):
                    ranked.setdefault((language is None, rank, language or 0), []).append(" ".join(value.text.split()))  # type: ignore[arg-type]
        if not ranked:
            return self._fallbacks.get(term)
        tied = ranked[min(ranked)][:500]
        if len(tied) == 1:
            return tied[0]
        # Some exports lose the language tags. The name that the other values repeat is most likely the file's own.
        values = [value.text for p, value in facts if isinstance(value, Literal) and not re.search("(?i)label$", p)]
        elsewhere = " ".join([local_name(term).replace("_", " "), *values]).casefold()
        return max(
            tied, key=lambda name: (len(re.findall(rf"\b{re.escape(name.casefold())}\b", elsewhere)), name[0].isupper())
        )

    def thing(self, iri: str) -> str:
        return self.label(iri) or " ".join(local_name(iri).replace("_", " ").split()) or local_name(iri)

    def _predicate(self, iri: str) -> str:
        label = self.label(iri)
        return label if label and (" " in label or "/prop/direct/" in iri) else split_words(label or local_name(iri))

    def is_opaque(self, iri: str) -> bool:
        return _is_opaque(iri) and not self.label(iri)

    def address(self, predicate: str, iri: str) -> str | None:
        """The IRI as a web address, e-mail address or telephone number, if that is what it is."""
        if self.label(iri):
            return None
        if contact := re.match(r"(?:mailto|tel):(.+)", iri):
            return unquote(contact[1])
        if not iri.startswith(("http://", "https://", "ftp://")) or iri.startswith(BASE) or WIKIDATA_ID.fullmatch(iri):
            return None
        if _ADDRESS_PREDICATE.search(self.predicate(predicate).rpartition(" ")[2]) or predicate.endswith("homepage"):
            return iri
        if iri in self._about or "dbpedia.org/" in iri:
            return None
        try:
            parts = urlsplit(iri)
        except ValueError:
            return None
        is_page = (
            parts.query or not parts.path.strip("/") or re.search(r"\.(html?|php|aspx?|pdf|jpe?g|png)$", parts.path)
        )
        return iri if is_page and not parts.fragment else None


def _is_opaque(iri: str) -> bool:
    return not is_blank(iri) and "dbpedia.org/resource/" not in iri and bool(_OPAQUE.fullmatch(local_name(iri)))
