"""Plain text as a thread: a chat log, or else one message for each paragraph or line."""

import re
import textwrap

from engine.text.sentences import unwrapped_lines
from engine.threads.thread import Message, Thread

_SPEAKER = re.compile(
    r"^(?:\[[\d:/., TAPM-]{4,30}\] ?|\d\d:\d\d(?::\d\d)? )?"
    r"(?:<[@+ ]?(?P<nick>[^\s<>]{1,40})>|(?P<name>[^\s:]{1,32}(?: [^\s:]{1,32}){0,2}):)[^\S\n]",
    re.MULTILINE,
)


def plain_thread(text: str, name: str) -> Thread:
    lines = [line.rstrip() for line in text.splitlines()]
    text = "\n".join(lines).strip("\n")
    speakers = list(_SPEAKER.finditer(text))
    if len(speakers) > sum(map(bool, lines)) / 2:
        ends = [speaker.start() for speaker in speakers[1:]] + [len(text)]
        preamble = text[: speakers[0].start()].strip()
        said = [("", preamble)] * bool(preamble) + [
            (speaker["nick"] or speaker["name"], text[speaker.end() : end].strip())
            for speaker, end in zip(speakers, ends, strict=True)
        ]
    else:
        parts = re.split(r"\n{2,}", text) if "\n\n" in text else unwrapped_lines(text)
        said = [("", textwrap.dedent(part).lstrip()) for part in parts]
    messages = (Message(str(number), *parts) for number, parts in enumerate(said, 1))
    return Thread(name, "", tuple(messages))
