"""What the commands start from: settings, the engine, and standard output."""

import json
import logging
from functools import partial
from typing import TYPE_CHECKING

from pydantic import ValidationError

from bot.settings import Settings
from engine.errors import SetupError

if TYPE_CHECKING:
    from engine.local import LocalEngine


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        # The value is left out, as it may be a secret.
        problems = (f"THREADMIRROR_{str(e['loc'][0]).upper()}: {e['msg']}" for e in error.errors())
        raise SetupError("; ".join(problems)) from None
    except UnicodeError:
        raise SetupError("The .env file is not saved as UTF-8.") from None


def open_engine(settings: Settings) -> "LocalEngine":
    """Give an engine that loads each model when it is first used."""
    from engine.catalogue.files import read_catalogue
    from engine.local import LocalEngine
    from engine.runtime.models import Models

    logging.basicConfig(format="%(message)s")  # unless `run` has set up its own logs
    logging.getLogger("engine").setLevel(logging.INFO)
    models = Models(settings.cache_dir, settings.device)
    return LocalEngine(models, partial(read_catalogue, settings.catalogue))


def print_json(record: object) -> None:
    """ASCII only, so that no control or direction character reaches a terminal."""
    print(json.dumps(record), flush=True)  # noqa: T201
