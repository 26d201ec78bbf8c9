"""The JSON-LD in an HTML page."""

from collections.abc import Iterator
from html.parser import HTMLParser

from .input_file import Entry, InputFile, Options
from .json_files import documents_in
from .rdf import describe_json_ld


class _Scripts(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.found: list[tuple[int, list[str]]] = []
        self._is_inside = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._is_inside = tag == "script" and "application/ld+json" in (dict(attrs).get("type") or "").lower()
        self.found += [(self.getpos()[0], [])] * self._is_inside

    def handle_endtag(self, tag: str) -> None:
        self._is_inside = False

    def handle_data(self, data: str) -> None:
        if self._is_inside:
            self.found[-1][1].append(data)


def read(source: InputFile, options: Options) -> Iterator[Entry]:
    scripts = _Scripts()
    try:
        scripts.feed(source.text())
    except AssertionError as error:  # how the parser refuses a declaration
        raise source.error(f"not valid HTML: {error}", scripts.getpos()[0]) from None
    documents = [
        document
        for line, pieces in scripts.found
        for _, document in documents_in("".join(pieces), source, first_line=line)
    ]
    if not documents:
        raise source.error('the page has no <script type="application/ld+json">; microdata and RDFa are not read')
    return describe_json_ld(documents, source, options)
