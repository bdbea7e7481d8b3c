"""The lines that pupils met in games, and their judged answers. Marks are counted from these."""

from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, func, insert, select, update

from revels.play import play
from revels.play.index import word_index
from revels.rehearsal.cards import Card
from revels.store.log_writer import Work
from revels.store.schema import answers, pupils
from revels.tables.model.keys import hashed
from revels.tables.model.table import Table


class Answer(NamedTuple):
    pupil: str
    card: str
    """A line in a game has the id of its sequel's card."""
    correct: bool | None
    """None for a line that they recited, gave up or had help with, or that only a vote allowed."""
    at: float
    game: str = ""
    lesson: int | None = None
    start: int | None = None
    stop: int | None = None

    @property
    def is_meaning(self) -> bool:
        return self.card.startswith("meaning-")

    @property
    def span(self) -> tuple[int, int] | None:
        """In a lesson, the words that were put before them."""
        return None if self.start is None or self.stop is None else (self.start, self.stop)

    @property
    def lines(self) -> tuple[str, ...]:
        """A sentence spans its lines, except as a lesson's question, which stands for one."""
        return _lines_of(self.card) if self.lesson is None else _lines_of(self.card)[:1]


@cache
def card_named(card_id: str) -> Card:
    kind, _, line = card_id.partition("-")
    return Card.model_validate({"kind": kind, "line": line})


@cache
def _lines_of(card_id: str) -> tuple[str, ...]:
    kind, _, line = card_id.partition("-")
    if kind != "meaning":
        return (play().line(line).id,)
    return tuple(dict.fromkeys(word_index().line[word].id for word in card_named(card_id).words))


def read(db: Connection, players: Iterable[str], *which: Any) -> list[Answer]:
    """The earliest first."""
    own = select(*(answers.c[name] for name in Answer._fields)).where(
        answers.c.pupil.in_(list(players)), *which
    )
    return [Answer(*row) for row in db.execute(own.order_by(answers.c.at, answers.c.number))]


def in_lesson(db: Connection, players: Iterable[str], lesson: int) -> list[Answer]:
    return read(db, players, answers.c.lesson == lesson)


def to_cards(db: Connection, players: Iterable[str], card_ids: Iterable[str]) -> list[Answer]:
    return read(db, players, answers.c.card.in_(list(card_ids)))


def lines_met(given: Iterable[Answer], pupil: str | None) -> set[str]:
    return {line for answer in given if answer.pupil == pupil for line in answer.lines}


def _note_work(db: Connection, players: Iterable[str]) -> set[str]:
    """Gives those of them who are pupils."""
    own = pupils.c.player.in_(list(players))
    db.execute(update(pupils).where(own).values(work=pupils.c.work + 1))
    return set(db.scalars(select(pupils.c.player).where(own)))


def record(db: Connection, answer: Answer) -> None:
    """To a question. Nothing is kept for a player who is not a pupil."""
    if _note_work(db, [answer.pupil]):
        last = db.scalar(select(func.max(answers.c.number)).filter_by(pupil=answer.pupil, game="")) or 0
        db.execute(insert(answers), answer._asdict() | {"number": last + 1})


def _in_game(table: Table) -> list[Answer]:
    game, lesson = hashed(table.id), table.supervision.lesson
    at = table.made[-1].at if table.made else table.now.at
    return [
        Answer(member or "", f"sequel-{each.line}", each.answered, at, game, lesson, *each.span)
        for member, each in zip(table.quoters, table.game.quoted(table.state), strict=True)
    ]


def _storing(table: Table, keep: int, members: Iterable[str | None]) -> Work:
    """Replaces a game's rows, from number `keep` on."""
    met, players = list(enumerate(_in_game(table)))[keep:], set(filter(None, members))

    def write(db: Connection) -> None:
        enrolled = _note_work(db, players)
        later = delete(answers).where(answers.c.pupil.in_(enrolled), answers.c.number >= keep)
        db.execute(later.filter_by(game=hashed(table.id)))
        if new := [each._asdict() | {"number": number} for number, each in met if each.pupil in enrolled]:
            db.execute(insert(answers), new)

    return write


def record_lines(before: Table, after: Table) -> Work | None:
    """With the entry in which they were met, or taken back."""
    if len(before.quoters) == len(after.quoters):
        return None
    return _storing(after, min(len(before.quoters), len(after.quoters)), (*before.quoters, *after.quoters))


def lines_of(table: Table) -> Work | None:
    """All that a game's pupils have met in it."""
    return _storing(table, 0, table.quoters) if table.quoters else None
