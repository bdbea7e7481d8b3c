"""The homework that a class has been set: a passage or a part, to learn or to understand, by a day."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Literal

from revels.games.contract import Model
from revels.games.errors import Refusal
from revels.rehearsal.cards import Card, Cards
from revels.rehearsal.passages import AskedKind, Selection, cards_of

Aim = Literal["learn", "understand"]
ASKED: dict[Aim, AskedKind] = {"learn": "line", "understand": "meaning"}
MOST_HOMEWORK = 200


class NoSuchHomework(Exception):
    pass


class Homework(Model):
    id: int
    """Counts up from 1 in each class, and is never used again."""
    title: str
    aim: Aim
    selection: dict[str, str]
    """The fields of a `Selection`, left unchecked here so that reading a year's homework is cheap."""
    questions: int
    due: date
    ends: float
    """When the day that it is due ends, where the teacher is."""

    def cards(self, held: Cards | None = None) -> list[Card]:
        """One for each question: the learner's own, or else a new one."""
        return cards_of(Selection(**self.selection), held or {}, [ASKED[self.aim]])


def end_of(day: date, utc_offset: int) -> float:
    """`utc_offset` is in minutes east of Greenwich."""
    return (datetime.combine(day, time(), UTC) + timedelta(days=1, minutes=-utc_offset)).timestamp()


class HomeworkList(Model):
    """A class's homework as it is stored, in the order in which it is due."""

    format: Literal[1] = 1
    last_id: int = 0
    items: tuple[Homework, ...] = ()

    def get(self, homework_id: int) -> Homework:
        for homework in self.items:
            if homework.id == homework_id:
                return homework
        raise NoSuchHomework("There is no such homework. It may have been deleted.")

    def added(self, selection: Selection, aim: Aim, due: date, utc_offset: int) -> "HomeworkList":
        if len(self.items) >= MOST_HOMEWORK:
            raise Refusal(None, f"A class has at most {MOST_HOMEWORK} pieces of homework. Delete an old one.")
        if not selection.lines:
            raise Refusal(None, "That part has no lines there. Choose another scene or part.")
        if not (cards := cards_of(selection, {}, [ASKED[aim]])):
            raise Refusal(None, "Those lines are plain already, so there is nothing to ask. Choose more.")
        homework = Homework(
            id=self.last_id + 1,
            title=selection.title,
            aim=aim,
            selection=selection.model_dump(exclude_none=True),
            questions=len(cards),
            due=due,
            ends=end_of(due, utc_offset),
        )
        return self.model_copy(update={"last_id": homework.id})._with(homework)

    def moved(self, homework_id: int, due: date, utc_offset: int) -> "HomeworkList":
        moved = self.get(homework_id).model_copy(update={"due": due, "ends": end_of(due, utc_offset)})
        return self.without(homework_id)._with(moved)

    def without(self, homework_id: int) -> "HomeworkList":
        gone = self.get(homework_id)
        return self.model_copy(update={"items": tuple(each for each in self.items if each is not gone)})

    def _with(self, homework: Homework) -> "HomeworkList":
        items = sorted((*self.items, homework), key=lambda each: (each.due, each.id))
        return self.model_copy(update={"items": tuple(items)})
