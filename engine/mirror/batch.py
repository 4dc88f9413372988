"""A file of stories."""

from dataclasses import dataclass

from engine.errors import InputError
from engine.files import json_records, read_text
from engine.mirror.story import MAX_CHARACTERS


@dataclass(frozen=True)
class Story:
    id: object
    """Whatever the file gave, so that answers can be joined back to it."""
    text: str


def read_batch(source: str) -> list[Story]:
    """Check the whole file first, so that a bad line doesn't leave half the answers."""
    stories = []
    for number, (place, record) in enumerate(json_records(read_text(source)), start=1):
        fields = {name.strip().lower(): value for name, value in record.items()}
        text = fields.get("text")
        if not isinstance(text, str):
            raise InputError(f'{place} has no "text". Each story is {{"id": ..., "text": "..."}}.')
        if len(text) > MAX_CHARACTERS:
            raise InputError(f"{place} has a story of more than {MAX_CHARACTERS:,} characters.")
        stories.append(Story(fields.get("id", str(number)), text))
    if not stories:
        raise InputError(f"{source} holds no stories.")
    return stories
