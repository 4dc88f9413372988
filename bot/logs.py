"""The running bot's log: ids, counts and places in the code, and nobody's words."""

import logging
import traceback
from collections.abc import Iterator
from typing import TextIO

import structlog
from structlog.typing import ExcInfo, Processor

_MOST_CAUSES = 8


def start_logging(level: int = logging.INFO) -> None:
    """Send the bot's lines, and its libraries' warnings, to standard error."""
    stamps: list[Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper("%Y-%m-%d %H:%M:%SZ"),
    ]
    handler = logging.StreamHandler()
    renderer = structlog.dev.ConsoleRenderer(colors=False, exception_formatter=_write_traceback)
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(processor=renderer, foreign_pre_chain=stamps)
    )
    # Below WARNING, discord.py logs whole events with their text.
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    for ours in ("bot", "engine"):
        logging.getLogger(ours).setLevel(level)
    structlog.configure(
        processors=[*stamps, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=structlog.stdlib.LoggerFactory(),
        wrapper_class=structlog.stdlib.BoundLogger,
    )


def _write_traceback(stream: TextIO, exc_info: ExcInfo) -> None:
    stream.write("\n" + "".join(_frames_and_types(exc_info[1], _MOST_CAUSES)))


def _frames_and_types(error: BaseException, depth: int) -> Iterator[str]:
    """An exception's message may repeat its input, as a KeyError's does, so it is left out."""
    for cause in getattr(error, "exceptions", None) or [error.__cause__ or error.__context__]:
        if cause and depth:
            yield from _frames_and_types(cause, depth - 1)
            yield "\nwhich led to:\n"
    yield from traceback.format_tb(error.__traceback__)
    yield type(error).__qualname__
