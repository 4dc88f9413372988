"""What the ledger's 7 days say about who asked for what."""

from collections import Counter
from datetime import timedelta

import sqlalchemy as sa

from bot.request import NO_SERVER, Kind, Request
from bot.store.ledger import State, request_in
from bot.store.part import Part
from bot.store.tables import deliveries

_row = deliveries.c


class Usage(Part):
    def accepted_before(self, request: Request, span: timedelta) -> int:
        """Count what the same person had taken on in the same lane."""
        return self._count(self._before(request, span).where(_row.lane == request.lane))

    def notices_before(self, request: Request, span: timedelta) -> int:
        """Count how often the same person had this notice in the same channel."""
        same = (_row.refusal == request.refusal) & (_row.channel_id == request.channel_id)
        return self._count(self._before(request, span).where(same, ~_row.was_told))

    def replies_in(self, request: Request, span: timedelta) -> int:
        """Count the public answers to anyone in the same channel, given or still owed."""
        query = sa.select(sa.func.count()).where(
            self._own(deliveries),
            _row.channel_id == request.channel_id,
            _row.asked_at > request.asked_at - span,
        )
        return self._count(query.where(~_row.is_private, ~_row.was_told))

    def answers_in(self, server_id: str) -> Counter[Kind]:
        query = (
            sa.select(_row.kind, sa.func.count().label("answers"))
            .where(self._own(deliveries), _row.server_id == server_id)
            .where(_row.answer_id.is_not(None), _row.refusal.is_(None))
            .group_by(_row.kind)
        )
        return Counter({Kind(row["kind"]): row["answers"] for row in self._rows(query)})

    def private_channels(self) -> set[str]:
        """Where people have lately written to the bot in private."""
        query = sa.select(_row.channel_id).where(self._own(deliveries), _row.channel_id != "")
        return set(self._values(query.where(_row.server_id == NO_SERVER)))

    def asked_by(self, person_id: str) -> list[Request]:
        query = deliveries.select().where(self._own(deliveries), _row.asker_id == person_id)
        return [request_in(row) for row in self._rows(query.order_by(_row.asked_at))]

    def forget(self, person_id: str) -> None:
        """The rows stay without the person, or their mentions would be answered a second time."""
        theirs = deliveries.update().where(self._own(deliveries), _row.asker_id == person_id)
        state = sa.case((_row.state == State.OPEN, State.DROPPED.value), else_=_row.state)
        self._write(
            theirs.values(asker_id="", channel_id="", sources=(), reply_token=None, state=state)
        )

    def _before(self, request: Request, span: timedelta) -> sa.Select[int]:
        """By the time of asking, so that a backlog after downtime doesn't look like a flood."""
        return sa.select(sa.func.count()).where(
            self._own(deliveries),
            _row.asker_id == request.asker_id,
            _row.server_id == request.server_id,
            _row.asked_at > request.asked_at - span,
            _row.asked_at < request.asked_at + span,
        )
