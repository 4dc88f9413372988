"""What the parts of the store have in common."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

Clock = Callable[[], datetime]


def utc_now() -> datetime:
    return datetime.now(UTC)


class Part:
    """Sees one platform's rows. Calls block, and hold no transaction open between them."""

    def __init__(self, database: sa.Engine, platform: str, clock: Clock = utc_now) -> None:
        self._database = database
        self._platform = platform
        self._now = clock

    def _own(self, table: sa.Table) -> sa.ColumnElement[bool]:
        return table.c.platform == self._platform

    def _rows(self, query: sa.Executable) -> Sequence[sa.RowMapping]:
        with self._database.connect() as connection:
            return connection.execute(query).mappings().all()

    def _first(self, query: sa.Executable) -> sa.RowMapping | None:
        return next(iter(self._rows(query)), None)

    def _values(self, query: sa.Executable) -> Sequence[Any]:
        with self._database.connect() as connection:
            return connection.execute(query).scalars().all()

    def _count(self, query: sa.Executable) -> int:
        return int(self._values(query)[0])

    def _write(self, statement: sa.Executable) -> int:
        with self._database.begin() as connection:
            return connection.execute(statement).rowcount
