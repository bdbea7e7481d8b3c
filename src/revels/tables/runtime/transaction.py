"""One request's changes to any rows and any tables' logs, which are stored whole or not at all."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from sqlalchemy import select, update

from revels.store import Store, Writing
from revels.store.log_writer import delete_series
from revels.store.schema import classes, series, tables
from revels.tables.errors import Damaged, NoSuchTable
from revels.tables.model import voting
from revels.tables.model.draft import Draft
from revels.tables.model.supervision import UNSUPERVISED
from revels.tables.model.table import Table
from revels.tables.runtime.cached_table import replay
from revels.tables.runtime.capacity import Capacity
from revels.tables.runtime.changes import (
    Recorder,
    as_change,
    erasures_in,
    require_room,
    require_room_for_table,
)
from revels.tables.runtime.supervising import class_notice, supervision_of


class NotLoaded(Exception):
    """The transaction is undone, and run again once these tables are in memory.

    Replaying them inside it would hold up every other table.
    """

    def __init__(self, table_ids: Collection[str]) -> None:
        self.table_ids = table_ids


class Transaction:
    """It runs on the database thread, while no server writes anything else. Drafts are stored at its end."""

    def __init__(
        self,
        writing: Writing,
        store: Store,
        capacity: Capacity,
        recorders: Sequence[Recorder],
        loaded: Callable[[str], Table | Damaged | None],
        now: float,
    ) -> None:
        self.writing, self.db, self.now = writing, writing.db, now
        self._store, self._capacity, self._recorders, self._loaded = store, capacity, recorders, loaded
        self._drafts: dict[str, Draft] = {}
        self._created: dict[str, Table] = {}
        self._damaged: dict[str, Damaged] = {}

    def drafts(self, table_ids: Iterable[str]) -> list[Draft]:
        """The one draft of each of these tables. Any that is gone or damaged is left out."""
        wanted = list(table_ids)
        self._open(
            {
                each: self._created.get(each) or self._loaded(each)
                for each in wanted
                if each not in self._drafts
            }
        )
        return [self._drafts[each] for each in wanted if each in self._drafts]

    def _open(self, found: Mapping[str, Table | Damaged | None]) -> None:
        unknown = [table_id for table_id, table in found.items() if table is None]
        if unknown and (
            missing := self.db.scalars(select(tables.c.id).where(tables.c.id.in_(unknown))).all()
        ):
            raise NotLoaded(missing)
        for table_id, table in found.items():
            if isinstance(table, Damaged):
                self._damaged[table_id] = table
            elif table and (unseen := self.log(table_id, table.version)) is not None:
                table, _ = replay(table_id, table.but(latest=None), unseen)
                supervision = supervision_of(self.db, table.series) if table.in_class else UNSUPERVISED
                self._drafts[table_id] = Draft(table.supervised(supervision), self.now)

    def draft(self, table_id: str) -> Draft:
        if found := self.drafts([table_id]):
            return found[0]
        raise self._damaged.get(table_id) or NoSuchTable()

    def latest(self, table_id: str) -> Draft:
        """Of the latest game of the series that a table belongs to."""
        own = (
            select(series.c.latest)
            .join(tables, tables.c.series == series.c.id)
            .where(tables.c.id == table_id)
        )
        return self.draft(self.db.scalar(own) or table_id)

    def latest_of(self, series_ids: Collection[str]) -> list[Draft]:
        return self.drafts(self.db.scalars(select(series.c.latest).where(series.c.id.in_(series_ids))))

    def games_of(self, series_ids: Collection[str]) -> list[Draft]:
        """Every game of these series, in the order of play."""
        games = select(tables.c.id).where(tables.c.series.in_(series_ids)).order_by(tables.c.number)
        return self.drafts(self.db.scalars(games))

    def log(self, table_id: str, after: int = 0) -> list[str] | None:
        return self._store.log(self.db, table_id, after)

    def require_room(self, draft: Draft) -> None:
        """For what any player may ask for again and again. Nothing else is refused at a full table."""
        require_room(draft, self._capacity.entries)

    def create(self, draft: Draft) -> str:
        """Stores the first entry of a table, from `creation`, at once. Gives its id."""
        require_room_for_table(self.db, self._capacity.tables)
        self._store.logs.create(self.db, as_change(draft))
        self._created[draft.table.id] = draft.table
        return draft.table.id

    def delete(self, series_ids: Collection[str]) -> None:
        for table_id in delete_series(self.db, series_ids):
            self._drafts.pop(table_id, None)
            self.writing.notices.append(table_id)
            self.writing.erases = True

    def class_changed(self, class_id: str) -> None:
        """Has the class's tables ask it again, on every server, before they next change."""
        self.db.execute(update(classes).filter_by(id=class_id).values(revision=classes.c.revision + 1))
        self.writing.notices.append(class_notice(class_id))

    def finish(self, up_since: float) -> None:
        for draft in [draft for draft in self._drafts.values() if draft.events]:
            table = draft.table
            if table.in_class:
                draft.table = table.supervised(supervision_of(self.db, table.series))
            voting.settle(draft, up_since)
            if draft.deleted:
                self.delete([table.series])
            elif table.id in self._drafts:
                erasing = draft.erasures or draft.rewrites
                erasures = erasures_in(self.log(table.id) or [], draft) if erasing else {}
                self._store.logs.append(self.db, as_change(draft, erasures, self._recorders))
                self.writing.notices.append(table.id)
                self.writing.erases |= bool(erasures)
