"""Who is called to their turns, and which calls are yet to be made."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "recipients",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column(
            "device", sa.Text, sa.ForeignKey("credentials.id", ondelete="CASCADE"), index=True, unique=True
        ),
        sa.Column("series", sa.Text, sa.ForeignKey("series.id", ondelete="CASCADE"), index=True, unique=True),
        sa.Column("url", sa.Text, nullable=False),
        sa.Column("site", sa.Text, nullable=False),
        sa.Column("device_keys", sa.JSON),
    )
    op.create_table(
        "calls",
        sa.Column("table_id", sa.Text, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
        sa.Column(
            "recipient",
            sa.Text,
            sa.ForeignKey("recipients.id", ondelete="CASCADE"),
            primary_key=True,
            index=True,
        ),
        sa.Column("seat", sa.Text, primary_key=True),
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("began", sa.Double, nullable=False),
        sa.Column("due", sa.Double),
        sa.Column("stage", sa.Integer, nullable=False),
        sa.Column("tries", sa.Integer, nullable=False),
    )
    pending = sa.text("due IS NOT NULL")
    op.create_index("calls_by_due", "calls", ["due"], sqlite_where=pending, postgresql_where=pending)
