"""How much a summary reads. Past these, it refuses before it starts."""

from engine.errors import InputError
from engine.threads.thread import Thread

MAX_MESSAGES = 500_000
MAX_MESSAGE_CHARACTERS = 1_000_000
MAX_THREAD_CHARACTERS = 50_000_000


def check_size(thread: Thread) -> None:
    lengths = [len(message.text) for message in thread.messages]
    for what, size, limit in (
        ("messages", len(lengths), MAX_MESSAGES),
        ("characters in one message", max(lengths, default=0), MAX_MESSAGE_CHARACTERS),
        ("characters", sum(lengths), MAX_THREAD_CHARACTERS),
    ):
        if size > limit:
            raise InputError(f"The thread has {size:,} {what}; the limit is {limit:,}.")
