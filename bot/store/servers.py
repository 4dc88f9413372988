"""What is kept about a server."""

from collections.abc import Callable

import sqlalchemy as sa

from bot.rules import Rules
from bot.store.part import Part
from bot.store.tables import cursors, feedback, insert, servers, stories, subscriptions


class Servers(Part):
    def rules(self, server_id: str) -> Rules:
        query = sa.select(servers.c.rules).where(self._of(servers, server_id))
        return next(iter(self._values(query)), Rules())

    def change(self, server_id: str, change: Callable[[Rules], Rules]) -> Rules:
        """Two moderators may change different rules at once, and neither change is lost."""
        row = {"platform": self._platform, "server_id": server_id, "rules": Rules()}
        ours = self._of(servers, server_id)
        with self._database.begin() as connection:
            # On SQLite, which has no FOR UPDATE, this write takes the lock.
            connection.execute(insert(self._database, servers).values(row).on_conflict_do_nothing())
            current = sa.select(servers.c.rules).where(ours).with_for_update()
            rules = change(connection.execute(current).scalar_one())
            connection.execute(servers.update().where(ours).values(rules=rules))
        return rules

    def note_story(self, server_id: str, message_id: str) -> None:
        """Remember a message that its author had mirrored, where history doesn't show that."""
        row = {"platform": self._platform, "server_id": server_id, "message_id": message_id}
        self._write(insert(self._database, stories).values(row).on_conflict_do_nothing())

    def stories(self, server_id: str) -> frozenset[str]:
        query = sa.select(stories.c.message_id).where(self._of(stories, server_id))
        return frozenset(self._values(query))

    def forget(self, server_id: str) -> None:
        """The ledger's rows stay for their 7 days, as quotes may still have to be taken out."""
        for table in (subscriptions, feedback, stories, cursors, servers):
            self._write(table.delete().where(self._of(table, server_id)))

    def _of(self, table: sa.Table, server_id: str) -> sa.ColumnElement[bool]:
        return self._own(table) & (table.c.server_id == server_id)
