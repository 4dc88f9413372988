"""Turns messages into the sentences that could be quoted."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta

from engine.text.markdown import GAP, text_with_gaps
from engine.text.sentences import split_sentences
from engine.text.words import english, words
from engine.threads.thread import Message

_DELETED = re.compile(r"\s*\[ ?(?:deleted|removed)[\w ]{0,30}\]\s*$", re.IGNORECASE)
_BOT_NAME = re.compile(r"(?:[_ -][bB]ot|[a-z]Bot|_BOT)\d*$")
_BOT_FOOTER = re.compile(r"\bi(?: am|'m) a bot\b|\bbeep,? boop\b")
_OPENING_NAME = re.compile(r"(?:(@|/?u/)([\w.#-]{2,40})[:,]?|([\w.|^`\[\]-]{2,40}) ?([:,]?))\s+")
_HESITATION = re.compile(
    r"(?:(?:um+|uh+|erm?|mm+|hmm+|okay|ok|so|and|lol|well(?= ?,)|alright)\b ?[,.]? +)+",
    re.IGNORECASE,
)
_CLOSING_NAMES = re.compile(r"(?: @[\w.]{2,32}){1,5}$")
_HIDING = re.compile(r"\|\||(?:>|&gt;)!|\]\([/#]s")
_STRAY = f"{GAP} \n"
_FINISHED = re.compile(r"[.!?…:。！？)]$")
_HANGS = re.compile(
    r"(?:,|\b(?:a|an|the|my|and|but|or|if|when|because|to|of|for|with|is|are|was))$"
)
_CARRIES_ON = re.compile(
    r"(?:and|but|or|when(?:ever)?|because|if|unless|until|which|with(?:out)?|after|since|to|in|on"
    r"|for|from|at|by)\b"
)
_SAME_BREATH = timedelta(seconds=90)
_FRAGMENT_WORDS = 5
_LONGEST_JOIN = 200


@dataclass(frozen=True, slots=True)
class Passage:
    text: str
    message: int
    """Its message's position in the thread."""
    place: int = 0
    """Its position among that message's sentences."""
    spans: int = 1
    """How many consecutive messages it was typed across."""
    has_gap: bool = False
    """Words were taken out, so it is no longer what the author wrote, and is never quoted."""

    @property
    def messages(self) -> range:
        return range(self.message, self.message + self.spans)


def is_from_a_bot(message: Message) -> bool:
    if message.is_bot or message.author == "AutoModerator":
        return True
    ending = message.text[-400:].lower()
    if ("bot" in ending or "boop" in ending) and _BOT_FOOTER.search(ending):
        return True
    return "bot" in message.author.lower() and bool(_BOT_NAME.search(message.author))


def passages_of(messages: Sequence[Message], unquotable: frozenset[str]) -> list[Passage]:
    """Return people's own sentences in order, with fragments of one sentence joined."""
    names = {message.author.lower() for message in messages}
    passages: list[Passage] = []
    for position, message in enumerate(messages):
        if message.id in unquotable or _DELETED.match(message.text) or is_from_a_bot(message):
            continue
        own = list(_sentences(message, position, names))
        if len(own) == 1 and passages and _continues(passages[-1], own[0], messages):
            last = passages.pop()
            text = f"{last.text} {own[0].text}"
            own = [Passage(text, last.message, last.place, last.spans + 1)]
        passages.extend(own)
    return passages


def _sentences(message: Message, position: int, names: set[str]) -> Iterator[Passage]:
    text = text_with_gaps(message.text)
    # A link or a mention at a sentence's edge can go, but a spoiler there may be its "not".
    hides_words = GAP in text and bool(_HIDING.search(message.text))
    text = _without_addressee(text if hides_words else text.lstrip(_STRAY), names)
    for place, sentence in enumerate(split_sentences(text)):
        if hesitation := _HESITATION.match(sentence):
            sentence = sentence[hesitation.end() :]
        if "@" in sentence:
            sentence = _CLOSING_NAMES.sub("", sentence)
        if said := " ".join(sentence.replace(GAP, " ").split()):
            has_gap = GAP in sentence and (hides_words or not _survives_its_gaps(sentence))
            yield Passage(said, position, place, has_gap=has_gap)


def _survives_its_gaps(sentence: str) -> bool:
    """A sentence that leads up to a link makes as little sense as one with a hole in it."""
    inner = sentence.strip(_STRAY)
    hangs = inner.endswith(":") or english("grammar").intersection(words(inner[-20:])[-1:])
    return GAP not in inner and not (sentence.endswith(GAP) and hangs)


def _without_addressee(text: str, names: set[str]) -> str:
    while name := _OPENING_NAME.match(text):
        is_a_name = name[1] or (name[3].lower() in names and (name[4] or not name[3].isalpha()))
        if not is_a_name:
            break
        text = text[name.end() :]
    return text


def _continues(last: Passage, following: Passage, messages: Sequence[Message]) -> bool:
    before, after = messages[following.message - 1], messages[following.message]
    if (
        last.messages.stop != following.message
        or not after.person
        or before.person != after.person
        or after.reply_to not in (None, before.id)
        or (before.time and after.time and after.time - before.time > _SAME_BREATH)
        or last.has_gap
        or following.has_gap
        or _FINISHED.search(last.text[-1:])
        or len(last.text) + len(following.text) > _LONGEST_JOIN
        # With nothing trimmed at the seam, the join is exactly what was typed.
        or not before.text.rstrip().endswith(last.text[-10:])
        or not after.text.startswith(following.text[:10])
    ):
        return False
    if _HANGS.search(last.text[-10:]) or _CARRIES_ON.match(following.text):
        return True
    parts = words(before.text), words(after.text)
    return following.text[0].islower() and all(
        len(part) <= _FRAGMENT_WORDS and not english("filler").issuperset(part[:1])
        for part in parts
    )
