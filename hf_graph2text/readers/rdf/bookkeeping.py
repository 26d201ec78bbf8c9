"""Which statements are no part of a description, and why."""

import re
from collections import Counter
from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import lru_cache

from ...language.wording import split_words
from ..input_file import Options
from .naming import WIKIDATA_ID, Names
from .terms import RDF, Statements, local_name

_PREDICATES = {
    "links": r"[/#](sameAs|seeAlso|isDefinedBy|differentFrom|(exact|close)Match|wasDerivedFrom|(isP|p)rimaryTopic(Of)?"
    r"|mainEntityOfPage)$|/prop/direct/P(2888|1343)$",
    "page data": r"dbpedia\.org/\w+/wiki[A-Z]|schema\.org/(version|dateModified)$|wikiba\.se/",
    "categories": r"purl\.org/dc/terms/subject$|gold/hypernym$|/prop/direct/P(373|910)$",
    "images": r"[/#](thumbnail|thumbnailUrl|depiction|img)$|schema\.org/(image|logo)$|/prop/direct/P18$",
    "long texts": r"rdf-schema#comment$|dbpedia\.org/ontology/abstract$",
    "other names": r"skos/core#(alt|hidden)Label$",
    "vocabulary": r"rdf-schema#(domain|range|subPropertyOf)$|/2002/07/owl#",
    "statements": r"wikidata\.org/prop/(?!direct/)",
}
_PLUMBING = re.compile(r"wikidata\.org/(entity/statement|reference|value|wiki/Special:EntityData)/|wikiba\.se/")
_SUBCLASS = "http://www.w3.org/2000/01/rdf-schema#subClassOf"
_VOCABULARY_TYPES = re.compile(
    r"w3\.org/(2002/07/owl|2000/01/rdf-schema|1999/02/22-rdf-syntax-ns)#|wikiba\.se/|[/#]Thing$"
)
_MACHINE_TYPES = re.compile(r"/class/yago/|ontologydesignpatterns|umbel\.org|opengis|wgs84_pos")
# Files seldom say which class contains which, so the upper classes of the usual vocabularies are listed, widest first.
_BROAD_TYPES = [
    "Agent Eukaryote Species Entity Concept Resource Location Intangible TopicalConcept",
    "Person Place Organisation Organization Work CreativeWork Event Animal Plant Product MeanOfTransportation Device",
    "PopulatedPlace SocietalEvent ArchitecturalStructure WrittenWork MusicalWork NaturalPlace Group LocalBusiness",
    "Athlete Artist Settlement SportsEvent Broadcaster EducationalInstitution Infrastructure SportsTeam BodyOfWater",
]
_BREADTH = {name: len(_BROAD_TYPES) - level for level, names in enumerate(_BROAD_TYPES) for name in names.split()}


def is_type(predicate: str) -> bool:
    return predicate == f"{RDF}type" or predicate.endswith("wikidata.org/prop/direct/P31")


class Bookkeeping:
    def __init__(self, statements: Statements, names: Names, options: Options) -> None:
        self._about, self._names, self._options = statements.about, names, options
        self._uses = Counter(value for facts in statements.about.values() for p, value in facts if is_type(p))
        self.of_predicate = lru_cache(maxsize=4096)(self._of_predicate)
        self.is_kept = lru_cache(maxsize=4096)(self._is_kept)

    def _of_predicate(self, predicate: str) -> str | None:
        if self.matches(predicate, self._options.drop):
            return "dropped"
        return next((reason for reason, pattern in _PREDICATES.items() if re.search(pattern, predicate)), None)

    def _is_kept(self, predicate: str, reason: str) -> bool:
        keep = self._options.keep
        by_reason = {"all", reason} & {re.sub(r"[-_]", " ", pattern.lower()) for pattern in keep}
        return reason not in ("dropped", "empty") and bool(by_reason or self.matches(predicate, keep))

    def matches(self, predicate: str, patterns: Sequence[str]) -> bool:
        forms = [form.lower() for form in (predicate, local_name(predicate), self._names.predicate(predicate))]
        # The file's prefixes are not known here, so dbo:birthPlace stands for any birthPlace.
        wanted = [re.sub(r"^\w*:(?!//)", "", pattern.lower().strip("<>")) for pattern in patterns]
        return any(fnmatchcase(form, pattern) for form in forms for pattern in wanted)

    def of_subject(self, subject: str) -> str | None:
        """Wikidata's statements, references and the pages that are about an entity."""
        page = re.search(r"\.wik\w+\.org/wiki/", subject) and any(
            predicate.endswith("schema.org/about") for predicate, _ in self._about.get(subject, ())
        )
        return "statements" if page or _PLUMBING.search(subject) else None

    def lacks_label(self, *terms: object) -> bool:
        """With a labels file, the Wikidata ids that it leaves unnamed are not wanted."""
        ids = (term for term in terms if isinstance(term, str) and WIKIDATA_ID.fullmatch(term))
        return bool(self._options.labels) and any(not self._names.label(term) for term in ids)

    def most_telling(self, types: list[str]) -> str | None:
        useful = [name for name in types if not _VOCABULARY_TYPES.search(name)]
        wider: set[str] = set()
        waiting = list(useful)
        while waiting:
            parents = {str(v) for p, v in self._about.get(waiting.pop(), ()) if p == _SUBCLASS} - wider
            wider |= parents
            waiting += parents

        def vagueness(name: str) -> tuple:
            local = local_name(name)
            unreadable = self._names.is_opaque(name), bool(_MACHINE_TYPES.search(name))
            return unreadable, name in wider, _BREADTH.get(local, 0), self._uses[name], -len(split_words(local).split())

        return min(useful, key=vagueness, default=None)
