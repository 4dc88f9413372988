"""Carries on through a database's bad moment."""

from collections.abc import Iterator
from contextlib import contextmanager

import structlog
from sqlalchemy.exc import SQLAlchemyError

log = structlog.get_logger()


@contextmanager
def riding_out_database_errors() -> Iterator[None]:
    """Nothing is lost by carrying on: what is owed stays in the database, and comes up again."""
    try:
        yield
    except SQLAlchemyError as error:
        log.warning("the database failed; will try again", error=type(error).__name__)
