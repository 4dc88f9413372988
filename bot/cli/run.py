"""`threadmirror run`."""

import signal
import sys
from collections.abc import Callable, Coroutine
from contextlib import suppress

from engine.errors import ThreadmirrorError


def run() -> None:
    """Start the bot on each platform that has credentials."""
    import structlog

    from bot.cli.platforms import serve_all, services_for
    from bot.cli.setup import load_settings, open_engine
    from bot.logs import start_logging
    from bot.store.database import open_database
    from bot.usecases.inference import Inference

    settings = load_settings()
    services = services_for(settings)
    _on_stop_signal(sys.exit)
    start_logging()
    log = structlog.get_logger()
    with open_database(settings.database_url.get_secret_value()) as database:
        engine = open_engine(settings)
        engine.warm_up()
        try:
            _until_told_to_stop(serve_all(services, settings, Inference(engine), database))
        except ThreadmirrorError:
            raise
        except Exception:
            # Python's own traceback would print the message, which may hold someone's words.
            log.exception("crashed")
            raise SystemExit(1) from None
    log.info("stopped")


def _until_told_to_stop(service: Coroutine[None, None, None]) -> None:
    import asyncio

    with asyncio.Runner() as runner, suppress(asyncio.CancelledError):
        loop = runner.get_loop()
        task = loop.create_task(service)
        _on_stop_signal(lambda: loop.call_soon_threadsafe(task.cancel))
        try:
            loop.run_until_complete(task)
        finally:
            _on_stop_signal(sys.exit)


def _on_stop_signal(action: Callable[[], object]) -> None:
    """The event loop's own `add_signal_handler` doesn't exist on Windows."""
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: action())
