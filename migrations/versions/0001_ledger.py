"""The delivery ledger, its quotes, and the catch-up cursors."""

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
        sa.Column("reply_token", sa.String),
        sa.Column("expires_at", sa.DateTime),
        sa.Column("refusal", sa.String),
        sa.Column("lane", sa.String, nullable=False),
        sa.Column("state", sa.String, nullable=False),
        sa.Column("turn", sa.DateTime, nullable=False),
        sa.Column("held_until", sa.DateTime, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("answer_id", sa.String),
    )
    op.create_index("deliveries_in_turn", "deliveries", ["platform", "lane", "state", "turn"])
    op.create_table(
        "quotes",
        sa.Column(
            "delivery",
            sa.String,
            sa.ForeignKey("deliveries.key", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("message_id", sa.String, primary_key=True),
    )
    op.create_index("quotes_by_message", "quotes", ["message_id"])
    op.create_table(
        "cursors",
        sa.Column("platform", sa.String, primary_key=True),
        sa.Column("server_id", sa.String, primary_key=True),
        sa.Column("seen_until", sa.DateTime, nullable=False),
    )
