"""Who has opted out. It holds in every server of the platform."""

from collections.abc import Collection

import sqlalchemy as sa

from bot.store.part import Part
from bot.store.tables import insert, opt_outs


class OptOuts(Part):
    def add(self, person_id: str) -> None:
        row = {"platform": self._platform, "person_id": person_id}
        self._write(insert(self._database, opt_outs).values(row).on_conflict_do_nothing())

    def remove(self, person_id: str) -> None:
        self._write(opt_outs.delete().where(self._own(opt_outs)).filter_by(person_id=person_id))

    def among(self, person_ids: Collection[str]) -> set[str]:
        query = sa.select(opt_outs.c.person_id).where(self._own(opt_outs))
        return set(self._values(query.where(opt_outs.c.person_id.in_(person_ids))))
