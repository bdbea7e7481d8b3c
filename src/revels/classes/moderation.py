"""A teacher's powers over what is said in a class: reading, hiding, muting, renaming and pausing."""

import asyncio
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from cachetools import TTLCache

from revels.classes.classroom import Classroom
from revels.classes.remarks import Remark, as_first_seen, remarks
from revels.classes.reports import HIDDEN, REPORTS, Hidden, HiddenWords, Report, Reports
from revels.classes.roster import NO_SUCH_PUPIL, ROSTER, Roster
from revels.games.errors import Refusal
from revels.tables.errors import Damaged, NoSuchTable, OverLimit, Stale
from revels.tables.model import hiding
from revels.tables.model.draft import Draft
from revels.tables.model.events import Bounded, Configured
from revels.tables.model.seats import Seat
from revels.tables.model.table import Table
from revels.tables.runtime.service import TableService

REPORTS_EACH = 20
"""How many of one pupil's reports may be waiting."""
GONE = "Those words are no longer there. They may have been struck, hidden or taken back."

_read: TTLCache[str, tuple[int, list[Remark]]] = TTLCache(maxsize=200, ttl=60)
"""By table, with its version: the teacher's page asks every few seconds, and most tables have not moved."""


async def remarks_at(service: TableService, table: Table) -> list[Remark]:
    version, found = _read.get(table.id, (0, []))
    if version != table.version:
        found = await asyncio.to_thread(remarks, table, await service.store.read(table.id) or [])
        _read[table.id] = table.version, found
    return found


async def find(service: TableService, table: Table, remark_id: str) -> Remark | None:
    return next((each for each in await remarks_at(service, table) if each.id == remark_id), None)


async def pause(service: TableService, group: Classroom, *, paused: bool) -> None:
    """Stops every move, bot, vote, clock and remark, until the teacher lets them go on."""
    await ROSTER.update(service.store, group.id, lambda roster: roster.model_copy(update={"paused": paused}))
    await group.supervise_all()


async def report(service: TableService, class_id: str, table: Table, reporter: Seat, remark_id: str) -> None:
    """Changes nothing at the table, so nobody there can tell."""
    if (remark := await find(service, table, remark_id)) is None:
        raise Stale(GONE)
    new = Report(
        id=secrets.token_hex(6),
        table=table.id,
        remark=remark.id,
        move=remark.words.move if remark.words else 0,
        member=remark.member,
        name=remark.name,
        reporter=reporter.member or "",
        reporter_name=reporter.name or "",
        at=time.time(),
    )

    def added(reports: Reports) -> Reports:
        own = [each for each in reports.all if each.reporter == new.reporter]
        if any((each.table, each.remark, each.move) == (new.table, new.remark, new.move) for each in own):
            return reports
        if len(own) >= REPORTS_EACH:
            raise OverLimit(f"Your teacher has {REPORTS_EACH} of your reports to read. Please speak to them.")
        return Reports(all=(*reports.all, new))

    await REPORTS.update(service.store, class_id, added)


