"""The tables that this migration makes. `revels.store.schema` explains their columns."""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    text,
)

metadata = MetaData()


def _required(name: str, kind: Any, **settings: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, **settings)


def _owned_by(target: str, name: str, **settings: Any) -> Column[str]:
    return Column(name, Text, ForeignKey(target, ondelete="CASCADE"), **{"nullable": False, **settings})


def _outliving(target: str, name: str) -> Column[str]:
    return Column(name, Text, ForeignKey(target, ondelete="SET NULL"), index=True)


def _where(condition: str) -> dict[str, Any]:
    return {"sqlite_where": text(condition), "postgresql_where": text(condition)}


# These two exist already, and are named here so that others can refer to them.
Table("tables", metadata, Column("id", Text, primary_key=True))
Table("series", metadata, Column("id", Text, primary_key=True))

Table("settings", metadata, Column("name", Text, primary_key=True), _required("value", JSON))


Table(
    "summaries",
    metadata,
    _owned_by("tables.id", "table_id", primary_key=True),
    _required("body", Text),
    Column("due", Double),
    _required("format", Integer, server_default="0"),
    _required("finished", Boolean, server_default=text("false")),
    Index("summaries_by_due", "due", **_where("due IS NOT NULL")),
)

Table(
    "continuations",
    metadata,
    _owned_by("tables.id", "table_id", primary_key=True),
    _owned_by("tables.id", "next_id", index=True),
)

Table(
    "shares",
    metadata,
    _owned_by("tables.id", "table_id", primary_key=True),
    _required("key", Text, index=True, unique=True),
)


Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text),
    Column("preferences", JSON(none_as_null=True)),
    sqlite_with_rowid=False,
)

Table(
    "credentials",
    metadata,
    Column("id", Text, primary_key=True),
    _required("kind", Text),
    _owned_by("players.id", "player", nullable=True, index=True),
    _owned_by("classes.id", "class_id", nullable=True, index=True),
    Column("label", Text),
    _required("added", Double),
    Column("seen", Double),
)

Table(
    "holders",
    metadata,
    _owned_by("series.id", "series", primary_key=True),
    _owned_by("players.id", "player", primary_key=True, index=True),
)

Table(
    "bookmarks",
    metadata,
    _owned_by("tables.id", "table_id", primary_key=True),
    _owned_by("players.id", "player", primary_key=True, index=True),
    _required("moves", Integer),
)

Table(
    "cards",
    metadata,
    _owned_by("players.id", "player", primary_key=True),
    Column("id", Text, primary_key=True),
    _required("place", Integer),
    _required("added", BigInteger),
    Column("tried", Double),
    _required("body", Text),
    Index("cards_by_place", "player", "place"),
    Index("cards_by_tried", "player", "tried"),
)

Table(
    "receipts",
    metadata,
    Column("id", Text, primary_key=True),
    _required("request", Text),
    _required("salt", Text),
    _required("outcome", JSON),
    _required("made", Double, index=True),
    _owned_by("players.id", "player", nullable=True, index=True),
    _owned_by("series.id", "series", nullable=True, index=True),
    _owned_by("classes.id", "class_id", nullable=True, index=True),
)


Table(
    "classes",
    metadata,
    Column("id", Text, primary_key=True),
    _required("title", Text),
    _required("revision", Integer),
    _required("lesson", Integer),
    _required("enrolling", Boolean),
    _required("talk", Boolean),
    _required("writer", Boolean),
    _required("last_homework", Integer),
)

Table(
    "teachers",
    metadata,
    _owned_by("classes.id", "class_id", primary_key=True),
    _owned_by("players.id", "player", primary_key=True, index=True),
)

Table(
    "watchers",
    metadata,
    _owned_by("classes.id", "class_id", primary_key=True),
    _owned_by("players.id", "player", primary_key=True, index=True),
)

Table(
    "pupils",
    metadata,
    _owned_by("players.id", "player", primary_key=True),
    _owned_by("classes.id", "class_id"),
    _required("id", Text),
    _required("number", Integer),
    Column("code", Text),
    _required("muted", Boolean),
    _outliving("players.id", "enrolled_by"),
    _required("work", Integer),
    Index("pupils_by_class", "class_id", "id", unique=True),
)

