"""What a class's table asks of its class. It is read from the class's rows, and is never in a log."""

from typing import NamedTuple

from revels.tables.model.keys import Caller


class Supervision(NamedTuple):
    class_id: str | None = None
    revision: int = 0
    lesson: int = 0
    paused: bool = False
    """The lesson is paused or has ended."""
    resumed: float = 0
    enrolling: bool = True
    """Whoever has a table's link may watch it, and becomes a pupil by sitting down."""
    talk: bool = True
    writer: bool = False
    teachers: frozenset[str] = frozenset()
    """Their players' ids, and the hash of the class's key."""
    watchers: frozenset[str] = frozenset()
    admitted: frozenset[str] = frozenset()
    """Pupils, and the players who enrolled them at a desk."""
    muted: frozenset[str] = frozenset()
    removed: frozenset[str] = frozenset()

    def taught_by(self, caller: Caller) -> bool:
        return caller.token in self.teachers or caller.player in self.teachers

    def watched_by(self, caller: Caller) -> bool:
        """Whether they may watch in spite of a lock."""
        return self.taught_by(caller) or caller.player in self.watchers

    def lets_in(self, caller: Caller) -> bool:
        return self.enrolling or caller.player in self.admitted or self.watched_by(caller)


UNSUPERVISED = Supervision()
