"""Classes, players and results become rows."""

from alembic import op

from revels.store.migrations.rows.ddl import metadata

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    for name in ("documents", "devices", "links", "teachers", "holders", "bookmarks", "summaries", "players"):
        op.drop_table(name)
    metadata.create_all(op.get_bind())
