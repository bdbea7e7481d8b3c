"""The database as the newest migration leaves it."""

from sqlalchemy import Column, Double, ForeignKey, Index, Integer, MetaData, Table, Text, text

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
