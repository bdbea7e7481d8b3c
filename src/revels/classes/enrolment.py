"""How people become pupils and stop being pupils: by the teacher's list, or by sitting down at a desk."""

import secrets
from collections import Counter
from collections.abc import Iterator, Sequence

from sqlalchemy import func, insert, select, update

from revels.classes import codes
from revels.classes.classroom import Classroom
from revels.classes.roster import MOST_PUPILS, Pupil, Roster, namesake_key
from revels.games.errors import Refusal
from revels.players import credentials, rows
from revels.store.schema import pupils
from revels.tables.errors import Forbidden, PupilsOnly
from revels.tables.model import moderation, ownership, seating
from revels.tables.model.draft import Draft
from revels.tables.model.keys import Caller
from revels.tables.model.seats import Seat, name_key, numbered
from revels.tables.model.table import Table
from revels.tables.runtime import ownership as seats
from revels.tables.runtime.listing import series_of
from revels.tables.runtime.transaction import Transaction

MOST_WITH_DESKS = 2000
"""A pupil who comes to a desk with another device each week is enrolled again."""


def _newcomers(roster: Roster, names: Sequence[str]) -> Iterator[str]:
    """Of two Sams, one may be on the roster and the other new."""
    known = Counter(namesake_key(pupil.name) for pupil in roster.pupils)
    for name in names:
        known[key := namesake_key(name)] -= 1
        if known[key] < 0:
            yield name


def _change(tx: Transaction, pupil: Pupil, **changes: object) -> None:
    tx.db.execute(update(pupils).filter_by(player=pupil.player).values(changes))


def _new_code(tx: Transaction, player: str) -> str:
    credentials.add(tx.db, "code", codes.key_of(code := codes.new_code()), player=player)
    return code


def _enrol(tx: Transaction, class_id: str, name: str, enrolled_by: str | None = None) -> str:
    """Gives the pupil's id."""
    player, pupil_id = rows.create(tx.db, name), secrets.token_hex(6)
    last = tx.db.scalar(select(func.max(pupils.c.number)).filter_by(class_id=class_id)) or 0
    row = {
        "player": player,
        "class_id": class_id,
        "id": pupil_id,
        "number": last + 1,
        "enrolled_by": enrolled_by,
    }
    tx.db.execute(insert(pupils), row | {"code": _new_code(tx, player), "muted": False, "work": 0})
    return pupil_id


def add(tx: Transaction, room: Classroom, names: Sequence[str], *, skip_known: bool) -> list[str]:
    """Gives the new pupils' ids. The first list closes enrolment."""
    new = list(_newcomers(room.roster, names)) if skip_known else names
    listed = sum(pupil.enrolled_by is None for pupil in room.roster.pupils)
    if (count := listed + len(new)) > MOST_PUPILS:
        raise Refusal(None, f"A class has at most {MOST_PUPILS} pupils, and that would make {count}.")
    if new and not listed:
        room.save(enrolling=False)
    return [_enrol(tx, room.id, name) for name in numbered(new, room.roster.names())]


def as_pupil(tx: Transaction, table: Table, holder: Seat, claimed: str | None) -> Seat:
    """A newcomer to a class's table, as the pupil that they are or now become. A teacher is neither.

    `claimed` is a seat that they are asking the table to vote them. A name alone proves no seat.
    """
    class_id, player = table.supervision.class_id, holder.person
    if class_id is None or table.supervision.watched_by(Caller(player=player)):
        return holder
    roster = Roster.read(tx.db, class_id)
    if (pupil := roster.of_player(player)) is None:
        pupil = _at_desk(tx, class_id, roster, table, holder, claimed)
    return holder.model_copy(update={"name": pupil.name, "member": pupil.player, "pupil": True})


def _is_stranded(tx: Transaction, class_id: str, table: Table, pupil: Pupil) -> bool:
    """Whether the seat that was freed at this table is a pupil's only way back into today's lesson."""
    today = set(Classroom(tx.db, class_id).series().values())
    if table.series not in today or credentials.of_player(tx.db, "device", pupil.player):
        return False
    others = tx.latest_of(today - {table.series})
    return not any(seat.name and seat.member == pupil.player for each in others for seat in each.table.seats)


def _at_desk(
    tx: Transaction, class_id: str, roster: Roster, table: Table, holder: Seat, claimed: str | None
) -> Pupil:
    name, player = holder.name or "", holder.person
    own = [pupil for pupil in roster.pupils if pupil.enrolled_by == player]
    left = [pupil for pupil in own if not pupil.removed]
    if same := [
        pupil for pupil in left if name_key(name) in (name_key(pupil.name), namesake_key(pupil.name))
    ]:
        return same[0]
    if not table.supervision.enrolling or any(pupil.removed or pupil.muted for pupil in own):
        if len(left) == 1 and not any(seat.name and seat.member == left[0].player for seat in table.seats):
            return left[0]
        raise (
            Forbidden("Sit under the name that you gave before, or ask your teacher.")
            if left
            else PupilsOnly()
        )
    tx.class_changed(class_id)
    for seat in table.seats:
        earlier = roster.of_player(seat.member)
        returning = (seat.vacant or seat.id == claimed) and seating.is_returning(table, seat, name)
        if returning and earlier and earlier.enrolled_by and not earlier.removed:
            # A seat that is still held changes hands only by a vote.
            if not seat.vacant:
                return earlier
            if _is_stranded(tx, class_id, table, earlier):
                _change(tx, earlier, enrolled_by=player)
                return earlier
    if len(roster.pupils) >= MOST_WITH_DESKS:
        raise Refusal(None, "This class is full. Ask your teacher for a code.")
    pupil_id = _enrol(tx, class_id, numbered([name], roster.names())[0], player)
    return Roster.read(tx.db, class_id).pupil(pupil_id)


def _own_tables(tx: Transaction, room: Classroom, pupil: Pupil) -> list[Draft]:
    return tx.latest_of(set(series_of(tx.db, pupil.player)).intersection(room.all_series()))


def mute(tx: Transaction, pupil: Pupil, *, muted: bool) -> None:
    _change(tx, pupil, muted=muted)


def replace_code(tx: Transaction, pupil: Pupil) -> None:
    """Whoever used the old code is signed out. A pupil who was removed is thereby let back in."""
    credentials.revoke(tx.writing, player=pupil.player)
    _change(tx, pupil, code=_new_code(tx, pupil.player), enrolled_by=None)
    for draft in tx.latest_of(series_of(tx.db, pupil.player)):
        ownership.reclaim(draft, pupil.player)


def remove(tx: Transaction, room: Classroom, pupil: Pupil) -> None:
    """Their work stays, for the teacher. Enrolment closes, or they could come back as someone else."""
    credentials.revoke(tx.writing, player=pupil.player)
    _change(tx, pupil, code=None)
    room.save(enrolling=False)
    for draft in _own_tables(tx, room, pupil):
        moderation.remove(draft, pupil.player)


def erase(tx: Transaction, room: Classroom, pupil: Pupil, *, words: bool) -> None:
    remove(tx, room, pupil)
    seats.erase(tx, pupil.player, words=words, pupil_of=room.id)
    rows.erase(tx.writing, pupil.player)
