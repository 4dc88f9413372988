"""Decides which of a thread's sentences may be repeated."""

from collections.abc import Callable, Iterable, Sequence

from engine.summary.reading import Reading
from engine.text.harm import is_harmful
from engine.text.markdown import plain_text

CrisisCheck = Callable[[Sequence[str]], Sequence[bool]]

_LONGEST_CHAT_MESSAGE = 2_000
_CHARACTERS_SCREENED = 4_000


class Guard:
    """One harmful sentence bars its whole message, because a quote links to all of it.

    A long text on its own is a document rather than a message, and is judged by the sentence.
    """

    def __init__(
        self, reading: Reading, blocked_words: tuple[str, ...], in_crisis: CrisisCheck
    ) -> None:
        self._reading = reading
        self._blocked_words = blocked_words
        self._in_crisis = in_crisis
        self._barred: dict[int, bool] = {}
        self._screened: set[int] = set()
        self._barred_passages: set[int] = set()
        first, *others = reading.messages
        self._is_document = not others and len(first.text) > _LONGEST_CHAT_MESSAGE

    @property
    def title(self) -> str:
        title = self._reading.thread.title
        return "" if self.objects_to(title) else title

    def allows(self, passage: int) -> bool:
        """Apply the word lists, and what `screen` has found so far."""
        said = self._reading.passages[passage]
        if said.has_gap:
            return False
        if (self._is_document or said.spans > 1) and self.objects_to(said.text):
            return False
        if self._is_document:
            return passage not in self._barred_passages
        return all(map(self.allows_message, said.messages))

    def allows_message(self, position: int) -> bool:
        if position not in self._barred:
            text = self._reading.messages[position].text
            # Links are only in the Markdown, and words split by markup only whole without it.
            self._barred[position] = any(map(self.objects_to, {text, plain_text(text)}))
        return not self._barred[position]

    def objects_to(self, text: str) -> bool:
        return is_harmful(text, self._blocked_words)

    def screen(self, passages: Iterable[int]) -> bool:
        """Ask the crisis model about what is about to be shown, and say if all of it may be."""
        fresh = sorted(set(passages) - self._screened)
        self._screened.update(fresh)
        asked = [(passage, text) for passage in fresh for text in self._contexts(passage)]
        texts = list(dict.fromkeys(text for _, text in asked))
        flagged = dict(zip(texts, self._in_crisis(texts), strict=True)) if texts else {}
        for passage, text in asked:
            if flagged[text]:
                self._barred_passages.add(passage)
                self._barred.update(dict.fromkeys(self._reading.passages[passage].messages, True))
        return not any(flagged.values())

    def _contexts(self, passage: int) -> list[str]:
        said = self._reading.passages[passage]
        if self._is_document:
            return [said.text]
        whole = " ".join(self._reading.messages[each].text for each in said.messages)
        cut = whole[:_CHARACTERS_SCREENED]
        return [whole] if cut == whole else [cut, said.text]
