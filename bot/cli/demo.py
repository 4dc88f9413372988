"""`threadmirror demo`."""

import logging
from tempfile import TemporaryDirectory

_WIDEST = 100


def demo() -> None:
    """Watch the bot answer in an invented community. Needs no credentials."""
    import asyncio

    from rich.console import Console

    from bot.cli.setup import load_settings, open_engine
    from bot.logs import start_logging
    from bot.platforms.demo.tour import tour
    from bot.store.database import open_database
    from bot.usecases.inference import Inference

    engine = open_engine(load_settings())
    engine.warm_up()
    start_logging(logging.WARNING)
    console = Console(highlight=False)
    console.width = min(console.width, _WIDEST)
    with TemporaryDirectory() as folder, open_database(f"sqlite:///{folder}/demo.db") as database:
        asyncio.run(tour(console, Inference(engine), database))
