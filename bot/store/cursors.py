"""How far the bot has listened to each server, so it knows where to resume after downtime."""

from collections.abc import Collection
from datetime import datetime

import sqlalchemy as sa

from bot.store.part import Part
from bot.store.tables import cursors, insert


class Cursors(Part):
    def seen_until(self, server_id: str) -> datetime | None:
        query = sa.select(cursors.c.seen_until).where(self._own(cursors))
        return next(iter(self._values(query.filter_by(server_id=server_id))), None)

    def advance(self, server_ids: Collection[str], moment: datetime) -> None:
        """Move the cursors up to `moment`, but never back."""
        statement = insert(self._database, cursors).on_conflict_do_update(
            index_elements=cursors.primary_key.columns,
            set_={"seen_until": moment},
            where=cursors.c.seen_until < moment,
        )
        rows = [
            {"platform": self._platform, "server_id": server_id, "seen_until": moment}
            for server_id in sorted(server_ids)  # one order for all, so writers can't deadlock
        ]
        if rows:
            with self._database.begin() as connection:
                connection.execute(statement, rows)
