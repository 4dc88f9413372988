"""The tables. A change here needs a revision in `migrations/versions`."""

from datetime import UTC, datetime
from functools import cache
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter
from sqlalchemy.dialects import postgresql, sqlite

from bot.request import Options
from bot.rules import Rules
from bot.schedule import Schedule


class Moment(sa.TypeDecorator[datetime]):
    """An aware time, kept as UTC because SQLite drops offsets without converting."""

    impl = sa.DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Record(sa.TypeDecorator[Any]):
    """A dataclass or a tuple, kept as JSON."""

    impl = sa.JSON
    cache_ok = True

    def __init__(self, shape: type) -> None:
        super().__init__()
        self.shape = shape

    def process_bind_param(self, value: Any, dialect: sa.Dialect) -> Any:
        return _adapter(self.shape).dump_python(value, mode="json")

    def process_result_value(self, value: Any, dialect: sa.Dialect) -> Any:
        return _adapter(self.shape).validate_python(value)


@cache
def _adapter(shape: type) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


metadata = sa.MetaData()

deliveries = sa.Table(
    "deliveries",
    metadata,
    sa.Column("key", sa.String, primary_key=True),
    sa.Column("platform", sa.String, nullable=False),
    sa.Column("kind", sa.String, nullable=False),
    sa.Column("id", sa.String, nullable=False),
    sa.Column("server_id", sa.String, nullable=False),
    sa.Column("channel_id", sa.String, nullable=False),
    sa.Column("asker_id", sa.String, nullable=False),
    sa.Column("asked_at", Moment, nullable=False),
    sa.Column("sources", Record(tuple[str, ...]), nullable=False),
    sa.Column("within", Record(tuple[str, ...]), nullable=False),
    sa.Column("options", Record(Options), nullable=False),
    sa.Column("is_private", sa.Boolean, nullable=False),
    sa.Column("subscription_id", sa.String),
    sa.Column("reply_token", sa.String),
    sa.Column("expires_at", Moment),
    sa.Column("refusal", sa.String),
    sa.Column("was_told", sa.Boolean, nullable=False),
    sa.Column("lane", sa.String, nullable=False),
    sa.Column("state", sa.String, nullable=False),
    sa.Column("turn", Moment, nullable=False),
    # Until then an open request is leased to a worker, or resting. Once closed, when that was.
    sa.Column("held_until", Moment, nullable=False),
    sa.Column("attempts", sa.Integer, nullable=False),
    sa.Column("answer_id", sa.String),
    sa.Index("deliveries_in_turn", "platform", "lane", "state", "turn"),
    sa.Index("deliveries_by_asker", "platform", "asker_id", "asked_at"),
)

quotes = sa.Table(
    "quotes",
    metadata,
    sa.Column(
        "delivery", sa.String, sa.ForeignKey("deliveries.key", ondelete="CASCADE"), primary_key=True
    ),
    sa.Column("message_id", sa.String, primary_key=True),
    sa.Column("linked_as", sa.String, primary_key=True),
    sa.Column("source_id", sa.String, nullable=False),
    sa.Column("author_id", sa.String, nullable=False),
    sa.Column("fingerprint", sa.String, nullable=False),
    sa.Column("is_withdrawn", sa.Boolean, nullable=False),
    sa.Index("quotes_by_message", "message_id"),
    sa.Index("quotes_to_take_out", "is_withdrawn"),
)

cursors = sa.Table(
    "cursors",
    metadata,
    sa.Column("platform", sa.String, primary_key=True),
    sa.Column("server_id", sa.String, primary_key=True),
    sa.Column("seen_until", Moment, nullable=False),
)

servers = sa.Table(
    "servers",
    metadata,
    sa.Column("platform", sa.String, primary_key=True),
    sa.Column("server_id", sa.String, primary_key=True),
    sa.Column("rules", Record(Rules), nullable=False),
)

stories = sa.Table(
    "stories",
    metadata,
    sa.Column("platform", sa.String, primary_key=True),
    sa.Column("server_id", sa.String, primary_key=True),
    sa.Column("message_id", sa.String, primary_key=True),
)

opt_outs = sa.Table(
    "opt_outs",
    metadata,
    sa.Column("platform", sa.String, primary_key=True),
    sa.Column("person_id", sa.String, primary_key=True),
)

feedback = sa.Table(
    "feedback",
    metadata,
    sa.Column("platform", sa.String, primary_key=True),
    sa.Column("person_id", sa.String, primary_key=True),
    sa.Column("request_key", sa.String, primary_key=True),
    sa.Column("server_id", sa.String, nullable=False),
    sa.Column("is_helpful", sa.Boolean, nullable=False),
    sa.Column("given_at", Moment, nullable=False),
)

subscriptions = sa.Table(
    "subscriptions",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("platform", sa.String, nullable=False),
    sa.Column("server_id", sa.String, nullable=False),
    sa.Column("recipient_id", sa.String, nullable=False),
    sa.Column("is_private", sa.Boolean, nullable=False),
    sa.Column("sources", Record(tuple[str, ...]), nullable=False),
    sa.Column("schedule", Record(Schedule), nullable=False),
    sa.Column("covered_until", Moment, nullable=False),
    sa.Column("next_due", Moment, nullable=False),
    sa.Column("pause", sa.String),
    sa.Index(
        "one_for_each_recipient", "platform", "recipient_id", "is_private", "server_id", unique=True
    ),
    sa.Index("subscriptions_by_time", "platform", "next_due"),
)


def insert(database: sa.Engine, table: sa.Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that knows ON CONFLICT, which SQLAlchemy offers only by dialect."""
    return sqlite.insert(table) if database.name == "sqlite" else postgresql.insert(table)
