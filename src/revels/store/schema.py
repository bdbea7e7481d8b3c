"""The database as the newest migration leaves it. Times are seconds since 1970.

A row that refers to a player is merged and erased with them by its foreign key alone.
"""

from hashlib import sha256
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    Dialect,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    text,
)

metadata = MetaData()


def storable(key: str) -> str:
    """Keys come from URLs, and a NUL, a lone surrogate or a great length would be refused by a database."""
    return key if key.isprintable() and len(key) <= 400 else sha256(ascii(key).encode()).hexdigest()


class Key(TypeDecorator[str]):
    """Text that can be compared with whatever a request gives."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and storable(value)


def _required(name: str, kind: Any, **settings: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, **settings)


def _owned_by(target: str, name: str, **settings: Any) -> Column[str]:
    """The row goes when its target does."""
    return Column(name, Key, ForeignKey(target, ondelete="CASCADE"), **{"nullable": False, **settings})


def _outliving(target: str, name: str) -> Column[str]:
    """The row stays when its target goes."""
    return Column(name, Key, ForeignKey(target, ondelete="SET NULL"), index=True)


def _where(condition: str) -> dict[str, Any]:
    return {"sqlite_where": text(condition), "postgresql_where": text(condition)}


settings = Table("settings", metadata, Column("name", Key, primary_key=True), _required("value", JSON))

# Tables and their logs

tables = Table(
    "tables",
    metadata,
    Column("id", Key, primary_key=True),
    _required("version", Integer),
    _required("changed", Double),
    _required("series", Key, server_default=""),
    _required("number", Integer, server_default="1"),
    Index("tables_by_series", "series", "number"),
    sqlite_with_rowid=False,
)

series = Table(
    "series",
    metadata,
    Column("id", Key, primary_key=True),
    _required("latest", Key),
    Index("series_by_latest", "latest"),
    sqlite_with_rowid=False,
)

entries = Table(
    "entries",
    metadata,
    _owned_by("tables.id", "table_id", primary_key=True),
    Column("version", Integer, primary_key=True),
    _required("body", Text),
)

summaries = Table(
    "summaries",
    metadata,
    _owned_by("tables.id", "table_id", primary_key=True),
    _required("body", Text),
    Column("due", Double),
    # A server that starts makes each summary of another format again.
    _required("format", Integer, server_default="0"),
    _required("finished", Boolean, server_default=text("false")),
    Index("summaries_by_due", "due", **_where("due IS NOT NULL")),
)

continuations = Table(
    "continuations",
    metadata,
    # A full table, and the one at which its game goes on.
    _owned_by("tables.id", "table_id", primary_key=True),
    _owned_by("tables.id", "next_id", index=True),
)

shares = Table(
    "shares",
    metadata,
    _owned_by("tables.id", "table_id", primary_key=True),
    _required("key", Key, index=True, unique=True),
)

# Players

players = Table(
    "players",
    metadata,
    Column("id", Key, primary_key=True),
    Column("name", Text),
    Column("preferences", JSON(none_as_null=True)),
    sqlite_with_rowid=False,
)

credentials = Table(
    "credentials",
    metadata,
    # The hash of the secret. A "device", "link" or "code" proves a player, and a "key" opens a class.
    Column("id", Key, primary_key=True),
    _required("kind", Text),
    _owned_by("players.id", "player", nullable=True, index=True),
    _owned_by("classes.id", "class_id", nullable=True, index=True),
    Column("label", Text),
    _required("added", Double),
    Column("seen", Double),
)

holders = Table(
    "holders",
    metadata,
    # Everyone who has owned, borrowed or asked for a seat in any game of a series.
    _owned_by("series.id", "series", primary_key=True),
    _owned_by("players.id", "player", primary_key=True, index=True),
)

bookmarks = Table(
    "bookmarks",
    metadata,
    _owned_by("tables.id", "table_id", primary_key=True),
    _owned_by("players.id", "player", primary_key=True, index=True),
    _required("moves", Integer),
)

cards = Table(
    "cards",
    metadata,
    _owned_by("players.id", "player", primary_key=True),
    Column("id", Key, primary_key=True),
    # The number with which the id of its line starts.
    _required("place", Integer),
    # Orders a player's cards.
    _required("added", BigInteger),
    Column("tried", Double),
    # As the rehearsal file has it.
    _required("body", Text),
    Index("cards_by_place", "player", "place"),
    Index("cards_by_tried", "player", "tried"),
)

receipts = Table(
    "receipts",
    metadata,
    # A request that made something, by the hash of its caller's secret and its Idempotency-Key.
    Column("id", Key, primary_key=True),
    _required("request", Text),
    _required("salt", Text),
    _required("outcome", JSON),
    _required("made", Double, index=True),
    _owned_by("players.id", "player", nullable=True, index=True),
    _owned_by("series.id", "series", nullable=True, index=True),
    _owned_by("classes.id", "class_id", nullable=True, index=True),
)

# Calls to a turn

recipients = Table(
    "recipients",
    metadata,
    # A device's subscription to Web Push, or a series' webhook.
    Column("id", Key, primary_key=True),
    _owned_by("credentials.id", "device", nullable=True, index=True, unique=True),
    _owned_by("series.id", "series", nullable=True, index=True, unique=True),
    _required("url", Text),
    # This server's address when it was asked for.
    _required("site", Text),
    Column("device_keys", JSON(none_as_null=True)),
)

calls = Table(
    "calls",
    metadata,
    # `calls/queue.py` describes these.
    _owned_by("tables.id", "table_id", primary_key=True),
    _owned_by("recipients.id", "recipient", primary_key=True, index=True),
    Column("seat", Key, primary_key=True),
    Column("kind", Text, primary_key=True),
    _required("began", Double),
    Column("due", Double),
    _required("stage", Integer),
    _required("tries", Integer),
    Index("calls_by_due", "due", **_where("due IS NOT NULL")),
)

# Classes

classes = Table(
    "classes",
    metadata,
    Column("id", Key, primary_key=True),
    _required("title", Text),
    # Rises with each change to what its tables ask of it.
    _required("revision", Integer),
    # The number of the lesson that it is on. Lesson 0 holds the plan of a class that has had none.
    _required("lesson", Integer),
    _required("enrolling", Boolean),
    _required("talk", Boolean),
    _required("writer", Boolean),
    _required("last_homework", Integer),
)

teachers = Table(
    "teachers",
    metadata,
    _owned_by("classes.id", "class_id", primary_key=True),
    _owned_by("players.id", "player", primary_key=True, index=True),
)

watchers = Table(
    "watchers",
    metadata,
    # Those whom the class's key has let watch its locked tables, and who cannot open the class.
    _owned_by("classes.id", "class_id", primary_key=True),
    _owned_by("players.id", "player", primary_key=True, index=True),
)

pupils = Table(
    "pupils",
    metadata,
    _owned_by("players.id", "player", primary_key=True),
    _owned_by("classes.id", "class_id"),
    _required("id", Key),
    _required("number", Integer),
    # Readable, so that the slip can be printed again. Null once they are removed.
    Column("code", Text),
    _required("muted", Boolean),
    # For a pupil who enrolled at a desk, the player whose device did it.
    _outliving("players.id", "enrolled_by"),
    # Rises with each change to their answers or results.
    _required("work", Integer),
    Index("pupils_by_class", "class_id", "id", unique=True),
)

lessons = Table(
    "lessons",
    metadata,
    _owned_by("classes.id", "class_id", primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("title", Text),
    Column("began", Double),
    # "playing", "paused" or "ended". This is the only pause.
    _required("state", Text),
    _required("resumed", Double),
    _required("last_act", Integer),
    _required("plan", JSON),
    _required("locked", Boolean),
    # How many it has had, deleted ones too.
    _required("tables", Integer),
)

lesson_tables = Table(
    "lesson_tables",
    metadata,
    _owned_by("series.id", "series", primary_key=True),
    _required("class_id", Key),
    _required("lesson", Integer),
    _required("number", Integer),
    ForeignKeyConstraint(["class_id", "lesson"], ["lessons.class_id", "lessons.number"], ondelete="CASCADE"),
    Index("lesson_tables_by_lesson", "class_id", "lesson", "number", unique=True),
)

homework = Table(
    "homework",
    metadata,
    _owned_by("classes.id", "class_id", primary_key=True),
    Column("id", Integer, primary_key=True),
    _required("aim", Text),
    _required("selection", JSON),
    _required("due", Date),
    _required("ends", Double),
    # Only later answers count. It is 0 for homework that counts them all.
    _required("began", Double),
    # Otherwise it is for those in `homework_pupils`.
    _required("for_all", Boolean),
)

homework_pupils = Table(
    "homework_pupils",
    metadata,
    _owned_by("pupils.player", "pupil", primary_key=True),
    Column("homework", Integer, primary_key=True),
    _required("class_id", Key),
    ForeignKeyConstraint(["class_id", "homework"], ["homework.class_id", "homework.id"], ondelete="CASCADE"),
    Index("homework_pupils_by_homework", "class_id", "homework"),
)

answers = Table(
    "answers",
    metadata,
    # Each line that a pupil met in a game, and each answer of theirs that the referee judged.
    _owned_by("pupils.player", "pupil", primary_key=True),
    # The hash of the table's id, or "" for a question.
    Column("game", Key, primary_key=True),
    Column("number", Integer, primary_key=True),
    # The id of a rehearsal card. A line in a game has that of its sequel.
    _required("card", Text),
    # Null for a line that they recited, or an answer that only a vote allowed.
    Column("correct", Boolean),
    _required("at", Double),
    # In a lesson: its number, and the span of the words that were put before them.
    Column("lesson", Integer),
    Column("start", Integer),
    Column("stop", Integer),
    Index("answers_by_card", "pupil", "card"),
    Index("answers_by_lesson", "pupil", "lesson"),
)

hidden_words = Table(
    "hidden_words",
    metadata,
    _owned_by("classes.id", "class_id", primary_key=True),
    Column("number", Integer, primary_key=True),
    _required("kind", Text),
    _required("text", Text),
    _owned_by("pupils.player", "author", nullable=True, index=True),
    # Of an author who is no pupil.
    Column("name", Text),
    Column("said", Double),
    _required("hidden", Double),
    Column("teacher", Text),
)

reports = Table(
    "reports",
    metadata,
    # It holds no copy of the words, so that what the X-card strikes is gone from here too.
    _owned_by("classes.id", "class_id", primary_key=True),
    Column("id", Key, primary_key=True),
    _required("table_id", Key),
    _required("remark", Text),
    # The move that had last changed the words when they were reported.
    _required("move", Integer),
    _owned_by("pupils.player", "author", nullable=True, index=True),
    _owned_by("pupils.player", "reporter", nullable=True, index=True),
    _required("at", Double),
)

# Results

results = Table(
    "results",
    metadata,
    # One for each seat of a finished game. `game` is the hash of the table's id, which it outlives.
    Column("game", Key, primary_key=True),
    Column("seat", Key, primary_key=True),
    # Above 0 only where release 0.2 credited one seat to several people.
    Column("part", Integer, primary_key=True),
    _outliving("tables.id", "table_id"),
    # Which game's rules.
    _required("rules", Text),
    _required("at", Double),
    _required("won", Boolean),
    # These two are whoever made most of the seat's moves.
    _outliving("players.id", "player"),
    _outliving("pupils.player", "pupil"),
    Column("lesson", Integer),
    # Of the bots; null at a table without any.
    Column("level", Integer),
    _required("by_heart", Boolean),
    Column("daily", Date),
    # On the player's calendar. Null until their browser has said what its time zone is.
    Column("day", Date),
    # Whether it is among the results of that day's deal.
    _required("compared", Boolean),
    # For a stage of the journey: its id, and a bit for each star earned.
    Column("stage", Text),
    Column("stars", Integer),
    # From a `Scorecard`. While `scoring` is set, a worker has yet to fill them in.
    _required("scoring", Boolean),
    Column("score", Integer),
    Column("replays", Integer),
    Column("bot_wins", Integer),
    Column("beaten", Integer),
    Column("tied", Integer),
    Index("results_by_day", "daily", "compared", "score", "won"),
    Index("results_to_score", "table_id", **_where("scoring")),
)

lines_met = Table(
    "lines_met",
    metadata,
    # Recited at the player's tables.
    _owned_by("players.id", "player", primary_key=True),
    Column("line", Key, primary_key=True),
)

daily_deals = Table("daily_deals", metadata, Column("date", Date, primary_key=True), _required("code", Text))

daily_tries = Table(
    "daily_tries",
    metadata,
    _owned_by("players.id", "player", primary_key=True),
    Column("date", Date, primary_key=True),
    # As in `results`.
    _required("game", Key),
    _outliving("tables.id", "table_id"),
)

puzzle_results = Table(
    "puzzle_results",
    metadata,
    _owned_by("players.id", "player", primary_key=True),
    # The rest is a `Result` of `puzzles/progress.py`.
    Column("deal", Key, primary_key=True),
    _required("first_time", Boolean),
    _required("solved", Boolean),
    _required("at", Double),
    _required("last", Double),
)

round_tries = Table(
    "round_tries",
    metadata,
    _owned_by("series.id", "series", primary_key=True),
    Column("deal", Integer, primary_key=True),
    _owned_by("players.id", "player", primary_key=True, index=True),
    # As the standings show it.
    _required("name", Text),
    _required("began", Double),
    # These two are as in `results`.
    _required("game", Key),
    _required("seat", Key),
    _outliving("tables.id", "table_id"),
)
