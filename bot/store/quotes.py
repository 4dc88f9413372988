"""Whose words stand in which of the bot's posts, so that they can be taken out again."""

import hashlib
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, fields

import sqlalchemy as sa

from bot.request import Request
from bot.store.ledger import State, request_in
from bot.store.part import Part
from bot.store.tables import deliveries, insert, quotes

_quote, _post = quotes.c, deliveries.c


@dataclass(frozen=True)
class Quote:
    message_id: str
    linked_as: str
    """The message that the post links to. A sentence typed across several links to the first."""
    source_id: str
    author_id: str
    fingerprint: str


@dataclass(frozen=True)
class Correction:
    request: Request
    answer_id: str
    message_ids: frozenset[str]
    """The quotes that link to these must go."""


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


class Quotes(Part):
    def note(self, request: Request, quoted: Collection[Quote]) -> None:
        """An earlier attempt's notes stay, as its post may be the one that stands."""
        rows = [vars(each) | {"delivery": request.key, "is_withdrawn": False} for each in quoted]
        if rows:
            with self._database.begin() as connection:
                connection.execute(insert(self._database, quotes).on_conflict_do_nothing(), rows)

    def shown_by(self, request: Request) -> set[str]:
        return set(self._values(sa.select(_quote.linked_as).filter_by(delivery=request.key)))

    def by_author(self, author_id: str) -> list[str]:
        query = sa.select(_quote.message_id).distinct().where(self._in_our_posts)
        return sorted(self._values(query.where(_quote.author_id == author_id)))

    def standing(self, server_id: str | None = None) -> list[Quote]:
        """The quotes in posts that can still be changed, of one server or else of all."""
        columns = [_quote[field.name] for field in fields(Quote)]
        query = sa.select(*columns).distinct().join(deliveries).where(self._own(deliveries))
        if server_id:
            query = query.where(_post.server_id == server_id)
        return [Quote(**row) for row in self._rows(query.where(self._can_change))]

    def withdraw(self, message_ids: Collection[str]) -> None:
        self._withdraw(_quote.message_id.in_(message_ids))

    def withdraw_author(self, author_id: str) -> None:
        self._withdraw(_quote.author_id == author_id)

    def withdraw_source(self, source_id: str) -> None:
        self._withdraw(_quote.source_id == source_id)

    def corrections(self) -> list[Correction]:
        """What is withdrawn from a post that is out. One still on its way comes up later."""
        query = sa.select(deliveries, _quote.linked_as).join(quotes)
        withdrawn: defaultdict[tuple[Request, str], set[str]] = defaultdict(set)
        for row in self._rows(
            query.where(self._own(deliveries), _quote.is_withdrawn, self._can_change).where(
                _post.state == State.ANSWERED
            )
        ):
            withdrawn[request_in(row), row["answer_id"] or ""].add(row["linked_as"])
        return [Correction(*post, frozenset(ids)) for post, ids in withdrawn.items()]

    def corrected(self, correction: Correction) -> None:
        in_post = quotes.delete().filter_by(delivery=correction.request.key)
        self._write(in_post.where(_quote.linked_as.in_(correction.message_ids)))

    def forget_author(self, author_id: str) -> None:
        """What is left of each note is enough to take its quote out."""
        self._withdraw(_quote.author_id == author_id, author_id="", fingerprint="")

    @property
    def _in_our_posts(self) -> sa.ColumnElement[bool]:
        return sa.exists().where(_post.key == _quote.delivery, self._own(deliveries))

    @property
    def _can_change(self) -> sa.ColumnElement[bool]:
        has_token = _post.reply_token.is_not(None) & (_post.expires_at > self._now())
        return (_post.state == State.OPEN) | (_post.answer_id != "") | has_token

    def _withdraw(self, which: sa.ColumnElement[bool], **values: str) -> None:
        statement = quotes.update().where(which, self._in_our_posts)
        self._write(statement.values(is_withdrawn=True, **values))
