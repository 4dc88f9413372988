"""Opens SQLite or PostgreSQL, and brings it up to date."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa
from alembic.util import CommandError
from filelock import FileLock

from engine.errors import SetupError
from migrations.upgrade import upgrade

_MIGRATION_LOCK = int.from_bytes(b"thmirror")
_EXPECTED = "THREADMIRROR_DATABASE_URL must be sqlite:///FILE or postgresql://USER@HOST/NAME."


@contextmanager
def open_database(url: str) -> Iterator[sa.Engine]:
    """Yield a migrated database. Several processes may open the same one at once."""
    database = _create(url)
    try:
        _migrate(database)
        yield database
    finally:
        database.dispose()


def _create(text: str) -> sa.Engine:
    try:
        url = sa.make_url(text)
    except (sa.exc.ArgumentError, ValueError):
        raise SetupError(_EXPECTED) from None
    if url.get_backend_name() in {"postgres", "postgresql"}:
        url = url.set(drivername="postgresql+psycopg")
        return sa.create_engine(
            url, hide_parameters=True, pool_pre_ping=True, connect_args={"connect_timeout": 10}
        )
    if url.get_backend_name() != "sqlite" or url.database in {None, "", ":memory:"}:
        raise SetupError(_EXPECTED)
    url = url.set(drivername="sqlite")
    database = sa.create_engine(url, hide_parameters=True, connect_args={"timeout": 30})
    sa.event.listen(database, "connect", _enforce_foreign_keys)
    return database


def _enforce_foreign_keys(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")


def _migrate(database: sa.Engine) -> None:
    exclusive = _exclusive_sqlite if database.name == "sqlite" else _exclusive_postgres
    where = database.url.set(query={}).render_as_string(hide_password=True)
    try:
        with exclusive(database) as connection:
            upgrade(connection)
    except (sa.exc.DBAPIError, OSError) as error:
        cause = str(getattr(error, "orig", error)).splitlines()[0]
        raise SetupError(f"Can't open the database {where}: {cause}") from None
    except CommandError:
        raise SetupError(f"A newer threadmirror wrote {where}. Upgrade this one.") from None


@contextmanager
def _exclusive_sqlite(database: sa.Engine) -> Iterator[sa.Connection]:
    file = Path(str(database.url.database))
    file.parent.mkdir(parents=True, exist_ok=True)
    file.touch(mode=0o600)
    # Switching to WAL doesn't wait for other connections, so SQLite's own lock isn't enough.
    with FileLock(f"{file}.lock"), database.begin() as connection:
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        # The driver opens no transaction for DDL, and a kill would leave half a schema.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        yield connection


@contextmanager
def _exclusive_postgres(database: sa.Engine) -> Iterator[sa.Connection]:
    with database.begin() as connection:
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        yield connection
