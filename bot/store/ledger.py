"""The delivery ledger: every request, and whether it has been answered.

It is also the work queue. A worker claims a request for a short lease and renews it while it
works, so the requests of a process that died come free by themselves.
"""

from dataclasses import dataclass, fields
from datetime import timedelta
from enum import StrEnum
from typing import Any

import sqlalchemy as sa

from bot.request import Kind, Lane, Refusal, Request
from bot.store.part import Part
from bot.store.tables import deliveries, insert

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


class Ledger(Part):
    @property
    def _ours(self) -> sa.ColumnElement[bool]:
        return self._own(deliveries)

    def backlog(self, request: Request) -> int:
        """Count the open requests of the same server in the same lane."""
        query = sa.select(sa.func.count()).where(
            self._open_in(request.lane), _row.server_id == request.server_id
        )
        return self._count(query)

    def add(self, request: Request, hold: timedelta = timedelta()) -> bool:
        """Record a request, which nobody may claim during `hold`. False if it is known already."""
        now = self._now()
        row = vars(request) | {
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
        return None if row is None else Claim(request_in(row), row["attempts"])

    def renew(self, claim: Claim) -> bool:
        """Extend the lease. False if another worker has taken over."""
        return self._change(claim, held_until=self._now() + LEASE)

    def release(self, claim: Claim, rest: timedelta = timedelta()) -> None:
        self._change(claim, held_until=self._now() + rest)

    def drop(self, claim: Claim) -> None:
        self._change(claim, state=State.DROPPED, reply_token=None, held_until=self._now())

    def finish(self, claim: Claim, answer_id: str | None) -> None:
        self._change(claim, state=State.ANSWERED, answer_id=answer_id, held_until=self._now())

    def find(self, key: str) -> Request | None:
        row = self._first(deliveries.select().where(self._ours, _row.key == key))
        return None if row is None else request_in(row)

    def purge(self) -> None:
        """Forget expired reply tokens, and requests that have been closed or stuck for `KEEP`."""
        now = self._now()
        spent = deliveries.update().where(
            self._ours, _row.expires_at <= now, _row.reply_token.is_not(None)
        )
        age = sa.case((_row.state == State.OPEN, _row.asked_at), else_=_row.held_until)
        self._write(spent.values(reply_token=None))
        self._write(deliveries.delete().where(self._ours, age < now - KEEP))

    def _open_in(self, lane: Lane) -> sa.ColumnElement[bool]:
        return self._ours & (_row.lane == lane) & (_row.state == State.OPEN)

    def _change(self, claim: Claim, **values: object) -> bool:
        statement = deliveries.update().where(
            _row.key == claim.request.key, _row.attempts == claim.attempt, _row.state == State.OPEN
        )
        return self._write(statement.values(values)) == 1


def request_in(row: sa.RowMapping) -> Request:
    values: dict[str, Any] = {field.name: row[field.name] for field in fields(Request)}
    values["kind"] = Kind(row["kind"])
    values["refusal"] = row["refusal"] and Refusal(row["refusal"])
    return Request(**values)
