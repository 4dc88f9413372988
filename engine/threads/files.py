"""Reads threads from a file, whichever of the known forms it has."""

import re
from pathlib import Path

from engine.files import read_text
from engine.threads.json_files import json_threads
from engine.threads.limits import check_size
from engine.threads.plain import plain_thread
from engine.threads.tables import HEADER, table_thread
from engine.threads.thread import Thread

_LOOKS_LIKE_JSON = re.compile(r"\s*(?:\{|\[\s*[\[\]{])")


def read_threads(source: str | Path) -> list[Thread]:
    """Read a file, or standard input for `-`."""
    return parse_threads(read_text(source), Path("stdin" if source == "-" else source))


def parse_threads(text: str, name: Path) -> list[Thread]:
    """Return at least one thread. The name's suffix decides the form, or else the content does."""
    suffix = name.suffix.lower()
    if not text or text.isspace():
        threads = []
    elif suffix in (".json", ".jsonl", ".ndjson") or _LOOKS_LIKE_JSON.match(text):
        threads = json_threads(text, name.stem)
    elif suffix in (".csv", ".tsv") or HEADER.match(text):
        threads = [table_thread(text, name.stem)]
    else:
        threads = [plain_thread(text, name.stem)]
    for thread in threads:
        check_size(thread)
    return threads or [Thread(name.stem, "", ())]
