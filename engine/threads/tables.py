"""Threads in CSV: DiscordChatExporter's, or any table with a column of text."""

import csv
import io
import re
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

from pydantic import ValidationError

from engine.errors import InputError
from engine.threads.limits import MAX_MESSAGE_CHARACTERS
from engine.threads.records import MessageRecord, in_order, validated
from engine.threads.thread import Message, Thread

TEXT_COLUMNS = ("text", "content", "body", "message", "comment")
_TIME_COLUMNS = ("time", "timestamp", "date", "created_at")
_SCORE_COLUMNS = ("score", "likes", "upvotes")
_SCORE = re.compile(r"-?[0-9]{1,15}(?:\.[0-9]{1,2})?")
_DELIMITERS = ",;\t|"
_ROWS_ABOVE_A_HEADER = 10
_REACTION_COUNT = re.compile(r"\((\d{1,9})\)")


class IgnoredColumnWarning(UserWarning):
    """The table was read without one of its columns."""


@dataclass(frozen=True)
class Header:
    delimiter: str
    row: int
    columns: list[str]


def find_header(text: str) -> Header | None:
    """Find the row that names a text column, and the delimiter that splits it best."""
    lines = islice(io.StringIO(text[:50_000], newline=None), _ROWS_ABOVE_A_HEADER)
    for row, line in enumerate(lines):
        headers = [
            Header(
                delimiter, row, list(map(_column, next(csv.reader([line], delimiter=delimiter))))
            )
            for delimiter in _DELIMITERS
        ]
        if usable := [header for header in headers if set(header.columns) & set(TEXT_COLUMNS)]:
            return max(usable, key=lambda header: len(header.columns))
    return None


def table_thread(text: str, name: str) -> Thread:
    header = find_header(text)
    if header is None:
        raise InputError(f"The table needs a column named one of: {', '.join(TEXT_COLUMNS)}.")
    rows = dict(_rows(text, header))
    for column in header.columns:
        if column in _TIME_COLUMNS:
            _drop_unless(_is_time, column, rows, "a time like 2024-02-01 18:30")
        elif column in _SCORE_COLUMNS:
            _drop_unless(_SCORE.fullmatch, column, rows, "a plain number")
    return Thread(name, "", in_order(_messages(rows, header)))


def _column(name: str) -> str:
    return "_".join(name.strip(' "').lower().replace("-", " ").split())


def _rows(text: str, header: Header) -> Iterator[tuple[int, dict[str, str]]]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_MESSAGE_CHARACTERS))
    lines = islice(io.StringIO(text, newline=None), header.row + 1, None)
    # With one column, a comma is part of the text.
    delimiter = header.delimiter if len(header.columns) > 1 else "\x1f"
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            cells = [cell.strip() for cell in cells]
            if any(cells[len(header.columns) :]):
                raise csv.Error("more cells than the header has; put the text in double quotes")
            if any(cells) and list(map(_column, cells[:2])) != header.columns[:2]:
                named = zip(header.columns, cells, strict=False)
                yield reader.line_num + header.row + 1, {key: cell for key, cell in named if cell}
    except csv.Error as error:
        raise InputError(f"Line {reader.line_num + header.row + 1}: {error}.") from None


def _drop_unless(
    is_usable: Callable[[str], object], column: str, rows: dict[int, dict[str, str]], wanted: str
) -> None:
    """01/02/2024 and 1.200 each have two readings, and a summary can do without either."""
    for line, row in rows.items():
        if column in row and not is_usable(row[column]):
            problem = f"{row[column][:40]!r} on line {line} is not {wanted}"
            remark = IgnoredColumnWarning(f"The {column} column was left out: {problem}.")
            warnings.warn(remark, stacklevel=1)
            for each in rows.values():
                each.pop(column, None)
            return


def _is_time(cell: str) -> bool:
    """A spreadsheet's day number would pass for a few seconds after 1970."""
    try:
        time = MessageRecord.model_validate({"text": "", "time": cell}).time
    except ValidationError:
        return False
    return time is not None and time.year > 1970


def _messages(rows: dict[int, dict[str, str]], header: Header) -> Iterator[Message]:
    text_column = next(column for column in TEXT_COLUMNS if column in header.columns)
    for position, (line, row) in enumerate(rows.items(), 1):
        if text_column not in row and "attachments" not in row:
            continue  # a total, a note or a deleted comment
        counts = _REACTION_COUNT.findall(row.get("reactions", ""))
        fields = {"text": row.get(text_column, ""), "reactions": [{"count": n} for n in counts]}
        yield validated(MessageRecord, row | fields, f"Line {line}").message(position)
