"""Reads the files that people bring, and says where one goes wrong."""

import csv
import io
import json
import re
import sys
from collections.abc import Container, Iterator
from contextlib import nullcontext
from itertools import islice
from pathlib import Path
from typing import Any

from engine.errors import InputError

MAX_MEGABYTES = 256
MOST_TITLE_ROWS = 20

_VALUE_START = re.compile(r"\S")


def read_text(source: str | Path) -> str:
    """Read a UTF-8 file, or standard input for `-`."""
    most = MAX_MEGABYTES * 2**20
    try:
        with nullcontext(sys.stdin.buffer) if source == "-" else Path(source).open("rb") as file:
            content = file.read(most + 1)
        if len(content) > most:
            raise InputError(f"{source} is larger than the limit of {MAX_MEGABYTES} MB.")
        return content.decode("utf-8-sig")
    except OSError as error:
        raise InputError(f"Cannot read {source}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{source} is not UTF-8 text. Save it as UTF-8 and try again.") from error


def json_values(text: str) -> Iterator[tuple[int, Any]]:
    """Yield each value of a JSON or JSON Lines text, with the line that it starts on."""
    decoder, line, counted, end = json.JSONDecoder(), 1, 0, 0
    while start := _VALUE_START.search(text, end):
        line += text.count("\n", counted, start.start())
        counted = start.start()
        try:
            value, end = decoder.raw_decode(text, counted)
        except json.JSONDecodeError as error:
            raise InputError(f"Line {error.lineno} is not valid JSON: {error.msg}.") from error
        except (RecursionError, ValueError) as error:
            raise InputError(f"Line {line} nests too deeply, or has too long a number.") from error
        yield line, value


def json_records(text: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield the objects of JSON Lines or of a JSON array, each with its place for messages."""
    for line, value in json_values(text):
        is_array = isinstance(value, list)
        for number, record in enumerate(value if is_array else [value], start=1):
            place = f"Item {number}" if is_array else f"Line {line}"
            if not isinstance(record, dict):
                raise InputError(f"{place} is not a JSON object.")
            yield place, record


def table_records(text: str, telltale: Container[str]) -> Iterator[tuple[str, dict[str, str]]]:
    """Yield the rows of a CSV under its header: the first row that names a `telltale` column.

    That row also shows the separator. Column names are given in lower case.
    """
    try:
        for separator in ",;\t|":
            reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
            for cells in islice(reader, MOST_TITLE_ROWS):
                header = [cell.strip().lower() for cell in cells]
                if len(header) > 1 and any(name in telltale for name in header):
                    yield from _rows(reader, header)
                    return
    except csv.Error as error:
        raise InputError(f"Line {reader.line_num} is not valid CSV: {error}.") from error


def _rows(reader: Any, header: list[str]) -> Iterator[tuple[str, dict[str, str]]]:
    for row in reader:
        cells = [cell.strip() for cell in row]
        if any(cells[len(header) :]):
            raise InputError(
                f"Line {reader.line_num} has more cells than the header. "
                "Put quotes around text that holds the separator."
            )
        if any(cells) and [cell.lower() for cell in cells] != header:
            yield f"Line {reader.line_num}", dict(zip(header, cells, strict=False))
