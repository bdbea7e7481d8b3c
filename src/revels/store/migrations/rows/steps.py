"""The order of the work."""

from datetime import date

from sqlalchemy import Connection, text

from revels.store.migrations.rows import answers, classes, ddl, mending, people, remarks, results, seats
from revels.store.migrations.rows.desks import enrol_desks
from revels.store.migrations.rows.logs import Series
from revels.store.migrations.rows.source import Source

REPLACED = ("devices", "links", "teachers", "holders", "bookmarks", "summaries", "players")
"""Each comes before the table that it refers to."""


def migrate(db: Connection) -> None:
    old = Source(db)
    for name in REPLACED:
        db.execute(text(f"DROP TABLE {name}"))
    ddl.metadata.create_all(db)

    schools = classes.read_all(old)
    people.move_players(old, {player for school in schools.values() for player in school.pupils})
    people.move_cards(old)
    classes.settle_orphans(old, schools)
    for school in schools.values():
        classes.move(old, school)
        _move_tables(old, school)
    placed = {each for school in schools.values() for each in school.places}
    for series_id in old.games.keys() - placed:
        series = Series(old, series_id)
        seats.convert(old, series)
        _save(old, series)
    results.move(old, schools.values())
    _move_the_rest(old)

    db.execute(text("INSERT INTO summaries (table_id, body) SELECT id, '' FROM tables"))
    if db.dialect.name == "sqlite" and db.scalar(text("SELECT 1 FROM documents LIMIT 1")):
        # As after any erasure, this has the server rewrite the file.
        db.execute(text("PRAGMA user_version = 1"))
    db.execute(text("DROP TABLE documents"))


def _move_tables(old: Source, school: classes.School) -> None:
    played = [Series(old, each) for each in school.places]
    classes.move_access(old, school, played)
    for series in played:
        seats.convert(old, series)
    enrol_desks(old, school, played)
    remarks.move(old, school, played)
    for series in played:
        mending.obey_class(school, series)
        _save(old, series)
    answers.move(old, school)


def _save(old: Source, series: Series) -> None:
    mending.finish_erasing(old, series)
    people.move_holders(old, series)
    series.save()


def _move_the_rest(old: Source) -> None:
    keys = ((table, key) for table, key in old.texts("shared").items() if table in old.series_of)
    # A link that was half made or half withdrawn opened nothing.
    old.insert("shares", [{"table_id": t, "key": key} for t, key in keys if old.text("share", key) == t])
    pairs = (pair for pair in old.texts("taken-up").items() if old.series_of.keys() >= set(pair))
    old.insert("continuations", [{"table_id": full, "next_id": new} for full, new in pairs])
    old.insert("settings", [{"name": name, "value": value} for name, value in old.documents("setting")])
    days = old.documents("daily")
    old.insert("daily_deals", [{"date": date.fromisoformat(key), "code": day["code"]} for key, day in days])
