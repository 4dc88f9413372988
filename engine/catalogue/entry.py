"""One character."""

import re
import unicodedata
from dataclasses import dataclass

CONTENT = ("perpetrator", "romance", "suicide")


@dataclass(frozen=True)
class Entry:
    id: str
    character: str
    film: str
    year: int | None
    text: str
    themes: tuple[str, ...] = ()
    """The central one first."""
    content: tuple[str, ...] = ()
    """What some stories must be spared, out of `CONTENT`."""


def slug(*parts: object) -> str:
    """Spell a name without case, accents or punctuation, for ids and for look-up."""
    decomposed = unicodedata.normalize("NFKD", " ".join(str(part) for part in parts if part))
    bare = re.sub("['’\u0300-\u036f]", "", decomposed).casefold()
    return "-".join(re.findall(r"\w+", bare))
