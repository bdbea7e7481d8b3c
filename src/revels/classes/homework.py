"""The homework that a class has been set: a passage or a part, to learn or to understand, by a day."""

from collections.abc import Collection
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from sqlalchemy import delete, insert, select, update

from revels.classes.classroom import Classroom
from revels.classes.roster import Pupil
from revels.games.errors import Refusal
from revels.rehearsal.cards import Card
from revels.rehearsal.passages import AskedKind, Selection, cards_of
from revels.store.schema import homework, homework_pupils

Aim = Literal["learn", "understand"]
ASKED: dict[Aim, AskedKind] = {"learn": "line", "understand": "meaning"}
MOST_HOMEWORK = 200


class NoSuchHomework(Exception):
    def __init__(self) -> None:
        super().__init__("There is no such homework. It may have been deleted.")


class Questions(NamedTuple):
    title: str
    heading: str
    """The title without the play's words, which would give answers away."""
    cards: dict[str, Card]
    """A new one for each question, by id."""


@lru_cache(maxsize=2000)
def _questions(aim: Aim, fields: tuple[tuple[str, Any], ...]) -> Questions:
    selection = Selection(**dict(fields))
    cards = {card.id: card for card in cards_of(selection, {}, [ASKED[aim]])}
    return Questions(selection.title, selection.heading, cards)


class Homework(NamedTuple):
    id: int
    """Counts up from 1 in each class, and is never used again."""
    aim: Aim
    selection: dict[str, Any]
    """The fields of a `Selection`."""
    due: date
    ends: float
    """When the day that it is due ends, where the teacher is."""
    began: float = 0
    """Only later answers count."""
    pupils: frozenset[str] | None = None
    """The players for whom it is set, unless it is for the whole class."""

    @property
    def questions(self) -> Questions:
        """Slow the first time, so never asked for in a transaction."""
        return _questions(self.aim, tuple(self.selection.items()))

    def is_for(self, pupil: Pupil) -> bool:
        return self.pupils is None or pupil.player in self.pupils


def end_of(day: date, utc_offset: int) -> float:
    """`utc_offset` is in minutes east of Greenwich."""
    return (datetime.combine(day, time(), UTC) + timedelta(days=1, minutes=-utc_offset)).timestamp()


def require_questions(selection: Selection, aim: Aim) -> None:
    if not selection.lines:
        raise Refusal(None, "That part has no lines there. Choose another scene or part.")
    if not cards_of(selection, {}, [ASKED[aim]]):
        if cards_of(selection.model_copy(update={"sensitive": True}), {}, [ASKED[aim]]):
            raise Refusal(
                None, "Those lines are a sensitive passage. Include such passages, or choose others."
            )
        raise Refusal(None, "There is nothing to ask about those lines. Choose more.")


def of_class(room: Classroom) -> list[Homework]:
    """In the order in which it is due."""
    named: dict[int, set[str]] = {}
    for row in room.db.execute(select(homework_pupils).filter_by(class_id=room.id)):
        named.setdefault(row.homework, set()).add(row.pupil)
    own = select(*(homework.c[name] for name in Homework._fields[:-1]), homework.c.for_all).filter_by(
        class_id=room.id
    )
    rows = room.db.execute(own.order_by(homework.c.due, homework.c.id))
    return [
        Homework(*row[:-1])._replace(pupils=None if row.for_all else frozenset(named.get(row.id, ())))
        for row in rows
    ]


def find(room: Classroom, homework_id: int) -> Homework:
    if found := [each for each in of_class(room) if each.id == homework_id]:
        return found[0]
    raise NoSuchHomework


def add(room: Classroom, new: Homework, pupils: Collection[Pupil] | None) -> None:
    """It is given the class's next id."""
    if len(of_class(room)) >= MOST_HOMEWORK:
        raise Refusal(None, f"A class has at most {MOST_HOMEWORK} pieces of homework. Delete an old one.")
    room.save(last_homework=(number := room.row.last_homework + 1))
    row = new._asdict() | {"id": number, "class_id": room.id, "for_all": pupils is None}
    room.db.execute(insert(homework).values({name: value for name, value in row.items() if name != "pupils"}))
    for pupil in pupils or ():
        room.db.execute(insert(homework_pupils).values(pupil=pupil.player, homework=number, class_id=room.id))


def move(room: Classroom, homework_id: int, due: date, utc_offset: int) -> None:
    own = update(homework).filter_by(class_id=room.id, id=find(room, homework_id).id)
    room.db.execute(own.values(due=due, ends=end_of(due, utc_offset)))


def remove(room: Classroom, homework_id: int) -> None:
    room.db.execute(delete(homework).filter_by(class_id=room.id, id=find(room, homework_id).id))
