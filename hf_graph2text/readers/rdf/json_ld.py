"""Make a JSON-LD document stand alone. rdflib would fetch every context that is named by an address."""

import re
from typing import Any

from ...graphs.limits import MAX_NESTING
from ..input_file import InputFile
from .terms import BASE

_SCHEMA_ORG = re.compile(r"https?://(www\.)?schema\.org(/(docs/jsonldcontext\.json(ld)?)?)?")
_SCHEMA_CONTEXT = {"@vocab": "http://schema.org/", "schema": "http://schema.org/", "id": "@id", "type": "@type"}
# Without a vocabulary, a key that the context does not define would be dropped silently.
_FALLBACK = {"@vocab": BASE}


def self_contained(document: Any, source: InputFile) -> Any:
    def context(value: Any, depth: int) -> list[Any]:
        if depth > MAX_NESTING:
            raise source.error(f"the JSON is nested deeper than the limit of {MAX_NESTING}")
        if isinstance(value, list):
            return [part for item in value for part in context(item, depth + 1)]
        if isinstance(value, str):
            if not _SCHEMA_ORG.fullmatch(value.strip()):
                raise source.error(f"the remote context {value[:200]} is not fetched; write its content into the file")
            return [_SCHEMA_CONTEXT]
        if isinstance(value, dict):
            imported = context(value["@import"], depth + 1) if "@import" in value else []
            return [*imported, walk({key: item for key, item in value.items() if key != "@import"}, depth)]
        return [value, _FALLBACK]

    def walk(value: Any, depth: int) -> Any:
        if depth > MAX_NESTING:
            raise source.error(f"the JSON is nested deeper than the limit of {MAX_NESTING}")
        if isinstance(value, list):
            return [walk(item, depth + 1) for item in value]
        if not isinstance(value, dict):
            return value
        walked: dict[str, Any] = {}
        for key, item in value.items():
            if key in ("@context", "@import"):
                walked["@context"] = context(item, depth + 1)
            elif key == "@version":
                walked[key] = 1.1
            elif key in ("@id", "@type") and isinstance(item, str):
                # rdflib drops a node whose IRI holds a space.
                walked[key] = item.replace(" ", "%20")
            else:
                walked[key] = walk(item, depth + 1)
        return walked

    def nodes(value: Any) -> list[Any]:
        return [node for item in value for node in nodes(item)] if isinstance(value, list) else [value]

    top = []
    for node in nodes(walk(document, 0)):
        # An object that only wraps a graph is the default graph at the top, and would be a named one here.
        if isinstance(node, dict) and "@graph" in node and node.keys() <= {"@context", "@graph"}:
            for inner in nodes(node["@graph"]):
                if isinstance(inner, dict):
                    top.append({**inner, "@context": node.get("@context", []) + inner.get("@context", [])})
        else:
            top.append(node)
    for node in top:
        # To rdflib an empty context undoes the ones above it.
        if isinstance(node, dict) and not node.get("@context", True):
            del node["@context"]
    return {"@context": _FALLBACK, "@graph": top}
