"""A lesson as it is stored: what its tables start from, and how far it has got.

A class's own document holds its current lesson. Each of the others is shelved in a document of its own,
so that no page's cost grows with the term.
"""

from collections.abc import Iterable
from contextlib import suppress
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from revels.games.contract import Json, Model
from revels.games.registry import game_named
from revels.store import Conflict, Store
from revels.store.store import LESSON_BY_SERIES
from revels.tables.model import creation
from revels.tables.model.dealing import DealText, preset_options, shared_deal
from revels.tables.model.draft import Draft
from revels.tables.model.keys import new_secret

SHELF = "lesson"
MOST_TABLES = 40
LEAST_LINES = 5
"""Every pupil meets this many different lines in a lesson, by questions if the game gave too few."""

LessonState = Literal["playing", "paused", "ended"]


class Plan(Model):
    """What each of a lesson's tables starts from."""

    game: str
    options: Json = Field(default_factory=dict)
    aids: Json = Field(default_factory=dict)
    settings: Json = Field(default_factory=dict)
    deal: str | None = None
    """Names the deals that all its tables play. It gives away every hand."""

    def table(self) -> Draft:
        dealing = shared_deal(game_named(self.game), self.deal) if self.deal else None
        return creation.new_table(
            self.game, self.options, self.aids, self.settings, in_class=True, dealing=dealing
        )


class Choices(Model):
    """A plan as a teacher asks for it."""

    game: str
    preset: Annotated[str | None, Field(description="Named options, which `options` change.")] = None
    options: Json = Field(default_factory=dict)
    aids: Json = Field(default_factory=dict)
    settings: Json = Field(default_factory=dict)
    same_deal: Annotated[bool, Field(description="Every table plays the same deals.")] = False
    deal: Annotated[DealText | None, Field(description="The deal that every table plays first.")] = None
    last_act: Annotated[
        int | None,
        Field(ge=1, le=5, description="The last act for questions, if the aids do not say."),
    ] = None

    def plan(self) -> Plan:
        """With every default filled in. Raises Malformed for anything that a table would refuse."""
        preset = {} if self.preset is None else preset_options(game_named(self.game), self.preset)
        plan = Plan(
            game=self.game,
            options=preset | self.options,
            aids=self.aids,
            settings=self.settings,
            deal=self.deal or (new_secret() if self.same_deal else None),
        )
        table = plan.table().table
        return plan.model_copy(update={"options": table.options.as_json(), "aids": table.aids.as_json()})


class Lesson(Model):
    """The defaults describe the tables of a class that was made before there were lessons."""

    number: int = 1
    """From 1; 0 in a class that has had no lesson yet."""
    title: str | None = None
    began: float | None = None
    """None until its tables have been linked to it. No game that ended earlier is counted."""
    state: LessonState = "playing"
    last_act: int = 5
    """Questions come from the acts up to this one, unless the game's own aids say."""


class ShelvedLesson(Model):
    format: Literal[1] = 1
    lesson: Lesson
    plan: Plan
    tables: tuple[str, ...]
    """The series at each table."""
    locked: bool = False

    @property
    def last_act(self) -> int:
        game = game_named(self.plan.game)
        return game.acts_studied(game.aids.model_validate(self.plan.aids)) or self.lesson.last_act


class LessonId(NamedTuple):
    class_id: str
    number: int

    @property
    def key(self) -> str:
        """Of each document about the lesson. It is erased with the class, as its key starts with that id."""
        return f"{self.class_id}.lesson-{self.number}"

    def names_pupil(self, member: str) -> bool:
        """Whether a seat's member is, or was, on the class's roster."""
        return member.startswith(f"{self.class_id}.")


async def link(store: Store, lesson: LessonId, series_ids: Iterable[str]) -> None:
    for series in series_ids:
        with suppress(Conflict):
            await store.put(LESSON_BY_SERIES, series, f"{lesson.class_id} {lesson.number}", 0)


async def lesson_of(store: Store, series: str) -> LessonId | None:
    """The class and lesson that a series of games belongs to."""
    if (stored := await store.get(LESSON_BY_SERIES, series)) is None:
        return None
    class_id, number = stored[0].split()
    return LessonId(class_id, int(number))


async def shelved(store: Store, lessons: Iterable[LessonId]) -> list[ShelvedLesson]:
    """In the order asked for. The copy of a lesson that has been taken up again is out of date."""
    keys = [lesson.key for lesson in lessons]
    found = await store.get_many(SHELF, keys)
    return [ShelvedLesson.model_validate_json(found[key]) for key in keys if key in found]


async def shelve(store: Store, class_id: str, whole: ShelvedLesson) -> None:
    key = LessonId(class_id, whole.lesson.number).key
    before = await store.get(SHELF, key)
    await store.put(SHELF, key, whole.model_dump_json(), before[1] if before else 0)
