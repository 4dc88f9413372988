"""Who gets which digest, and when the next is due."""

from dataclasses import dataclass, fields
from datetime import datetime
from enum import StrEnum

import sqlalchemy as sa

from bot.request import Lane
from bot.schedule import Schedule
from bot.store.ledger import State
from bot.store.part import Part
from bot.store.tables import deliveries, insert, subscriptions

_row = subscriptions.c


class Pause(StrEnum):
    ASKED = "asked"
    UNDELIVERABLE = "undeliverable"


@dataclass(frozen=True)
class Recipient:
    """Each has one digest of a server, however many channels it reads."""

    id: str
    is_private: bool = True
    """A person. Otherwise it is a channel."""


@dataclass(frozen=True)
class Subscription:
    id: str
    server_id: str
    recipient_id: str
    is_private: bool
    sources: tuple[str, ...]
    schedule: Schedule
    covered_until: datetime
    """Where the last digest that was delivered stopped reading."""
    next_due: datetime
    pause: Pause | None = None


class Subscriptions(Part):
    def save(self, subscription: Subscription) -> None:
        """Add it, or give the recipient's existing one these choices."""
        row = vars(subscription) | {"platform": self._platform}
        statement = insert(self._database, subscriptions).values(row)
        choices = ("sources", "schedule", "next_due", "pause")
        self._write(
            statement.on_conflict_do_update(
                index_elements=["platform", "recipient_id", "is_private", "server_id"],
                set_={name: statement.excluded[name] for name in choices},
            )
        )

    def find(self, subscription_id: str) -> Subscription | None:
        return next(iter(self._where(_row.id == subscription_id)), None)

    def of(self, recipient: Recipient, server_id: str | None = None) -> list[Subscription]:
        """In one server, or else in all."""
        theirs = (_row.recipient_id == recipient.id) & (_row.is_private == recipient.is_private)
        return self._where(theirs & (_row.server_id == server_id) if server_id else theirs)

    def in_server(self, server_id: str) -> list[Subscription]:
        return self._where(_row.server_id == server_id)

    def due(self, moment: datetime) -> list[Subscription]:
        """One whose last digest is still on its way waits, as the two would overlap."""
        under_way = sa.select(deliveries.c.subscription_id).where(
            self._own(deliveries),
            deliveries.c.lane == Lane.SCHEDULED,
            deliveries.c.state == State.OPEN,
        )
        is_due = (_row.next_due <= moment) & _row.pause.is_(None)
        return self._where(is_due & _row.id.not_in(under_way))

    def move_on(self, subscription: Subscription, next_due: datetime) -> None:
        """Does nothing if its recipient has chosen another time meanwhile."""
        unchanged = self._update(subscription.id).filter_by(next_due=subscription.next_due)
        self._write(unchanged.values(next_due=next_due))

    def cover(self, subscription_id: str, until: datetime) -> None:
        behind = self._update(subscription_id).where(_row.covered_until < until)
        self._write(behind.values(covered_until=until))

    def pause(self, subscription_id: str, reason: Pause) -> None:
        self._write(self._update(subscription_id).values(pause=reason))

    def remove(self, subscription_id: str) -> None:
        self._write(subscriptions.delete().filter_by(id=subscription_id))

    def _update(self, subscription_id: str) -> sa.Update:
        return subscriptions.update().filter_by(id=subscription_id)

    def _where(self, which: sa.ColumnElement[bool]) -> list[Subscription]:
        query = subscriptions.select().where(self._own(subscriptions), which)
        return [_subscription(row) for row in self._rows(query.order_by(_row.next_due, _row.id))]


def _subscription(row: sa.RowMapping) -> Subscription:
    values = {field.name: row[field.name] for field in fields(Subscription)}
    values["pause"] = row["pause"] and Pause(row["pause"])
    return Subscription(**values)
