"""Names a topic with a few words from its quotes, which are already known to be safe."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from engine.summary.arrays import Flags, Floats
from engine.summary.phrases import LONGEST, Phrase, phrases_in
from engine.summary.reading import Reading
from engine.text.words import UNSPACED_CHARACTER, english, words

_SAMPLED_SENTENCES = 100
_UNLIKE_A_NOUN = ("ed", "ly", "able", "ful", "ous", "est", "ier", "ize", "'s")


class Labeller:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._present = reading.terms.counts.sign()
        self._uses = reading.voice @ self._present

    def label(self, members: Flags, quoted: Sequence[int]) -> str:
        """Take the phrase that is most this topic's own, and a second if that is one word."""
        reading = self._reading
        positions = np.flatnonzero(members & (reading.voice > 0))
        sample = np.union1d(positions[:: len(positions) // _SAMPLED_SENTENCES + 1], quoted)
        usage = _Usage(reading.texts(sample), self._keyness(members))
        quotes = reading.texts(np.array(quoted))
        scores = {
            phrase: usage.score(phrase)
            for quote in quotes
            for phrase in phrases_in(quote, reading.terms)
        }
        if not scores:
            return _capitalised(" ".join(quotes[0].split()[:4])[:LONGEST]) + "…"
        best, *others = sorted(scores, key=scores.__getitem__, reverse=True)
        second = next((each for each in others if set(best.columns).isdisjoint(each.columns)), None)
        if len(best.columns) == 1 and second and scores[second] > 0.4 * scores[best]:
            return _capitalised(f"{best.text}, {second.text}")
        return _capitalised(best.text)

    def _keyness(self, members: Flags) -> Floats:
        """Frequent in the topic, and more so than in the rest of the thread."""
        voice = self._reading.voice
        inside = (voice * members) @ self._present
        expected = (self._uses - inside + 1) * (voice @ members + 1) / (voice @ ~members + 20)
        surprise = np.log1p(inside / np.maximum(expected, inside / 6 + 0.3))
        keyness: Floats = np.maximum(inside - 0.6, 0.01) ** 0.7 * surprise
        return keyness


class _Usage:
    """How a topic's sentences use their words."""

    def __init__(self, texts: list[str], keyness: Floats) -> None:
        self._text = "\n".join(texts)
        self._keyness = keyness
        self._pairs = Counter(pair for text in texts for pair in pairwise(words(text)))
        self._as_noun: Counter[str] = Counter()
        for (before, word), uses in self._pairs.items():
            votes = (before in english("before_a_noun")) - (before in english("before_a_verb"))
            self._as_noun[word] += uses * votes

    def score(self, phrase: Phrase) -> float:
        weights = self._keyness[list(phrase.columns)]
        if UNSPACED_CHARACTER.match(phrase.text):
            # With no spaces to go by, a word is a string that recurs whole.
            repeats = self._text.count(phrase.text) - 0.8
            return float(weights.min() * repeats**0.5 * len(phrase.text) ** 1.5)
        said = words(phrase.text)
        bond = min((self._pairs[pair] for pair in pairwise(said)), default=0)
        total = weights.sum() * 1.4 if bond > 1 else 0.6 * weights.max() + 0.5 * weights.sum()
        worth = total * (0.7 if bond == 1 and len(said) == 3 else 1)
        return float(worth * self._nouniness(said[-1]) ** 0.5 * self._nouniness(said[0]) ** 0.5)

    def _nouniness(self, word: str) -> float:
        """Guess from the words before it, and its ending, whether an English word names a thing."""
        by_context = (0.4, 0.8, 1)[int(np.sign(self._as_noun[word])) + 1]
        by_ending = 0.35 if word.endswith(_UNLIKE_A_NOUN) else 0.6 if word.endswith("ing") else 1
        return by_context * by_ending


def _capitalised(text: str) -> str:
    """Leave "iPhone" and "llama.cpp" as they are."""
    first = text.split()[0].rstrip(",").replace("-", "")
    return text[0].upper() + text[1:] if first.isalpha() and first.islower() else text
