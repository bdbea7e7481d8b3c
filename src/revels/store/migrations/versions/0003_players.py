"""Players, with their devices, private links and classes.

Until now a device's id stood wherever a player's does, so each known device becomes a player with that id.
"""

import json
import time

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Text, text

revision = "0003"
down_revision = "0002"

KNOWN = """
SELECT device FROM holders UNION SELECT device FROM bookmarks
UNION SELECT key FROM documents WHERE kind = 'rehearsal'
"""


def player(*, primary_key: bool = False) -> Column[str]:
    owner = ForeignKey("players.id", ondelete="CASCADE")
    return Column("player", Text, owner, nullable=False, primary_key=primary_key)


def claimants() -> set[str]:
    """A device that has asked for a seat is known only to the log, until the vote is carried."""
    found: set[str] = set()
    for body in op.get_bind().scalars(text("""SELECT body FROM entries WHERE body LIKE '%"claimant":%'""")):
        try:
            for event in json.loads(body)["events"]:
                found.update(event.get("question", {}).get("claimant", {}).get("devices", ()))
        except (ValueError, LookupError):
            continue  # A damaged table is reported when it is opened.
    return found


def upgrade() -> None:
    players = op.create_table(
        "players",
        Column("id", Text, primary_key=True),
        Column("name", Text),
        Column("merged_into", Text),
        Column("merging", Boolean),
        sqlite_with_rowid=False,
    )
    op.create_index("players_by_merged_into", "players", ["merged_into"])
    devices = op.create_table(
        "devices",
        Column("id", Text, primary_key=True),
        player(),
        Column("label", Text),
        Column("added", Double, nullable=False),
        Column("seen", Double),
        sqlite_with_rowid=False,
    )
    op.create_index("devices_by_player", "devices", ["player"])
    op.create_table(
        "links",
        Column("id", Text, primary_key=True),
        player(),
        Column("made", Double, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index("links_by_player", "links", ["player"])
    op.create_table(
        "teachers",
        Column("class_id", Text, primary_key=True),
        player(primary_key=True),
        sqlite_with_rowid=False,
    )
    op.create_index("teachers_by_player", "teachers", ["player"])

    known, now = {*op.get_bind().scalars(text(KNOWN)), *claimants()}, time.time()
    op.bulk_insert(players, [{"id": device} for device in known])
    op.bulk_insert(devices, [{"id": device, "player": device, "added": now} for device in known])
