"""Sees through the ways people spell a word so that a filter will miss it."""

import re
import unicodedata
from functools import cache, lru_cache

from engine.text.sentences import UNSPACED

_IN_A_WORD = rf"[^\W_{UNSPACED}]"
_INVISIBLE = frozenset({"Cf", "Cs", "Mn", "Me"})
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0\u2800"
_NAMED_AFTER_A_LETTER = re.compile(r"(?:LATIN|REGIONAL INDICATOR)\b.* ([A-Z])(?: WITH .*)?$")
_SPELLED_OUT = re.compile(r"(?<![\w'’])\w(?:[\W_]{1,3}\w(?![^\W_])){2,}")
_SEPARATOR = re.compile(r"[\W_]")
_MARK_INSIDE_A_WORD = re.compile(r"(?<=[^\W_])(?:[^\w\s'’@$!]|_){1,3}(?=[^\W_])")
_STRETCHED = re.compile(r"(.)\1{2,}")
_STAND_INS = {"a": "4@", "b": "8", "e": "3", "g": "96", "i": "1!l", "l": "1", "o": "0", "s": "5$"}


def unmasked(text: str) -> str:
    """Return the text in plain letters: no accents, invisible characters or look-alikes."""
    return text if text.isascii() else "".join(map(_plain_character, text))


def readings(text: str) -> str:
    """Return each way to read the text, in lower case, one per line, for `any_word` to search."""
    # Greek nu passes for N in upper case but for v in lower, so case is folded before and after.
    letters = dict.fromkeys([unmasked(text).lower(), unmasked(text.lower()).lower()])
    forms = dict.fromkeys(
        _STRETCHED.sub(run, " ".join(form.split()))
        for plain in letters
        for form in (plain, _MARK_INSIDE_A_WORD.sub("", _SPELLED_OUT.sub(_closed_up, plain)))
        for run in (r"\1\1", r"\1")
    )
    return "\n".join(forms)


@lru_cache(maxsize=64)
def any_word(listed: tuple[str, ...]) -> re.Pattern[str]:
    """Match any of these words or phrases in `readings`. `*` at an end matches any letters."""
    at_a_word_start, anywhere = ["(?!)"], []
    for word in map(str.strip, listed):
        if letters := _STRETCHED.sub(r"\1\1", unmasked(word.lower()).lower()).strip("* "):
            is_closed = not word.endswith("*") and re.match(_IN_A_WORD, letters[-1])
            pattern = _spellings(letters) + (f"(?:e?s)?(?!{_IN_A_WORD})" if is_closed else "")
            if not word.startswith("*") and re.match(_IN_A_WORD, letters[0]):
                at_a_word_start.append(pattern)
            else:
                anywhere.append(pattern)
    return re.compile("|".join([f"(?<!{_IN_A_WORD})(?:{'|'.join(at_a_word_start)})", *anywhere]))


def _spellings(letters: str) -> str:
    # Doubling a letter turns too many short words into innocent ones.
    may_double = len(letters) > 4
    return "".join(
        r"[\W_]{0,3}"
        if letter == " "
        else f"[{re.escape(letter + _STAND_INS.get(letter, ''))}]"
        + (f"{re.escape(letter)}?" if may_double else "")
        for letter in letters
    )


def _closed_up(match: re.Match[str]) -> str:
    letters = _SEPARATOR.sub("", match[0])
    # In "a s l u r" the first letter is a word of its own.
    return f"{letters} {letters[1:]}"


@cache
def _plain_character(character: str) -> str:
    return "".join(
        _look_alike(part)
        for part in unicodedata.normalize("NFKD", character)
        if unicodedata.category(part) not in _INVISIBLE and part not in _BLANK_LETTERS
    )


def _look_alike(character: str) -> str:
    if character.isascii():
        return character
    if character.isdecimal():
        return str(int(character))
    from confusable_homoglyphs.confusables import confusables_data

    twins = [twin["c"] for twin in confusables_data.get(character, ()) if len(twin["c"]) == 1]
    for twin in (character, *twins):
        if twin.isascii():
            return str(twin)
        if named := _NAMED_AFTER_A_LETTER.search(unicodedata.name(twin, "")):
            return named[1].lower()
    return character
