"""The work in progress, in SQLite: memory stays flat for any number of books, and a killed run loses one chunk."""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from ..errors import Graph2TextError

_TABLES = """
CREATE TABLE IF NOT EXISTS settings (json TEXT);
CREATE TABLE IF NOT EXISTS books (name TEXT PRIMARY KEY, is_parsed INTEGER);
-- `agreed` counts the parsers that have accepted the sentence, and `fault` is why it was left out.
CREATE TABLE IF NOT EXISTS sentences (
    id INTEGER PRIMARY KEY, book TEXT, key BLOB, text TEXT, fault TEXT,
    agreed INTEGER DEFAULT 0, sampled INTEGER DEFAULT 0
);
CREATE INDEX IF NOT EXISTS by_key ON sentences (key);
CREATE TABLE IF NOT EXISTS parses (sentence INTEGER, parser INTEGER, conllu TEXT, PRIMARY KEY (sentence, parser));
"""
_CHUNK = 256


def open_store(path: Path, settings: Mapping[str, Any]) -> sqlite3.Connection:
    """The store is locked until it is closed."""
    store = sqlite3.connect(path, timeout=0)
    try:
        store.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT;" + _TABLES)
        with store:
            store.execute(
                "INSERT INTO settings SELECT ? WHERE NOT EXISTS (SELECT * FROM settings)", [json.dumps(settings)]
            )
        if json.loads(store.execute("SELECT json FROM settings").fetchone()[0]) != settings:
            raise Graph2TextError(f"{path.parent} holds a corpus of other files or settings; choose another --output")
    except sqlite3.DatabaseError as error:
        store.close()
        raise Graph2TextError(f"{path}: {error}; is another build-corpus writing there?") from None
    except Graph2TextError:
        store.close()
        raise
    return store


def chunks(store: sqlite3.Connection, condition: str, *values: Any) -> Iterator[list[tuple[int, str]]]:
    """The ids and texts of the sentences that meet the condition. They may be changed between chunks."""
    query = f"SELECT id, text FROM sentences WHERE ({condition}) AND id > ? ORDER BY id LIMIT {_CHUNK}"
    last = 0
    while chunk := store.execute(query, (*values, last)).fetchall():
        yield chunk
        last = chunk[-1][0]


def count(store: sqlite3.Connection, condition: str, *values: Any) -> int:
    return int(store.execute(f"SELECT count(*) FROM sentences WHERE {condition}", values).fetchone()[0])
