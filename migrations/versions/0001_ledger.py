"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "deliveries",
        sa.Column("key", sa.String, primary_key=True),
        sa.Column("platform", sa.String, nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("id", sa.String, nullable=False),
        sa.Column("server_id", sa.String, nullable=False),
        sa.Column("channel_id", sa.String, nullable=False),
        sa.Column("asker_id", sa.String, nullable=False),
        sa.Column("asked_at", sa.DateTime, nullable=False),
        sa.Column("sources", sa.JSON, nullable=False),
        sa.Column("within", sa.JSON, nullable=False),
        sa.Column("options", sa.JSON, nullable=False),
        sa.Column("is_private", sa.Boolean, nullable=False),
        sa.Column("subscription_id", sa.String),
        sa.Column("reply_token", sa.String),
        sa.Column("expires_at", sa.DateTime),
        sa.Column("refusal", sa.String),
        sa.Column("was_told", sa.Boolean, nullable=False),
        sa.Column("lane", sa.String, nullable=False),
        sa.Column("state", sa.String, nullable=False),
        sa.Column("turn", sa.DateTime, nullable=False),
        sa.Column("held_until", sa.DateTime, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("answer_id", sa.String),
        sa.Index("deliveries_in_turn", "platform", "lane", "state", "turn"),
        sa.Index("deliveries_by_asker", "platform", "asker_id", "asked_at"),
    )
    op.create_table(
        "quotes",
        sa.Column(
            "delivery",
            sa.String,
            sa.ForeignKey("deliveries.key", ondelete="CASCADE"),
            primary_key=True,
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
    op.create_table(
        "cursors",
        sa.Column("platform", sa.String, primary_key=True),
        sa.Column("server_id", sa.String, primary_key=True),
        sa.Column("seen_until", sa.DateTime, nullable=False),
    )
    op.create_table(
        "servers",
        sa.Column("platform", sa.String, primary_key=True),
        sa.Column("server_id", sa.String, primary_key=True),
        sa.Column("rules", sa.JSON, nullable=False),
    )
    op.create_table(
        "stories",
        sa.Column("platform", sa.String, primary_key=True),
        sa.Column("server_id", sa.String, primary_key=True),
        sa.Column("message_id", sa.String, primary_key=True),
    )
    op.create_table(
        "opt_outs",
        sa.Column("platform", sa.String, primary_key=True),
        sa.Column("person_id", sa.String, primary_key=True),
    )
    op.create_table(
        "feedback",
        sa.Column("platform", sa.String, primary_key=True),
        sa.Column("person_id", sa.String, primary_key=True),
        sa.Column("request_key", sa.String, primary_key=True),
        sa.Column("server_id", sa.String, nullable=False),
        sa.Column("is_helpful", sa.Boolean, nullable=False),
        sa.Column("given_at", sa.DateTime, nullable=False),
    )
    op.create_table(
        "subscriptions",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("platform", sa.String, nullable=False),
        sa.Column("server_id", sa.String, nullable=False),
        sa.Column("recipient_id", sa.String, nullable=False),
        sa.Column("is_private", sa.Boolean, nullable=False),
        sa.Column("sources", sa.JSON, nullable=False),
        sa.Column("schedule", sa.JSON, nullable=False),
        sa.Column("covered_until", sa.DateTime, nullable=False),
        sa.Column("next_due", sa.DateTime, nullable=False),
        sa.Column("pause", sa.String),
        sa.Index(
            "one_for_each_recipient",
            "platform",
            "recipient_id",
            "is_private",
            "server_id",
            unique=True,
        ),
        sa.Index("subscriptions_by_time", "platform", "next_due"),
    )
