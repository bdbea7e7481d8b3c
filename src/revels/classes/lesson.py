"""A lesson: what its tables start from, and how far it has got."""

from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field
from sqlalchemy import Row

from revels.games.contract import Json, Model
from revels.games.registry import game_named
from revels.tables.model import creation
from revels.tables.model.dealing import DealText, preset_options, shared_deal
from revels.tables.model.draft import Draft
from revels.tables.model.keys import new_secret

MOST_TABLES = 50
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
            settings={"talk": False} | self.settings,
            deal=self.deal or (new_secret() if self.same_deal else None),
        )
        table = plan.table().table
        return plan.model_copy(update={"options": table.options.as_json(), "aids": table.aids.as_json()})


class Lesson(NamedTuple):
    number: int
    """From 1; 0 in a class that has had no lesson yet."""
    title: str | None
    began: float | None
    state: LessonState
    plan: Plan
    locked: bool
    """Whether the teacher last locked all the tables, so that one added later is locked too."""
    tables: int
    """How many it has had, deleted ones too."""
    last_act: int
    """Questions come from the acts up to this one."""


def lesson_from(row: Row[Any]) -> Lesson:
    plan = Plan.model_validate(row.plan)
    game = game_named(plan.game)
    last_act = game.acts_studied(game.aids.model_validate(plan.aids)) or row.last_act
    return Lesson(row.number, row.title, row.began, row.state, plan, row.locked, row.tables, last_act)
