"""Operators' own catalogues: JSON Lines, CSV, or a file of tropes."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from engine.catalogue.built_in import built_in_catalogue
from engine.catalogue.entry import CONTENT, Entry, slug
from engine.catalogue.themes import life_themes
from engine.errors import InputError
from engine.files import json_records, read_text, table_records

MAX_ENTRIES = 250_000
SYNONYMS = {"name": "character", "movie": "film", "title": "film", "description": "text"}

Records = Iterable[tuple[str, Mapping[str, Any]]]


def read_catalogue(file: Path | None) -> list[Entry]:
    """Read a catalogue file or, without one, the built-in catalogue."""
    if file is None:
        return built_in_catalogue()
    text = read_text(file)
    is_json = text.lstrip().startswith(("{", "["))
    records = _with_tropes(json_records(text)) if is_json else _table(text)
    entries: dict[str, Entry] = {}
    try:
        for place, record in records:
            entry = _entry(place, record, len(entries) + 1)
            if entries.setdefault(entry.id, entry) != entry:
                raise InputError(f"{place} repeats the id {entry.id!r}.")
            if len(entries) > MAX_ENTRIES:
                raise InputError(f"It has more than {MAX_ENTRIES:,} characters.")
    except InputError as error:
        raise InputError(f"{file}: {error}") from error
    if not entries:
        raise InputError(f"{file} holds no characters. Each needs a `text` field or column.")
    return list(entries.values())


def _table(text: str) -> Records:
    return table_records(text, telltale={"text", "description"})


def _with_tropes(records: Records) -> Iterator[tuple[str, Mapping[str, Any]]]:
    """Unfold `{trope_url: [{story_type, text}]}`, the format of Wang, Lin and Wu 2021."""
    for place, record in records:
        if not record or not all(isinstance(value, list) for value in record.values()):
            yield place, record
            continue
        tropes_of: dict[str, list[str]] = defaultdict(list)
        for url, examples in record.items():
            trope = unquote(url.rstrip("/").rpartition("/")[2]).replace("_", " ")
            for example in examples:
                if not isinstance(example, dict) or not isinstance(example.get("text"), str):
                    raise InputError(f'An example under {url} has no "text".')
                tropes_of[example["text"]].append(trope)
        for number, (text, tropes) in enumerate(tropes_of.items(), start=1):
            yield f"Example {number}", {"text": text, "themes": tropes}


def _entry(place: str, record: Mapping[str, Any], number: int) -> Entry:
    given = {name.strip().lower(): value for name, value in record.items()}
    fields = {SYNONYMS[name]: given[name] for name in given.keys() & SYNONYMS.keys()} | given
    text = _text(fields.get("text")) if isinstance(fields.get("text"), str) else ""
    if not text:
        raise InputError(f'{place} has no "text".')
    character, film = _text(fields.get("character")), _text(fields.get("film"))
    year = _year(place, _text(fields.get("year")))
    content = tuple(word.lower() for word in _list(fields.get("content")))
    if unknown := set(content) - set(CONTENT):
        raise InputError(f"{place} has the content {min(unknown)!r}; use {', '.join(CONTENT)}.")
    themes = (t.lower() if t.lower() in life_themes() else t for t in _list(fields.get("themes")))
    return Entry(
        _text(fields.get("id")) or (slug(film, year, character) if character else str(number)),
        character or " ".join(text.split()[:6]) + "…",
        film,
        year,
        text,
        tuple(themes),
        content,
    )


def _text(value: object) -> str:
    return "" if value is None else str(value).encode(errors="ignore").decode().strip()


def _year(place: str, text: str) -> int | None:
    """A spreadsheet may have made 2015 into 2015.0, 2,015 or a date."""
    found = re.search(r"(?<!\d)([12])[,. ]?(\d{3})(?!\d)", text)
    if found is None and text.lower() not in {"", "0", "-", "n/a", "na", "nan", "null", "unknown"}:
        raise InputError(f"{place} has the year {text!r}; write it like 2015, or leave it empty.")
    return int(found[1] + found[2]) if found else None


def _list(value: object) -> list[str]:
    items = value if isinstance(value, list) else re.split(r"[;,|]", _text(value).strip("[]"))
    return [item for raw in items if (item := _text(raw).strip("\"'"))]
