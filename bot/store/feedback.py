"""Whether answers helped: one vote for each person and answer."""

from collections import Counter
from datetime import timedelta

import sqlalchemy as sa

from bot.store.part import Part
from bot.store.tables import feedback, insert

KEEP = timedelta(days=90)


class Feedback(Part):
    def give(self, person_id: str, request_key: str, server_id: str, *, is_helpful: bool) -> None:
        vote = {"is_helpful": is_helpful, "given_at": self._now()}
        ids = {"person_id": person_id, "request_key": request_key, "server_id": server_id}
        statement = insert(self._database, feedback).values(platform=self._platform, **ids, **vote)
        self._write(statement.on_conflict_do_update(index_elements=feedback.primary_key, set_=vote))

    def votes_in(self, server_id: str) -> Counter[bool]:
        query = sa.select(feedback.c.is_helpful).where(self._own(feedback))
        return Counter(self._values(query.filter_by(server_id=server_id)))

    def given_by(self, person_id: str) -> dict[str, bool]:
        query = feedback.select().where(self._own(feedback)).filter_by(person_id=person_id)
        return {row["request_key"]: row["is_helpful"] for row in self._rows(query)}

    def forget(self, person_id: str) -> None:
        self._write(feedback.delete().where(self._own(feedback)).filter_by(person_id=person_id))

    def purge(self) -> None:
        is_old = feedback.c.given_at < self._now() - KEEP
        self._write(feedback.delete().where(self._own(feedback), is_old))
