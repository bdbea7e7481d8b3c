"""The database as the newest migration leaves it."""

from sqlalchemy import Boolean, Column, Double, ForeignKey, Index, Integer, MetaData, Table, Text, text

metadata = MetaData()


def _table_id() -> Column[str]:
    return Column("table_id", Text, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True)


tables = Table(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("changed", Double, nullable=False),
    Column("series", Text, nullable=False, server_default=""),
    Column("number", Integer, nullable=False, server_default="1"),
    Index("tables_by_series", "series", "number"),
    sqlite_with_rowid=False,
)

series = Table(
    "series",
    metadata,
    Column("id", Text, primary_key=True),
    Column("latest", Text, nullable=False),
    Index("series_by_latest", "latest"),
    sqlite_with_rowid=False,
)

_PENDING = text("due IS NOT NULL")
summaries = Table(
    "summaries",
    metadata,
    _table_id(),
    Column("body", Text, nullable=False),
    Column("due", Double),
    Index("summaries_by_due", "due", sqlite_where=_PENDING, postgresql_where=_PENDING),
)

entries = Table(
    "entries",
    metadata,
    _table_id(),
    Column("version", Integer, primary_key=True),
    Column("body", Text, nullable=False),
)

holders = Table(
    "holders",
    metadata,
    _table_id(),
    Column("device", Text, primary_key=True),
    Index("holders_by_device", "device"),
    sqlite_with_rowid=False,
)

bookmarks = Table(
    "bookmarks",
    metadata,
    _table_id(),
    Column("device", Text, primary_key=True),
    Column("moves", Integer, nullable=False),
    sqlite_with_rowid=False,
)

documents = Table(
    "documents",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("revision", Integer, nullable=False),
    Column("body", Text, nullable=False),
)


def _player(*, primary_key: bool = False) -> Column[str]:
    owner = ForeignKey("players.id", ondelete="CASCADE")
    return Column("player", Text, owner, nullable=False, primary_key=primary_key)


players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text),
    # A merged player's row stays, because old entries of logs still hold its id.
    Column("merged_into", Text),
    # Set from when its devices have moved until all else has, so that a merge can be resumed.
    Column("merging", Boolean),
    Index("players_by_merged_into", "merged_into"),
    sqlite_with_rowid=False,
)

devices = Table(
    "devices",
    metadata,
    Column("id", Text, primary_key=True),
    _player(),
    Column("label", Text),
    Column("added", Double, nullable=False),
    Column("seen", Double),
    Index("devices_by_player", "player"),
    sqlite_with_rowid=False,
)

links = Table(
    "links",
    metadata,
    Column("id", Text, primary_key=True),
    _player(),
    Column("made", Double, nullable=False),
    Index("links_by_player", "player"),
    sqlite_with_rowid=False,
)

teachers = Table(
    "teachers",
    metadata,
    Column("class_id", Text, primary_key=True),
    _player(primary_key=True),
    Index("teachers_by_player", "player"),
    sqlite_with_rowid=False,
)
