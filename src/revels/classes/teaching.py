"""Running a class's lessons: beginning one, seating pupils, pausing, ending and taking one up again."""

import time
from collections.abc import Collection, Sequence
from functools import partial

from revels.classes import grouping, moderation
from revels.classes.classroom import Classroom, NumberedTable
from revels.classes.lesson import MOST_TABLES, Lesson, LessonId, LessonState, Plan, ShelvedLesson, link
from revels.classes.recording import Recorder
from revels.classes.roster import Pupil
from revels.games.errors import Refusal
from revels.games.registry import game_named
from revels.tables.model import lobby, series
from revels.tables.model.draft import Draft
from revels.tables.model.summary import held_by
from revels.tables.runtime.service import TableService


def table_of(tables: Sequence[NumberedTable], pupil: Pupil) -> NumberedTable | None:
    seated = (each for each in tables if each.latest and held_by(each.latest, pupil.player))
    return next(seated, None)


class Teaching:
    """`teacher` is the player who may then watch the locked tables."""

    def __init__(self, service: TableService, recorder: Recorder, group: Classroom, teacher: str) -> None:
        self._service, self._recorder, self._group, self._teacher = service, recorder, group, teacher

    async def begin(
        self, title: str | None, plan: Plan, groups: Sequence[Sequence[Pupil]], last_act: int | None
    ) -> None:
        """Makes a table for each group, open to all if that is empty, and pauses the lesson before."""
        group = self._group
        if len(groups) > MOST_TABLES:
            raise Refusal(None, f"A lesson has at most {MOST_TABLES} tables. Make the groups larger.")
        drafts = [self._table_for(plan, pupils) for pupils in groups]
        lesson = Lesson(
            number=group.register.lessons + 1,
            title=title,
            began=time.time(),
            last_act=last_act or group.current.last_act,
        )
        made: list[str] = []
        try:
            for draft in drafts:
                made.append(await self._service.create(draft))
            await link(self._service.store, LessonId(group.id, lesson.number), made)
            await self._switch(
                ShelvedLesson(lesson=lesson, plan=plan, tables=tuple(made), locked=all(groups))
            )
        except Exception:
            await self._service.delete(*made)
            raise
        await self.set_state("playing")

    def _table_for(self, plan: Plan, pupils: Sequence[Pupil]) -> Draft:
        draft = plan.table()
        grouping.seat_group(draft, pupils)
        if pupils:
            self._group.admit_teacher(draft, self._teacher)
            series.lock(draft, locked=True)
        return draft

    async def _switch(self, lesson: ShelvedLesson) -> None:
        if self._group.register.lesson.state == "playing" and self._group.register.lessons:
            await self.set_state("paused")
        await self._group.switch_to(lesson)

    async def set_state(self, state: LessonState) -> None:
        """Stopping also counts the lines met so far, so that marks and questions take them in."""
        group = self._group
        if not group.register.lessons:
            raise Refusal(None, "This class has had no lesson yet.")
        await group.link_tables()
        if state == "playing":
            await self._save_state(state)
            await moderation.pause(self._service, group, paused=False)
            return
        # It has not ended, and so asks no questions, until its lines have been counted.
        await self._save_state("paused")
        await group.supervise_all()
        began = group.register.lesson.began or 0
        await self._recorder.catch_up(group.lesson_id, group.register.tables, began, unfinished=True)
        await self._save_state(state)

    async def _save_state(self, state: LessonState) -> None:
        if (lesson := self._group.register.lesson).state != state:
            await self._group.save(lesson=lesson.model_copy(update={"state": state}))

    async def take_up(
        self, number: int | None, roster: Sequence[Pupil], present: Collection[str] | None
    ) -> None:
        """With the ids of those `present`, the others are marked away and newcomers are given seats."""
        group = self._group
        if number not in (None, group.register.lesson.number):
            await self._switch(await group.lesson(number))

        def call_register(draft: Draft) -> None:
            for pupil in roster:
                if pupil.removed:
                    grouping.unseat_pupil(draft, pupil)
                elif present is not None and pupil.id not in present:
                    grouping.mark_absent(draft, pupil)

        await group.change_each(None, call_register)
        await self.seat([pupil for pupil in roster if pupil.id in (present or ()) and not pupil.removed])
        await self.set_state("playing")

    async def seat(self, pupils: Sequence[Pupil], number: int | None = None) -> None:
        """At that table; or else at their own, the emptiest with room, or a new one."""
        group = self._group
        await group.link_tables()
        game = game_named(group.register.plan.game)
        for pupil in pupils:
            tables = await group.tables()
            own = table_of(tables, pupil)
            roomy = {
                each.number: len(each.latest["holders"])
                for each in tables
                if each.latest and grouping.has_room(game, each.latest)
            }
            wanted = number or (own.number if own else min(roomy, key=roomy.__getitem__, default=None))
            if wanted is None:
                await group.add_table(self._teacher, partial(grouping.seat_group, group=[pupil]))
                continue
            await group.change_one(wanted, partial(grouping.seat_pupil, pupil=pupil))
            if own and own.number != wanted:
                await group.change_one(own.number, partial(grouping.unseat_pupil, pupil=pupil))

    async def start_tables(self) -> None:
        """Each that has enough players."""
        if self._group.register.lesson.state != "playing":
            raise Refusal(None, "The lesson is not being played. Take it up first.")
        await self._group.change_each(None, lambda d: lobby.start(d) if lobby.ready(d.table) else None)