class Moderator:
    """`teacher` is the name under which what is hidden is noted."""

    def __init__(self, service: TableService, group: Classroom, teacher: str | None = None) -> None:
        self._service, self._store, self._group, self._teacher = service, service.store, group, teacher

    async def game(self, table_id: str) -> Table:
        """Another class's game is as good as none."""
        table = await self._service.table(table_id)
        if (
            table.series not in self._group.register.tables
            and table.series not in await self._group.all_series()
        ):
            raise NoSuchTable
        return table

    async def reported(self, report: Report) -> Remark | None:
        """The words as they were when reported. None if they have gone."""
        try:
            table = await self._service.table(report.table)
        except (NoSuchTable, Damaged):
            return None
        remark = await find(self._service, table, report.remark)
        if remark and remark.words:
            earlier = await asyncio.to_thread(as_first_seen, table, remark.words, report.move)
            return replace(remark, text=earlier or remark.text)
        return remark

    async def close_reports(self, which: Callable[[Report], bool]) -> None:
        await REPORTS.update(
            self._store, self._group.id, lambda kept: Reports(all=tuple(r for r in kept.all if not which(r)))
        )

    # Hiding

    async def hide(self, table_id: str, remark_id: str) -> None:
        """The copy is kept first, so that nothing is lost if this is cut short."""
        table = await self.game(table_id)
        if (remark := await find(self._service, table, remark_id)) is None:
            raise Stale(GONE)
        if remark.kind == "name":
            raise Refusal(None, "A name is hidden by giving its owner another.")
        games = [game.id for game in await self._store.games_of(table.series)]

        def about_it(report: Report) -> bool:
            return report.remark == remark.id and report.table in ([table.id] if remark.words else games)

        reports = filter(about_it, (await REPORTS.read(self._store, self._group.id)).all)
        seen = [*[await self.reported(each) for each in reports], await self._dated(remark, games)]
        await self._keep(table.id, *{each.text: each for each in seen if each}.values())
        if remark.kind == "talk":
            await self._change_games(table.series, partial(hiding.hide_talk, line=remark.line))
        elif remark.kind == "boundary":
            await self._change_games(table.series, partial(_drop_boundary, text=remark.text))
        else:
            await self._service.change(await self._service.get(table.id), partial(_hide_words, table, remark))
        await self.close_reports(about_it)

    async def _dated(self, remark: Remark, games: list[str]) -> Remark:
        """Talk that a rematch carried over has its time in the game at which it was said."""
        for game in games if remark.kind == "talk" and remark.at is None else ():
            if first := await find(self._service, await self._service.table(game), remark.id):
                return first
        return remark

    async def _keep(self, table_id: str, *found: Remark) -> None:
        def added(kept: HiddenWords) -> HiddenWords:
            known = {(each.table, each.remark, each.text) for each in kept.all}
            new = (
                Hidden(
                    table=table_id,
                    remark=remark.id,
                    kind=remark.kind,
                    text=remark.text,
                    member=remark.member,
                    name=remark.name,
                    said=remark.at,
                    hidden=time.time(),
                    teacher=self._teacher,
                )
                for remark in found
                if (table_id, remark.id, remark.text) not in known
            )
            return HiddenWords(all=(*kept.all, *new))

        await HIDDEN.update(self._store, self._group.id, added)

    async def _change_games(self, series: str, decide: Callable[[Draft], None]) -> None:
        done: set[str] = set()
        # A rematch that begins meanwhile copies the latest talk, so look again until there is none.
        while games := [row.id for row in await self._store.games_of(series) if row.id not in done]:
            for table_id in games:
                with suppress(NoSuchTable, Damaged):
                    await self._service.change(await self._service.get(table_id), decide)
            done.update(games)

    # People. Each is a pupil's id or, for someone on no roster, the member who holds a seat.

    async def _member(self, person: str) -> tuple[str, list[str]]:
        """With the series at which they have sat."""
        roster = await ROSTER.read(self._store, self._group.id)
        for pupil in roster.pupils:
            if pupil.id == person:
                own = set(await self._group.all_series())
                return pupil.player, [
                    each for each in await self._store.series_of(pupil.player) if each in own
                ]
        found = [series for series in await self._group.all_series() if await self._has_sat(person, series)]
        if not found and person not in roster.muted:
            raise Refusal(None, NO_SUCH_PUPIL)
        return person, found

    async def _has_sat(self, member: str, series: str) -> bool:
        games = await self._service.listing.games_of(series)
        return any(each[1] == member for game in games for each in (*game["holders"], *game["played"]))

    async def mute(self, person: str, *, muted: bool) -> None:
        member, _ = await self._member(person)

        def changed(roster: Roster) -> Roster:
            others = tuple(each for each in roster.muted if each != member)
            return roster.model_copy(update={"muted": (*others, member) if muted else others})

        await ROSTER.update(self._store, self._group.id, changed)
        await self._group.supervise_all()

    async def rename(self, person: str, name: str) -> None:
        """At every game that they have played. A name that they chose themselves is kept as hidden."""
        member, played = await self._member(person)
        if member != person:
            await ROSTER.update(self._store, self._group.id, lambda roster: roster.changed(person, name=name))
            await self._store.players.rename(member, name)
        for series in played:
            for game in await self._store.games_of(series) if member == person else ():
                for old in (await self._service.table(game.id)).names_of(member) - {name}:
                    await self._keep(series, Remark("name", "name", old, member=member, name=name))
            await self._change_games(series, partial(hiding.rename, member=member, name=name))
        await self.close_reports(lambda report: report.member == member and report.remark.startswith("name"))

    async def allow_talk(self, *, allowed: bool) -> None:
        """At the class's tables, and at those added later."""

        def configure(draft: Draft) -> None:
            table, draft.essential = draft.table, True
            if table.settings.talk != allowed:
                settings = table.settings.model_copy(update={"talk": allowed})
                draft.add(
                    Configured(options=table.options.as_json(), aids=table.aids.as_json(), settings=settings)
                )

        plan = self._group.register.plan
        await self._group.save(plan=plan.model_copy(update={"settings": plan.settings | {"talk": allowed}}))
        await self._group.change_each(None, configure)


def _hide_words(seen: Table, remark: Remark, draft: Draft) -> None:
    assert remark.words
    line, table = remark.words.line, draft.table
    if table.made[line - 1 : line] != seen.made[line - 1 : line]:
        raise Stale(GONE)
    hiding.hide_words(draft, remark.words)


def _drop_boundary(draft: Draft, text: str) -> None:
    draft.essential = True
    for kind, each in draft.table.boundaries:
        if each == text:
            draft.add(Bounded(kind=kind, text=text, remove=True))
