"""Tables with their logs, holders and bookmarks, and documents."""

from alembic import op
from sqlalchemy import Column, Double, ForeignKey, Integer, Text

revision = "0001"
down_revision = None


def table_id() -> Column[str]:
    return Column("table_id", Text, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True)


def upgrade() -> None:
    op.create_table(
        "tables",
        Column("id", Text, primary_key=True),
        Column("version", Integer, nullable=False),
        Column("changed", Double, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "entries",
        table_id(),
        Column("version", Integer, primary_key=True),
        Column("body", Text, nullable=False),
    )
    op.create_table("holders", table_id(), Column("device", Text, primary_key=True), sqlite_with_rowid=False)
    op.create_index("holders_by_device", "holders", ["device"])
    op.create_table(
        "bookmarks",
        table_id(),
        Column("device", Text, primary_key=True),
        Column("moves", Integer, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "documents",
        Column("kind", Text, primary_key=True),
        Column("key", Text, primary_key=True),
        Column("revision", Integer, nullable=False),
        Column("body", Text, nullable=False),
    )
