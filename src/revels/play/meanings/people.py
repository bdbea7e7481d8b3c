"""The story in brief, and who is who."""

from dataclasses import dataclass
from functools import cache

from revels.play.meanings.notes import rows_of


@dataclass(frozen=True, repr=False)
class People:
    story: str
    notes: dict[str, str]
    """On every speaker, the chief ones first."""
    gambit: dict[str, str]
    """For each of the four: who that is, and why they want their suit."""


@cache
def people() -> People:
    rows = dict(row.split("  ", 1) for row in rows_of("people"))

    def of_kind(kind: str) -> dict[str, str]:
        return {key.removeprefix(kind): text for key, text in rows.items() if key.startswith(kind)}

    return People(rows["story"], of_kind("note "), of_kind("gambit "))
