"""Players' puzzles, and the day on which each result fell."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("results", sa.Column("day", sa.Date))
    op.create_table(
        "puzzle_results",
        sa.Column("player", sa.Text, sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("deal", sa.Text, primary_key=True),
        sa.Column("first_time", sa.Boolean, nullable=False),
        sa.Column("solved", sa.Boolean, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("last", sa.Double, nullable=False),
    )
