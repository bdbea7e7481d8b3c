"""Writes a row for each seat of a game, with its last move."""

from collections import Counter
from typing import Any

from sqlalchemy import Connection, select

from revels.games.gambit import GAME
from revels.journey.stages import stages
from revels.journey.stars import earned
from revels.store import insert_new
from revels.store.log_writer import Work
from revels.store.schema import daily_tries, lines_met, players, pupils, results
from revels.tables.model.keys import hashed
from revels.tables.model.table import Table
from revels.tables.runtime.scoring import has_scores


def credited(table: Table, seat: str) -> str | None:
    """The member who made more than half of a seat's moves. What a bot mostly played is nobody's."""
    movers = Counter(made.by for move, made in zip(table.moves, table.made, strict=True) if move.seat == seat)
    return next((member for member, count in movers.items() if 2 * count > movers.total()), None)


def _owner(table: Table, member: str | None) -> str | None:
    """A device that owns several seats is shared, so it is credited with none."""
    owner = next((seat.owner for seat in table.seats if member and seat.member == member), None)
    return owner if sum(seat.owner == owner for seat in table.seats) == 1 else None


def _row(table: Table, seat: str) -> dict[str, Any]:
    assert table.outcome
    at, member, is_gambit = table.made[-1].at, credited(table, seat), table.game is GAME
    from_memory = is_gambit and table.state.options.recitation in ("by_heart", "table")
    stage = stages().get(table.dealing.stage or "")
    return {
        "game": hashed(table.id),
        "seat": seat,
        "part": 0,
        "table_id": table.id,
        "rules": table.game.name,
        "at": at,
        "won": seat in table.outcome.winners,
        "player": _owner(table, member),
        "pupil": member,
        "lesson": table.supervision.lesson or None,
        "level": table.settings.level if table.bots else None,
        "by_heart": from_memory and seat not in table.context.aids.prompted,
        "daily": table.dealing.date,
        # One that ended after its code was given out is left out.
        "compared": member is not None and at < table.dealing.secret_until,
        "stage": stage.id if stage and stage.seat == seat else None,
        "stars": earned(stage, table.state) if stage and stage.seat == seat else None,
        "scoring": has_scores(table.game),
    }


def results_of(table: Table) -> Work | None:
    """Rows that exist are left as they are."""
    if table.outcome is None:
        return None
    rows = [_row(table, seat) for seat in table.game.seats(table.state)]
    requests = GAME.view(table.state, None, history=True)["history"]["requests"] if table.game is GAME else []
    lines = {request["place"]["line"] for request in requests if request["place"]}

    def write(db: Connection) -> None:
        members = {each for row in rows for each in (row["player"], row["pupil"]) if each}
        known = set(db.scalars(select(players.c.id).where(players.c.id.in_(members))))
        enrolled = set(db.scalars(select(pupils.c.player).where(pupils.c.player.in_(members))))
        # After two players have become one, only one of their tries at a deal is compared.
        first_try = table.dealing.date and db.scalar(select(daily_tries.c.game).filter_by(table_id=table.id))
        kept = [
            row
            | {"compared": row["compared"] and bool(first_try)}
            | {
                name: row[name] if row[name] in ids else None
                for name, ids in (("player", known), ("pupil", enrolled))
            }
            for row in rows
        ]
        db.execute(insert_new(db, results), kept)
        if met := [
            {"player": row["player"], "line": line} for row in kept if row["player"] for line in lines
        ]:
            db.execute(insert_new(db, lines_met), met)
        if enrolled:
            db.execute(pupils.update().where(pupils.c.player.in_(enrolled)).values(work=pupils.c.work + 1))

    return write


def record_results(before: Table, after: Table) -> Work | None:
    return None if before.outcome else results_of(after)
