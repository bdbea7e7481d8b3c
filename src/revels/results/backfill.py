"""Completes, from a game's log, the results that a migration could write only in part."""

from sqlalchemy import Connection, delete, select, update

from revels.results.recording import results_of
from revels.store.log_writer import Work
from revels.store.schema import results
from revels.tables.model.keys import hashed
from revels.tables.model.table import Table


def completed_results(table: Table) -> Work | None:
    """Whatever is stored stands: scores, and who was credited, whichever rule did that."""
    if (record := results_of(table)) is None:
        return None
    game = results.c.game == hashed(table.id)

    def write(db: Connection) -> None:
        stored = db.execute(select(results).where(game)).mappings().all()
        db.execute(delete(results).where(game, results.c.part == 0))
        record(db)
        for row in (row for row in stored if row["part"] == 0):
            known = {name: value for name, value in row.items() if value is not None and value is not False}
            if not row["at"]:
                del known["at"]
            for name in ("player", "pupil"):
                if any(other[name] for other in stored if other["seat"] == row["seat"]):
                    known[name] = row[name]
            own = update(results).where(game).filter_by(seat=row["seat"], part=0)
            db.execute(own.values(known | {"scoring": row["scoring"]}))

    return write
