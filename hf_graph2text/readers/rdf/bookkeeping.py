"""Which statements are no part of a description, and why."""

import re
from collections import Counter
from functools import lru_cache

from ...language.wording import split_words
from ..choosing import matches
from ..input_file import Options
from .naming import WIKIDATA_ID, Names
from .terms import RDF, Statements, local_name

_PREDICATES = {
    "links": r"[/#](sameAs|seeAlso|isDefinedBy|differentFrom|(exact|close)Match|wasDerivedFrom|(isP|p)rimaryTopic(Of)?"
    r"|mainEntityOfPage)$|/prop/direct/P(2888|1343)$",
    "page data": r"dbpedia\.org/\w+/wiki[A-Z]|schema\.org/dateModified$|wikiba\.se/",
    "categories": r"purl\.org/dc/terms/subject$|gold/hypernym$|/prop/direct/P(373|910|935|1424|5008|6104)$",
    "images": r"[/#](thumbnail|thumbnailUrl|depiction|img)$|schema\.org/(image|logo)$|/prop/direct/P18$",
    "long texts": r"rdf-schema#comment$|dbpedia\.org/ontology/abstract$",
    "other names": r"skos/core#(alt|hidden)Label$",
    "vocabulary": r"rdf-schema#(domain|range|subPropertyOf)$|/2002/07/owl#",
    "statements": r"wikidata\.org/prop/(?!direct/)",
}
_PLUMBING = re.compile(r"wikidata\.org/(entity/statement|reference|value|wiki/Special:EntityData)/|wikiba\.se/")
_IDENTIFIER = re.compile(r"\b(ID|identifier|ISNI)( \(.*\))?$")
_SUBCLASS = "http://www.w3.org/2000/01/rdf-schema#subClassOf"
_VOCABULARY_TYPES = re.compile(
    r"w3\.org/(2002/07/owl|2000/01/rdf-schema|1999/02/22-rdf-syntax-ns)#|wikiba\.se/|[/#]Thing$|skos/core#Concept$"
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
        self._reasons = statements.reasons
        self._has_claims = any(
            "/prop/" in p for s, facts in self._about.items() if WIKIDATA_ID.fullmatch(s) for p, _ in facts
        )
        self._uses = Counter(value for facts in statements.about.values() for p, value in facts if is_type(p))
        self.of_predicate = lru_cache(maxsize=4096)(self._of_predicate)
        self.is_kept = lru_cache(maxsize=4096)(self._is_kept)

    def _of_predicate(self, predicate: str) -> str | None:
        if self._options.chooser.drops(predicate, self._names.predicate(predicate)):
            return "dropped"
        usual = next((reason for reason, pattern in _PREDICATES.items() if re.search(pattern, predicate)), None)
        return usual or self._reasons.get(predicate) or self._of_wikibase_property(predicate)

    def _of_wikibase_property(self, predicate: str) -> str | None:
        if "/prop/direct/" not in predicate:
            return None
        facts = self._about.get(predicate.replace("/prop/direct/", "/entity/"), ())
        types = {local_name(str(value)) for own, value in facts if own.endswith("#propertyType")}
        if "ExternalId" in types or (not types and _IDENTIFIER.search(self._names.predicate(predicate))):
            return "identifiers"
        return "images" if "CommonsMedia" in types else None

    def _is_kept(self, predicate: str, reason: str) -> bool:
        return reason not in ("dropped", "empty") and self._options.keeps(
            reason, predicate, self._names.predicate(predicate)
        )

    def matches(self, predicate: str, pattern: str) -> bool:
        return matches(pattern, predicate) or matches(pattern, self._names.predicate(predicate))

    def of_fact(self, subject: str, predicate: str) -> str | None:
        reason = self.of_predicate(predicate)
        if predicate.endswith("schema.org/version") and WIKIDATA_ID.fullmatch(subject):
            return reason or "page data"
        # In a thesaurus, a term's other names are among the few things to say.
        is_term = reason == "other names" and predicate.endswith("altLabel") and not WIKIDATA_ID.fullmatch(subject)
        return None if is_term else reason

    def of_subject(self, subject: str) -> str | None:
        """Wikidata's statements and references, the pages about an entity, and the entities that it only mentions."""
        page = re.search(r"\.wik\w+\.org/wiki/", subject) and any(
            predicate.endswith("schema.org/about") for predicate, _ in self._about.get(subject, ())
        )
        if page or _PLUMBING.search(subject):
            return "statements"
        # An item's export has the label and the description of everything that it mentions.
        is_mentioned = self._has_claims and WIKIDATA_ID.fullmatch(subject)
        return "mentioned" if is_mentioned and not any("/prop/" in p for p, _ in self._about.get(subject, ())) else None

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
