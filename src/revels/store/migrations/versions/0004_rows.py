"""Classes, players and results become rows. The work is in `revels.store.migrations.rows`."""

from alembic import op

from revels.store.migrations.rows.steps import migrate

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    migrate(op.get_bind())
