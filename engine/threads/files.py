"""Reads threads from a file, whichever of the known forms it has."""

import re
from pathlib import PurePath
from typing import BinaryIO

from engine.errors import InputError
from engine.threads.json_files import json_threads
from engine.threads.limits import MAX_FILE_BYTES, check_size
from engine.threads.plain import plain_thread
from engine.threads.tables import find_header, table_thread
from engine.threads.thread import Thread

_LOOKS_LIKE_JSON = re.compile(r"\s*(?:\{|\[\s*[\[\]{])")


def read_threads(file: BinaryIO, name: PurePath) -> list[Thread]:
    """Return at least one thread. The name's suffix decides the form, or else the content does."""
    text = _text_of(file)
    suffix = name.suffix.lower()
    if not text or text.isspace():
        threads = []
    elif suffix in (".json", ".jsonl", ".ndjson") or _LOOKS_LIKE_JSON.match(text):
        threads = json_threads(text, name.stem)
    elif suffix in (".csv", ".tsv") or ((header := find_header(text)) and header.row == 0):
        threads = [table_thread(text, name.stem)]
    else:
        threads = [plain_thread(text, name.stem)]
    for thread in threads:
        check_size(thread)
    return threads or [Thread(name.stem, "", ())]


def _text_of(file: BinaryIO) -> str:
    data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"The file is larger than the limit of {MAX_FILE_BYTES // 2**20} MB.")
    try:
        if b"\0" not in data:
            return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        pass
    raise InputError("The file is not UTF-8 text. Unpack it, or save it as UTF-8.")
