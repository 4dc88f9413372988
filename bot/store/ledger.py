"""The delivery ledger: every request, and whether it has been answered.

It is also the work queue. A worker claims a request for a short lease and renews it while it
works, so the requests of a process that died come free by themselves.
"""

from collections.abc import Callable, Collection
from dataclasses import asdict, dataclass, fields
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import Any

import sqlalchemy as sa

from bot.request import Kind, Lane, Refusal, Request
from bot.store.tables import deliveries, insert, quotes

LEASE = timedelta(seconds=15)
KEEP = timedelta(days=7)
"""Longer than any platform looks back for missed mentions, or they would be answered again."""
_TURN = timedelta(seconds=1)

_row = deliveries.c


class State(StrEnum):
    OPEN = "open"
    ANSWERED = "answered"
    DROPPED = "dropped"


@dataclass(frozen=True)
class Claim:
    request: Request
    attempt: int
    """Counts from 1. Only the latest attempt may change the row, which fences off a late worker."""


class Ledger:
    """One platform's part of the ledger. Calls block, and each is one short transaction."""

    def __init__(
        self,
        database: sa.Engine,
        platform: str,
        clock: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        self._database = database
        self._ours = _row.platform == platform
        self._now = clock

    def backlog(self, request: Request) -> int:
        """Count the open requests of the same server in the same lane."""
        query = sa.select(sa.func.count()).where(
            self._open_in(request.lane), _row.server_id == request.server_id
        )
        with self._database.connect() as connection:
            return connection.execute(query).scalar_one()

    def add(self, request: Request, hold: timedelta = timedelta()) -> bool:
        """Record a request, which nobody may claim during `hold`. False if it is known already."""
        now = self._now()
        row = asdict(request) | {
            "key": request.key,
            "lane": request.lane,
            "state": State.OPEN,
            # A server's own backlog pushes its turn back, so a flood there can't stall the others.
            "turn": now + _TURN * self.backlog(request),
            "held_until": now + hold,
            "attempts": 0,
        }
        statement = insert(self._database, deliveries).values(row).on_conflict_do_nothing()
        with self._database.begin() as connection:
            return connection.execute(statement.returning(_row.key)).first() is not None

    def end_hold(self, request: Request) -> None:
        self.release(Claim(request, attempt=0))

    def claim(self, lane: Lane) -> Claim | None:
        """Lease the request whose turn it is."""
        now = self._now()
        first_free = (
            sa.select(_row.key)
            .where(self._open_in(lane), _row.held_until <= now)
            .order_by(_row.turn)
            .limit(1)
            .with_for_update(skip_locked=True)  # SQLite has one writer, and leaves this out
            .scalar_subquery()
        )
        lease = (
            deliveries.update()
            .where(_row.key == first_free)
            .values(held_until=now + LEASE, attempts=_row.attempts + 1)
            .returning(deliveries)
        )
        with self._database.begin() as connection:
            row = connection.execute(lease).mappings().first()
        return None if row is None else Claim(_request(row), row["attempts"])

    def renew(self, claim: Claim) -> bool:
        """Extend the lease. False if another worker has taken over."""
        return self._change(claim, held_until=self._now() + LEASE)

    def release(self, claim: Claim, rest: timedelta = timedelta()) -> None:
        self._change(claim, held_until=self._now() + rest)

    def drop(self, claim: Claim) -> None:
        self._change(claim, state=State.DROPPED, reply_token=None)

    def note_quotes(self, claim: Claim, message_ids: Collection[str]) -> None:
        """Remember whose words are about to go out, for `reopen`."""
        rows = [{"delivery": claim.request.key, "message_id": each} for each in message_ids]
        if rows:
            with self._database.begin() as connection:
                connection.execute(insert(self._database, quotes).on_conflict_do_nothing(), rows)

    def finish(self, claim: Claim, answer_id: str | None) -> None:
        self._change(claim, state=State.ANSWERED, answer_id=answer_id, held_until=self._now())

    def reopen(self, message_ids: Collection[str]) -> int:
        """Queue again the answers that quote these messages and can still be replaced."""
        quoting = sa.select(quotes.c.delivery).where(quotes.c.message_id.in_(message_ids))
        statement = deliveries.update().where(
            self._ours,
            _row.key.in_(quoting),
            _row.state == State.ANSWERED,
            _row.expires_at.is_(None) | (_row.expires_at > self._now()),
        )
        with self._database.begin() as connection:
            return connection.execute(statement.values(state=State.OPEN)).rowcount

    def purge(self) -> None:
        """Forget expired reply tokens, and requests older than `KEEP`."""
        now = self._now()
        spent = deliveries.update().where(
            self._ours, _row.expires_at <= now, _row.reply_token.is_not(None)
        )
        with self._database.begin() as connection:
            connection.execute(spent.values(reply_token=None))
            connection.execute(deliveries.delete().where(self._ours, _row.asked_at < now - KEEP))

    def _open_in(self, lane: Lane) -> sa.ColumnElement[bool]:
        return self._ours & (_row.lane == lane) & (_row.state == State.OPEN)

    def _change(self, claim: Claim, **values: object) -> bool:
        statement = deliveries.update().where(
            _row.key == claim.request.key, _row.attempts == claim.attempt, _row.state == State.OPEN
        )
        with self._database.begin() as connection:
            return connection.execute(statement.values(values)).rowcount == 1


def _request(row: sa.RowMapping) -> Request:
    values: dict[str, Any] = {field.name: row[field.name] for field in fields(Request)}
    values["kind"] = Kind(row["kind"])
    values["sources"] = tuple(row["sources"])
    values["refusal"] = row["refusal"] and Refusal(row["refusal"])
    return Request(**values)
