"""A teacher's powers over what is said in a class: reading reports, hiding words and renaming."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import Row, delete, func, insert, select

from revels.classes.classroom import Classroom
from revels.classes.remarks import Remark, as_first_seen, remarks
from revels.classes.roster import Pupil
from revels.games.errors import Refusal
from revels.players import rows
from revels.store.schema import hidden_words, reports
from revels.tables.errors import NoSuchTable, OverLimit, Stale
from revels.tables.model import hiding
from revels.tables.model.events import Bounded
from revels.tables.model.seats import numbered
from revels.tables.model.table import Table
from revels.tables.runtime.listing import series_of
from revels.tables.runtime.transaction import Transaction

REPORTS_EACH = 20
"""How many of one pupil's reports may be waiting."""
GONE = "Those words are no longer there. They may have been struck, hidden or taken back."


def _find(tx: Transaction, table: Table, remark_id: str) -> Remark | None:
    return next((each for each in remarks(table, tx.log(table.id) or []) if each.id == remark_id), None)


def open_reports(room: Classroom) -> Sequence[Row[Any]]:
    return room.db.execute(select(reports).filter_by(class_id=room.id).order_by(reports.c.at)).all()


def as_reported(table: Table, remark: Remark, move: int) -> Remark:
    """As it stood after that move, if its writer has since changed it."""
    earlier = as_first_seen(table, remark.words, move) if remark.words else None
    return replace(remark, text=earlier or remark.text)


def report(tx: Transaction, room: Classroom, table: Table, reporter: str | None, remark_id: str) -> None:
    """Changes nothing at the table, so nobody there can tell."""
    if (remark := _find(tx, table, remark_id)) is None:
        raise Stale(GONE)
    author, by = (pupil and pupil.player for pupil in map(room.roster.of_player, (remark.member, reporter)))
    new = {"table_id": table.id, "remark": remark.id, "move": remark.words.move if remark.words else 0}
    own = [each for each in open_reports(room) if each.reporter == by]
    if any(new.items() <= each._asdict().items() for each in own):
        return
    if len(own) >= REPORTS_EACH:
        raise OverLimit(f"Your teacher has {REPORTS_EACH} of your reports to read. Please speak to them.")
    made = {"class_id": room.id, "id": secrets.token_hex(6), "author": author, "reporter": by, "at": tx.now}
    tx.db.execute(insert(reports), new | made)


class Moderator:
    """`teacher` is the name under which what is hidden is noted."""

    def __init__(self, tx: Transaction, room: Classroom, teacher: str | None) -> None:
        self._tx, self._room, self._teacher = tx, room, teacher

    def close_reports(self, *ids: str) -> None:
        self._tx.db.execute(delete(reports).filter_by(class_id=self._room.id).where(reports.c.id.in_(ids)))

    def hide(self, table_id: str, remark_id: str) -> None:
        tx, draft = self._tx, self._tx.draft(table_id)
        table = draft.table
        if table.supervision.class_id != self._room.id:
            raise NoSuchTable
        if (remark := _find(tx, table, remark_id)) is None:
            raise Stale(GONE)
        if remark.kind == "name":
            raise Refusal(None, "A name is hidden by giving its owner another.")
        # A rematch copies the latest talk, and the lines and veils.
        games = [draft] if remark.words else tx.games_of([table.series])
        ids = {each.table.id for each in games}
        closed = [
            each for each in open_reports(self._room) if each.remark == remark.id and each.table_id in ids
        ]
        if remark.kind == "talk":
            remark = next(filter(None, (_find(tx, each.table, remark.id) for each in games)))
        versions = (*(as_reported(table, remark, each.move) for each in closed), remark)
        for version in {each.text: each for each in versions}.values():
            self._keep(version)
        for game in games:
            if remark.words:
                hiding.hide_words(game, remark.words)
            elif remark.kind == "talk":
                hiding.hide_talk(game, remark.line)
            else:
                for kind, text in game.table.boundaries:
                    if text == remark.text:
                        game.add(Bounded(kind=kind, text=text, remove=True))
        self.close_reports(*(each.id for each in closed))

    def _keep(self, remark: Remark) -> None:
        room = self._room
        author = room.roster.of_player(remark.member)
        last = room.db.scalar(select(func.max(hidden_words.c.number)).filter_by(class_id=room.id)) or 0
        whose = {"author": author.player} if author else {"name": remark.name}
        words = {"kind": remark.kind, "text": remark.text, "said": remark.at}
        noted = {"class_id": room.id, "number": last + 1, "hidden": self._tx.now, "teacher": self._teacher}
        room.db.execute(insert(hidden_words), {**whose, **words, **noted})

    def rename(self, pupil: Pupil, name: str) -> None:
        """At every game that they have played. A name that they chose themselves is kept as hidden."""
        tx, room = self._tx, self._room
        (name,) = numbered([name], room.roster.names(but=pupil))
        rows.rename(tx.db, pupil.player, name)
        tx.writing.erases = True
        if pupil.enrolled_by and name != pupil.name:
            self._keep(Remark("name", "name", pupil.name, member=pupil.player))
        for draft in tx.games_of(set(series_of(tx.db, pupil.player)).intersection(room.all_series())):
            hiding.rename(draft, pupil.player, name)
        about = (each for each in open_reports(room) if each.author == pupil.player)
        self.close_reports(*(each.id for each in about if each.remark.startswith("name")))
