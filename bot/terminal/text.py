"""Makes other people's text harmless in a terminal."""

import unicodedata

# Emoji sequences and Persian and Indic spelling need the two joiners.
_JOINERS = "\u200c\u200d"
_UNPRINTABLE = frozenset({"Cc", "Cf", "Cs"})


def printable(text: str) -> str:
    """Return the text on one line, without escape codes or direction overrides.

    Print it as `rich.text.Text`, which reads no markup.
    """
    return "".join(
        character
        for character in " ".join(text.split())
        if character in _JOINERS or unicodedata.category(character) not in _UNPRINTABLE
    )
