"""Threads in CSV: DiscordChatExporter's, or any table with a column of text."""

import csv
import io
import re
import warnings
from collections.abc import Callable, Iterator

from pydantic import ValidationError

from engine.errors import InputError
from engine.files import table_records
from engine.threads.records import MessageRecord, in_order, validated
from engine.threads.thread import Message, Thread

TEXT_COLUMNS = ("text", "content", "body", "message", "comment")
HEADER = re.compile(
    r'^(?:[^\r\n]{0,2000}[,;\t|])? ?"?(?:' + "|".join(TEXT_COLUMNS) + r')[ "]*(?:[,;\t|\r]|$)',
    re.IGNORECASE | re.MULTILINE,
)
_TIME_COLUMNS = ("time", "timestamp", "date", "created_at")
_SCORE_COLUMNS = ("score", "likes", "upvotes")
_SCORE = re.compile(r"-?[0-9]{1,15}(?:\.[0-9]{1,2})?")
_REACTION_COUNT = re.compile(r"\((\d{1,9})\)")


class IgnoredColumnWarning(UserWarning):
    """The table was read without one of its columns."""


def table_thread(text: str, name: str) -> Thread:
    if not HEADER.search(text[:50_000]):
        raise InputError(f"The table needs a column named one of: {', '.join(TEXT_COLUMNS)}.")
    rows = {
        place: {"_".join(column.split()): cell for column, cell in row.items() if cell}
        for place, row in list(table_records(text, TEXT_COLUMNS)) or _one_column(text)
    }
    for column in _TIME_COLUMNS:
        _drop_unless(_is_time, column, rows, "a time like 2024-02-01 18:30")
    for column in _SCORE_COLUMNS:
        _drop_unless(_SCORE.fullmatch, column, rows, "a plain number")
    return Thread(name, "", in_order(_messages(rows)))


def _one_column(text: str) -> Iterator[tuple[str, dict[str, str]]]:
    """With no other column, a comma is part of the text."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter="\x1f")
    cells = ("".join(row).strip() for row in reader)
    try:
        if any(cell.lower() in TEXT_COLUMNS for cell in cells):
            yield from ((f"Line {reader.line_num}", {"text": cell}) for cell in cells)
    except csv.Error as error:
        raise InputError(f"Line {reader.line_num} is not valid CSV: {error}.") from None


def _drop_unless(
    is_usable: Callable[[str], object], column: str, rows: dict[str, dict[str, str]], wanted: str
) -> None:
    """01/02/2024 and 1.200 each have two readings, and a summary can do without either."""
    for place, row in rows.items():
        if column in row and not is_usable(row[column]):
            problem = f"{row[column][:40]!r} on {place.lower()} is not {wanted}"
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


def _messages(rows: dict[str, dict[str, str]]) -> Iterator[Message]:
    for position, (place, row) in enumerate(rows.items(), 1):
        text = next((row[column] for column in TEXT_COLUMNS if column in row), "")
        if text or "attachments" in row:  # or else it is a total, a note or a deleted comment
            counts = _REACTION_COUNT.findall(row.get("reactions", ""))
            fields = {"text": text, "reactions": [{"count": count} for count in counts]}
            yield validated(MessageRecord, row | fields, place).message(position)
