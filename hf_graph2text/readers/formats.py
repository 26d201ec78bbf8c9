"""The formats, and which one a file is in."""

import importlib
import re
from collections.abc import Iterator
from pathlib import Path

from .input_file import Entry, InputFile, Options

#: Each format's reader, as module and function, and its extensions. A reader is imported when it is first used.
_FORMATS = {
    "webnlg": ("webnlg.read", ".xml"),
    "json": ("json_files.read_json", ".json .srj"),
    "jsonl": ("json_files.read_lines", ".jsonl .ndjson"),
    "csv": ("tables.read", ".csv"),
    "tsv": ("tables.read", ".tsv .tab"),
    "parquet": ("typed_tables.read_parquet", ".parquet .pq"),
    "excel": ("excel.read", ".xlsx .xlsm"),
    "graphml": ("property_graphs.read_graphml", ".graphml"),
    "html": ("web_pages.read", ".html .htm"),
    "penman": ("penman_text.read", ".amr .penman .en-aligned .umr"),
    "conllu": ("conllu_text.read", ".conllu .conll"),
    "text": ("plain_text.read", ""),
    "turtle": ("rdf.read_turtle", ".ttl .turtle .n3"),
    "ntriples": ("rdf.read_lines", ".nt"),
    "nquads": ("rdf.read_lines", ".nq"),
    "trig": ("rdf.read_turtle", ".trig"),
    "rdfxml": ("rdf.read_xml", ".rdf .owl"),
    "jsonld": ("rdf.read_json_ld", ".jsonld .json-ld"),
}
FORMATS = tuple(_FORMATS)
_EXTENSIONS = {extension: name for name, (_, extensions) in _FORMATS.items() for extension in extensions.split()}
_BY_CONTENT = ".txt"
_SIGNATURES = {b"PAR1": "parquet", b"PK\x03\x04": "excel"}
# A folder of graphs often has pages and workbooks beside them, which are read only when they are named.
_NOT_IN_FOLDERS = ("html", "excel")

_TERM = r"(?:<[^\s<>]*>|_:\S+)"
_BEGINNINGS = [
    (
        "ntriples",
        rf"(?:{_TERM}[ \t]*<[^\s<>]*>[ \t]*(?:{_TERM}|\"[^\n]*\"\S*)[ \t]*{_TERM}?[ \t]*\.\s*(?:#.*\s*)*)+.*$",
    ),
    ("turtle", rf"(?i:@?(?:prefix|base))\s+\S*\s*<|{_TERM}\s*(?:<[^\s<>]*:[^\s<>]*>|a\s|\{{)"),
    ("conllu", r"\d+(?:-\d+)?(?:\t[^\t\n]*){5}\t(?:\d+|_)(?:\t[^\t\n]*){3}(?:\n|$)"),
    ("html", r"(?i)<(!doctype html|html|head|script)\b"),
    ("webnlg", r"<[?!\w]"),
    ("penman", r"\("),
    ("jsonl", r"(?:\{.*\}|\[\s*\[.*\])[ \t]*(?:\n|$)"),
    ("json", r"\{|\[\s*(?:[\[{\"\]]|$)"),
    ("tsv", r"(?:.*\n){0,3}.*\t"),
]


def extension(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def is_known(path: Path, in_folder: bool = False) -> bool:
    is_passed_over = in_folder and _EXTENSIONS.get(extension(path)) in _NOT_IN_FOLDERS
    return extension(path) in (*_EXTENSIONS, _BY_CONTENT) and not is_passed_over


def format_of(source: InputFile, path: Path | None, in_folder: bool = False) -> str | None:
    """By the extension, else by how the content begins. In a folder, a text file that looks like prose has none."""
    name = _EXTENSIONS.get(extension(path)) if path else None
    if name not in (None, "webnlg"):
        return name
    if name is None and (binary := _SIGNATURES.get(source.stream.peek(4)[:4])):
        return binary
    head = source.beginning()
    if name is None:
        content = re.sub(r"\A(?:\s*#.*)*\s*", "", head)
        name = next((name for name, pattern in _BEGINNINGS if re.match(pattern, content)), None)
        if name is None and not in_folder:
            name = "penman" if not content else "csv" if re.search(r"[,;|]", content) else None
    if name == "webnlg" and not re.search(r"(?i)<(benchmark|entries|entry)\b", head) and "rdf-syntax-ns" in head:
        return "rdfxml"
    return "graphml" if name == "webnlg" and "<graphml" in head else name


def read(name: str, source: InputFile, options: Options) -> Iterator[Entry]:
    module, function = _FORMATS[name][0].split(".")
    return getattr(importlib.import_module(f".{module}", __package__), function)(source, options)


def listing() -> str:
    uses = {name: known or "sentences to parse" for name, (_, known) in _FORMATS.items()}
    return "name one with --format: " + ", ".join(f"{name} ({use})" for name, use in uses.items())
