"""Making, merging and erasing a player's rows. Their seats are in tables' logs, which are changed beside."""

import json
import secrets
from datetime import UTC, datetime

from sqlalchemy import Connection, delete, exists, insert, select, update

from revels.players.credentials import SIGNED_OUT, of_player
from revels.store import Writing
from revels.store.log_writer import NOBODYS_RESULT
from revels.store.schema import metadata, players, recipients, results


def create(db: Connection, name: str | None = None) -> str:
    db.execute(insert(players).values(id=(player := secrets.token_hex(16)), name=name))
    return player


def name_of(db: Connection, player: str | None) -> str | None:
    name: str | None = db.scalar(select(players.c.name).filter_by(id=player))
    return name


def rename(db: Connection, player: str, name: str) -> None:
    db.execute(update(players).filter_by(id=player).values(name=name))


def merge(writing: Writing, old: str, new: str) -> None:
    """Moves every row that refers to `old`. Where both have one for the same thing, `new` keeps theirs."""
    db = writing.db
    for table in metadata.sorted_tables:
        for column in (key.parent for key in table.foreign_keys if key.column is players.c.id):
            moving = update(table).where(column == old).values({column.name: new})
            if column.primary_key:
                own = table.alias()
                same = (own.c[each.name] == (new if each is column else each) for each in table.primary_key)
                moving = moving.where(~exists().where(*same))
            db.execute(moving)
    gone = db.execute(select(players).filter_by(id=old)).one()
    for column in (players.c.name, players.c.preferences):
        db.execute(
            update(players)
            .where(players.c.id == new, column.is_(None))
            .values({column: gone._mapping[column]})
        )
    db.execute(delete(players).filter_by(id=old))
    writing.notices.append(SIGNED_OUT)


def erase(writing: Writing, player: str) -> None:
    """A result that outlasts them names nobody."""
    own = (results.c.player == player) | (results.c.pupil == player)
    games = writing.db.scalars(select(results.c.game).where(own, results.c.table_id.is_(None))).all()
    writing.db.execute(delete(players).filter_by(id=player))
    writing.db.execute(delete(results).where(results.c.game.in_(games), NOBODYS_RESULT))
    writing.notices.append(SIGNED_OUT)
    writing.erases = True


def _dated(moment: float | None) -> str | None:
    return datetime.fromtimestamp(moment, UTC).isoformat(timespec="seconds") if moment else None


def files(db: Connection, player: str) -> dict[str, str]:
    """A device's address at its push service is a secret, so only the fact that it has one is given."""
    own = db.execute(select(players).filter_by(id=player)).one()
    devices = [
        {
            "label": device.label,
            "added": _dated(device.added),
            "seen": _dated(device.seen),
            "notified": db.scalar(select(exists().where(recipients.c.device == device.id))),
        }
        for device in of_player(db, "device", player)
    ]
    kept = {"name": own.name, "preferences": own.preferences or {}, "devices": devices}
    return {"you.json": json.dumps(kept, indent=2, ensure_ascii=False)}
