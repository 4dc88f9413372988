"""The tables. A change here needs a revision in `migrations/versions`."""

from datetime import UTC, datetime

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite


class Moment(sa.TypeDecorator[datetime]):
    """An aware time, kept as UTC because SQLite drops offsets without converting."""

    impl = sa.DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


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
    sa.Column("sources", sa.JSON, nullable=False),
    sa.Column("reply_token", sa.String),
    sa.Column("expires_at", Moment),
    sa.Column("refusal", sa.String),
    sa.Column("lane", sa.String, nullable=False),
    sa.Column("state", sa.String, nullable=False),
    sa.Column("turn", Moment, nullable=False),
    # Until then the request is leased to a worker, or resting before another try.
    sa.Column("held_until", Moment, nullable=False),
    sa.Column("attempts", sa.Integer, nullable=False),
    sa.Column("answer_id", sa.String),
    sa.Index("deliveries_in_turn", "platform", "lane", "state", "turn"),
)

quotes = sa.Table(
    "quotes",
    metadata,
    sa.Column(
        "delivery", sa.String, sa.ForeignKey("deliveries.key", ondelete="CASCADE"), primary_key=True
    ),
    sa.Column("message_id", sa.String, primary_key=True),
    sa.Index("quotes_by_message", "message_id"),
)

cursors = sa.Table(
    "cursors",
    metadata,
    sa.Column("platform", sa.String, primary_key=True),
    sa.Column("server_id", sa.String, primary_key=True),
    sa.Column("seen_until", Moment, nullable=False),
)


def insert(database: sa.Engine, table: sa.Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that knows ON CONFLICT, which SQLAlchemy offers only by dialect."""
    return sqlite.insert(table) if database.name == "sqlite" else postgresql.insert(table)
