"""The secrets that prove a player or open a class. Each is stored, and named here, by its hash."""

import time
from collections.abc import Sequence
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, Row, delete, insert, select

from revels.store import Writing
from revels.store.schema import credentials

Kind = Literal["device", "link", "code", "key"]
"""A browser's cookie or a program's token; a private link; a pupil's code; a class's key."""
SIGNED_OUT = "players"
"""The notice that a device may have stopped being the player that it was."""


def add(db: Connection, kind: Kind, proof: str, **columns: str | None) -> None:
    now = time.time()
    db.execute(insert(credentials).values(id=proof, kind=kind, added=now, seen=now, **columns))


def player_of(db: Connection, kind: Kind, proof: str | None) -> str | None:
    player: str | None = db.scalar(select(credentials.c.player).filter_by(id=proof, kind=kind))
    return player


def of_player(db: Connection, kind: Kind, player: str) -> Sequence[Row[Any]]:
    """The oldest first."""
    own = select(credentials).filter_by(player=player, kind=kind)
    return db.execute(own.order_by(credentials.c.added)).all()


def revoke(writing: Writing, *which: ColumnElement[bool], **equal: str | None) -> None:
    writing.db.execute(delete(credentials).where(*which).filter_by(**equal))
    writing.notices.append(SIGNED_OUT)


def keep_latest(writing: Writing, kind: Kind, player: str, count: int) -> None:
    """Revokes those that were used longest ago."""
    own = sorted(of_player(writing.db, kind, player), key=lambda row: row.seen or row.added)
    if oldest := [row.id for row in own[:-count]]:
        revoke(writing, credentials.c.id.in_(oldest))
