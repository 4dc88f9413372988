"""Names a topic with a few of its own words."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from engine.summary.arrays import Flags, Floats
from engine.summary.reading import Reading
from engine.summary.terms import terms_of
from engine.text.words import UNSPACED_CHARACTER, WORD, english

_LONGEST = 40
_SAMPLED_SENTENCES = 150
_BEFORE_A_NOUN = frozenset(
    "a an the my your our their his her its any of for with on in about from using use".split()  # noqa: SIM905
)
_BEFORE_A_VERB = frozenset(
    "to i we you they it can can't will would should could don't doesn't not be is are was "  # noqa: SIM905
    "i'm it's just very so too".split()
)
_ADDRESS = re.compile(r"[@/\\]|\w\.(?:com|net|org|io|gg|xyz)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Label:
    text: str
    sources: tuple[int, ...]
    """The passages that its words come from."""


@dataclass(frozen=True)
class _Phrase:
    text: str
    terms: tuple[str, ...]
    source: int


class Labeller:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._present = reading.terms.counts.sign()
        self._uses = reading.voice @ self._present

    def label(self, members: Flags, quoted: Sequence[int], taken: set[str]) -> Label:
        """Take the phrase that is most a topic's own from its quotes, which are safe to repeat."""
        keyness = self._keyness(members)
        neighbours = self._neighbours(members, quoted)
        columns = self._reading.terms.columns
        nouniness = _nouniness(neighbours)

        def score(phrase: _Phrase) -> float:
            weights = [keyness[columns[term]] for term in phrase.terms]
            if UNSPACED_CHARACTER.match(phrase.text):
                return float(np.mean(weights) * len(weights) ** 0.6)
            bond = min((neighbours[pair] for pair in pairwise(phrase.terms)), default=0)
            together = 0.9 if bond > 1 else 0.55
            head = nouniness.get(phrase.terms[-1], 0.8) * nouniness.get(phrase.terms[0], 0.8) ** 0.5
            return float((max(weights) + together * (sum(weights) - max(weights))) * head)

        phrases = (phrase for passage in quoted for phrase in self._phrases(passage))
        ranked = sorted(phrases, key=score, reverse=True)
        ranked = [phrase for phrase in ranked if phrase.text.lower() not in taken] or ranked
        if not ranked:
            return Label(_first_words(self._reading.passages[quoted[0]].text), (quoted[0],))
        chosen = ranked[:1]
        if len(chosen[0].terms) == 1:
            others = (each for each in ranked if not _overlap(each, chosen[0], columns))
            chosen += [
                each
                for each in [next(others, None)]
                if each and score(each) > 0.4 * score(chosen[0])
            ]
        text = ", ".join(phrase.text for phrase in chosen)
        return Label(_capitalised(text), tuple(phrase.source for phrase in chosen))

    def _keyness(self, members: Flags) -> Floats:
        """Frequent in the topic, and more so than in the rest of the thread."""
        voice = self._reading.voice
        inside = (voice * members) @ self._present
        expected = (self._uses - inside + 1) * (voice @ members + 1) / (voice @ ~members + 20)
        keyness: Floats = inside**0.7 * np.log1p(inside / np.maximum(expected, inside / 6 + 0.3))
        return keyness

    def _neighbours(self, members: Flags, quoted: Sequence[int]) -> Counter[tuple[str, str]]:
        positions = np.flatnonzero(members & (self._reading.voice > 0))
        sample = {*positions[:: len(positions) // _SAMPLED_SENTENCES + 1].tolist(), *quoted}
        texts = (self._reading.passages[passage].text for passage in sample)
        return Counter(pair for text in texts for pair in pairwise(terms_of(text)))

    def _phrases(self, passage: int) -> Iterator[_Phrase]:
        text = self._reading.passages[passage].text
        for run in self._runs(text):
            is_unspaced = UNSPACED_CHARACTER.match(run[0][0])
            for length in range(2, 7) if is_unspaced else range(1, 4):
                for first, last in zip(run, run[length - 1 :], strict=False):
                    said = text[first.start() : last.end()]
                    found = terms_of(said)[length:] if is_unspaced else terms_of(said)
                    if found and len(said) <= _LONGEST and self._can_name(found):
                        yield _Phrase(said, tuple(found), passage)

    def _runs(self, text: str) -> Iterator[list[re.Match[str]]]:
        """Yield stretches of words that no punctuation or change of script interrupts."""
        run: list[re.Match[str]] = []
        for word in WORD.finditer(text):
            if run and (
                text[run[-1].end() : word.start()] not in ("", " ", "-", "_")
                or bool(UNSPACED_CHARACTER.match(word[0]))
                != bool(UNSPACED_CHARACTER.match(run[0][0]))
            ):
                yield run
                run = []
            if not _ADDRESS.search(text[max(0, word.start() - 1) : word.end() + 1]):
                run.append(word)
        if run:
            yield run

    def _can_name(self, found: list[str]) -> bool:
        terms = self._reading.terms
        if not all(
            term in terms.columns and terms.is_subject[terms.columns[term]] for term in found
        ):
            return False
        if UNSPACED_CHARACTER.match(found[0]):
            return terms.stop_words.isdisjoint((found[0][0], found[-1][-1]))
        return english("vague").isdisjoint(found) and not found[0][0].isdigit()


def _nouniness(neighbours: Counter[tuple[str, str]]) -> dict[str, float]:
    """Guess from the words before it, and its ending, whether an English word names a thing."""
    evidence: Counter[str] = Counter()
    for (before, word), uses in neighbours.items():
        evidence[word] += uses * ((before in _BEFORE_A_NOUN) - (before in _BEFORE_A_VERB))
    return {
        word: (0.8 + 0.2 * min(1, votes) if votes >= 0 else 0.45)
        * (0.55 if word.endswith(("ed", "ly", "able", "ful", "ous", "est")) else 1)
        * (0.75 if word.endswith("ing") else 1)
        for word, votes in evidence.items()
    }


def _overlap(one: _Phrase, other: _Phrase, columns: dict[str, int]) -> bool:
    return not {columns[term] for term in one.terms}.isdisjoint(map(columns.get, other.terms))


def _first_words(text: str) -> str:
    return _capitalised(" ".join(text.split()[:4])[:_LONGEST])


def _capitalised(text: str) -> str:
    """Leave "iPhone" and "llama.cpp" as they are."""
    first = text.split()[0].rstrip(",")
    return text[0].upper() + text[1:] if first.isalpha() and first.islower() else text
