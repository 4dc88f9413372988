"""The public data sets, as threads with what people wrote or labelled about them."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import cycle, islice
from pathlib import Path

from engine.text.markdown import plain_text
from engine.text.sentences import split_sentences
from engine.threads.files import read_threads
from engine.threads.thread import Message, Thread

LANGUAGES = {
    "techsum": "english",
    "divsumm": "english",
    "opinosis": "english",
    "qmsum": "english",
    "basse-es": "spanish",
    "vcsum-zh": "chinese",
}
ENGLISH_SETS = [name for name, language in LANGUAGES.items() if language == "english"]


@dataclass(frozen=True)
class Case:
    thread: Thread
    language: str
    references: list[str]
    conversations: dict[str, int]


def load(file: Path) -> list[Case]:
    threads = read_threads(file)
    records = map(json.loads, file.read_bytes().splitlines())
    language = LANGUAGES.get(file.stem, "english")
    return [
        Case(thread, language, record.get("references", []), record.get("conversations", {}))
        for thread, record in zip(threads, records, strict=True)
    ]


def sentences_of(thread: Thread) -> list[Message]:
    """Peers get our clean-up and our sentences, so that only the choosing differs."""
    return [
        replace(message, text=sentence)
        for message in thread.messages
        for sentence in split_sentences(plain_text(message.text))
    ]


def debate(data: Path, sentences: int) -> Thread:
    """Give that many distinct sentences of the Reddit debates, longest debate first."""
    cases = sorted(load(data / "chats/changemyview.jsonl"), key=lambda c: -len(c.thread.messages))
    said = (sentence for case in cases for sentence in sentences_of(case.thread))
    messages = (replace(each, id=str(n)) for n, each in enumerate(islice(said, sentences)))
    return replace(cases[0].thread, messages=tuple(messages))


def long_chat(data: Path, count: int) -> Thread:
    """Repeat the Discord days with new ids, and new words so that no round copies another."""
    days = [case.thread for case in load(data / "chats/discord-days.jsonl")]

    def messages() -> Iterator[Message]:
        for number, day in enumerate(cycle(days)):
            shift = number // len(days)
            for message in day.messages:
                words = [
                    f"{w}{'xyzqjkwvbfghm'[shift % 13]}"
                    if shift and len(w) > 3 and w.isalpha()
                    else w
                    for w in message.text.split(" ")
                ]
                yield replace(
                    message,
                    id=f"{number}-{message.id}",
                    text=" ".join(words),
                    reply_to=message.reply_to and f"{number}-{message.reply_to}",
                )

    return Thread("long", "", tuple(islice(messages(), count)))
