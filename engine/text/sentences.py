"""Splits text into sentences, however it was typed."""

import re
from collections.abc import Iterator
from itertools import pairwise

import sentencex

UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
"""Ranges of the scripts written without spaces: Thai, Lao, Burmese, Khmer, kana and Han."""

_LONGEST = 360
_LONGEST_UNSPACED = 120
_WRAP_WIDTHS = range(20, 133)
_UNSPACED = re.compile(f"[{UNSPACED}\u3000-\u303f\uff00-\uffef]")
_PARAGRAPH_BREAK = re.compile(r"\n\s*\n")
_ENDS_SENTENCE = re.compile(r"[.!?…。！？؟।][\"'”“’»«」)]*$")
_BULLET = re.compile(r"[-*•]\s|\d+[.)]\s")
_SHORT_WORD_AND_DOT = re.compile(r"(?<!\w)(?:[^\W\d]{1,4}|\d{1,2})\.$")
# The best place to cut an overlong run comes first.
_CUTS = (
    re.compile(r"[.!?;]\s+|[。！？；]"),
    re.compile(r",\s+(?=(?:but|so|and|because|which)\b)|\s[-–—]\s|:\s"),
    re.compile(r",\s+|[，、]"),
    re.compile(r"\s(?=(?:but|so|and|because|then|also|anyway)\b)"),
    re.compile(r"\s"),
)
# Each language has its own abbreviations; a few common words are enough to choose the rules.
_LANGUAGE_HINTS = {
    "de": frozenset({"der", "das", "und", "ist", "nicht", "ich", "ein", "eine", "wir", "bzw."}),
    "es": frozenset({"el", "los", "las", "y", "es", "por", "una", "del", "pero"}),
    "fr": frozenset({"le", "les", "est", "et", "une", "je", "pas", "des", "pour"}),
    "ru": frozenset({"и", "в", "не", "на", "что", "это"}),
    "en": frozenset({"the", "and", "is", "to", "of", "it", "i", "you", "that"}),
}


def split_sentences(text: str) -> list[str]:
    """Return the sentences in order, each on one line and short enough to quote."""
    return [
        piece
        for paragraph in _PARAGRAPH_BREAK.split(text)
        for line in unwrapped_lines(paragraph)
        for sentence in _segment(line)
        for piece in _cut_to_size(sentence.strip())
        if piece
    ]


def unwrapped_lines(paragraph: str) -> list[str]:
    """Keep the line breaks that the author typed, and undo those that an editor made."""
    lines = [" ".join(words) for line in paragraph.splitlines() if (words := line.split())]
    if len(lines) < 2:
        return lines
    width = max(map(len, lines))
    is_prose = bool(_ENDS_SENTENCE.search(lines[-1]))
    parts = [lines[0]]
    for line, following in pairwise(lines):
        if _is_wrapped(line, following, width, is_prose):
            parts.append("" if _UNSPACED.match(line[-1]) else " ")
        else:
            parts.append("\n")
        parts.append(following)
    return "".join(parts).split("\n")


def _is_wrapped(line: str, following: str, width: int, is_prose: bool) -> bool:
    if _BULLET.match(following) or line.endswith(":"):
        return False
    if line.endswith((",", "，", "、")) or (is_prose and not _starts_afresh(following)):
        return True
    is_full = len(line) + len(following.split()[0]) >= 0.85 * width
    return is_full and width in _WRAP_WIDTHS and (is_prose or (width > 55 and following.islower()))


def _starts_afresh(line: str) -> bool:
    return not (line[0].islower() or _UNSPACED.match(line))


def _segment(line: str) -> list[str]:
    sentences: list[list[str]] = []
    for piece in sentencex.segment(_language(line), line):
        if sentences and _follows_abbreviation(sentences[-1], piece):
            sentences[-1].append(piece)
        else:
            sentences.append([piece])
    return ["".join(pieces) for pieces in sentences]


def _language(line: str) -> str:
    if ". " not in line:
        return "en"
    words = set(line.lower().split())
    return max(reversed(_LANGUAGE_HINTS), key=lambda code: len(words & _LANGUAGE_HINTS[code]))


def _follows_abbreviation(sentence: list[str], piece: str) -> bool:
    """Someone who opens with a capital has not opened the next sentence without one."""
    return (
        sentence[0][:1].isupper()
        and piece[:1].islower()
        and bool(_SHORT_WORD_AND_DOT.search(sentence[-1].rstrip()[-6:]))
    )


def _cut_to_size(sentence: str) -> Iterator[str]:
    start = 0
    while len(sentence) - start > _LONGEST_UNSPACED:
        window = sentence[start : start + _LONGEST]
        longest = _LONGEST_UNSPACED if len(_UNSPACED.findall(window)) > 60 else _LONGEST
        if len(sentence) - start <= longest:
            break
        end = start + _best_cut(window[:longest])
        yield sentence[start:end].strip()
        start = end
    yield sentence[start:].strip()


def _best_cut(window: str) -> int:
    for cut in _CUTS:
        if ends := [match.end() for match in cut.finditer(window, len(window) // 4)]:
            return min(ends, key=lambda end: abs(end - len(window) * 2 // 3))
    return len(window)