Table(
    "lessons",
    metadata,
    _owned_by("classes.id", "class_id", primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("title", Text),
    Column("began", Double),
    _required("state", Text),
    _required("resumed", Double),
    _required("last_act", Integer),
    _required("plan", JSON),
    _required("locked", Boolean),
    _required("tables", Integer),
)

Table(
    "lesson_tables",
    metadata,
    _owned_by("series.id", "series", primary_key=True),
    _required("class_id", Text),
    _required("lesson", Integer),
    _required("number", Integer),
    ForeignKeyConstraint(["class_id", "lesson"], ["lessons.class_id", "lessons.number"], ondelete="CASCADE"),
    Index("lesson_tables_by_lesson", "class_id", "lesson", "number", unique=True),
)

Table(
    "homework",
    metadata,
    _owned_by("classes.id", "class_id", primary_key=True),
    Column("id", Integer, primary_key=True),
    _required("aim", Text),
    _required("selection", JSON),
    _required("due", Date),
    _required("ends", Double),
    _required("began", Double),
    _required("for_all", Boolean),
)

Table(
    "homework_pupils",
    metadata,
    _owned_by("pupils.player", "pupil", primary_key=True),
    Column("homework", Integer, primary_key=True),
    _required("class_id", Text),
    ForeignKeyConstraint(["class_id", "homework"], ["homework.class_id", "homework.id"], ondelete="CASCADE"),
    Index("homework_pupils_by_homework", "class_id", "homework"),
)

Table(
    "answers",
    metadata,
    _owned_by("pupils.player", "pupil", primary_key=True),
    Column("game", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    _required("card", Text),
    Column("correct", Boolean),
    _required("at", Double),
    Column("lesson", Integer),
    Column("start", Integer),
    Column("stop", Integer),
    Index("answers_by_card", "pupil", "card"),
    Index("answers_by_lesson", "pupil", "lesson"),
)

Table(
    "hidden_words",
    metadata,
    _owned_by("classes.id", "class_id", primary_key=True),
    Column("number", Integer, primary_key=True),
    _required("kind", Text),
    _required("text", Text),
    _owned_by("pupils.player", "author", nullable=True, index=True),
    Column("name", Text),
    Column("said", Double),
    _required("hidden", Double),
    Column("teacher", Text),
)

Table(
    "reports",
    metadata,
    _owned_by("classes.id", "class_id", primary_key=True),
    Column("id", Text, primary_key=True),
    _required("table_id", Text),
    _required("remark", Text),
    _required("move", Integer),
    _owned_by("pupils.player", "author", nullable=True, index=True),
    _owned_by("pupils.player", "reporter", nullable=True, index=True),
    _required("at", Double),
)


Table(
    "results",
    metadata,
    Column("game", Text, primary_key=True),
    Column("seat", Text, primary_key=True),
    Column("part", Integer, primary_key=True),
    _outliving("tables.id", "table_id"),
    _required("rules", Text),
    _required("at", Double),
    _required("won", Boolean),
    _outliving("players.id", "player"),
    _outliving("pupils.player", "pupil"),
    Column("lesson", Integer),
    Column("level", Integer),
    _required("by_heart", Boolean),
    Column("daily", Date),
    _required("compared", Boolean),
    Column("stage", Text),
    Column("stars", Integer),
    _required("scoring", Boolean),
    Column("score", Integer),
    Column("replays", Integer),
    Column("bot_wins", Integer),
    Column("beaten", Integer),
    Column("tied", Integer),
    Index("results_by_day", "daily", "compared", "score", "won"),
    Index("results_to_score", "table_id", **_where("scoring")),
)

Table(
    "lines_met",
    metadata,
    _owned_by("players.id", "player", primary_key=True),
    Column("line", Text, primary_key=True),
)

Table("daily_deals", metadata, Column("date", Date, primary_key=True), _required("code", Text))

Table(
    "daily_tries",
    metadata,
    _owned_by("players.id", "player", primary_key=True),
    Column("date", Date, primary_key=True),
    _required("game", Text),
    _outliving("tables.id", "table_id"),
)
