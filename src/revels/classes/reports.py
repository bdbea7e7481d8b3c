"""What a class keeps for its teacher alone: the words that they hid, and pupils' reports."""

from typing import Literal

from revels.classes.documents import ClassDocument
from revels.classes.remarks import Kind
from revels.games.contract import Model
from revels.store import Store


class Hidden(Model):
    table: str
    remark: str
    kind: Kind
    text: str
    member: str | None
    name: str | None
    said: float | None
    hidden: float
    teacher: str | None
    """The name of whoever hid it, if they have one."""


class Report(Model):
    """It holds no copy of the words, so that what the X-card strikes is gone from here too."""

    id: str
    table: str
    remark: str
    move: int = 0
    """The move that had last changed the words when they were reported."""
    member: str | None
    name: str | None
    reporter: str
    """A member."""
    reporter_name: str
    at: float


class HiddenWords(Model):
    format: Literal[1] = 1
    all: tuple[Hidden, ...] = ()


class Reports(Model):
    """Those that the teacher has yet to deal with."""

    format: Literal[1] = 1
    all: tuple[Report, ...] = ()


HIDDEN = ClassDocument("hidden words", HiddenWords)
REPORTS = ClassDocument("reports", Reports)


async def forget(store: Store, class_id: str, member: str) -> None:
    """Erases what a pupil wrote, and the reports by them and about them."""
    await HIDDEN.update(
        store, class_id, lambda kept: HiddenWords(all=tuple(h for h in kept.all if h.member != member))
    )
    await REPORTS.update(
        store,
        class_id,
        lambda kept: Reports(all=tuple(r for r in kept.all if member not in (r.member, r.reporter))),
    )
