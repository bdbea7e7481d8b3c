"""An agent playing its seat at a live table of Gambit."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Any

from revels.bots.gambit.agents import awaits_words
from revels.bots.gambit.greedy import canny
from revels.bots.gambit.lines import say
from revels.games.contract import Json
from revels.lab.players import Player, ask, recites
from revels.lab.remote import Refused, RemoteTable


@dataclass
class Seated:
    table: RemoteTable
    player: Player
    lines: int
    """The level of the bot that recites for an agent that does not."""
    timeout: float
    tell: Callable[[str], None]
    rng: Random = field(default_factory=Random)
    faults: int = 0
    _stage: str = ""

    def play(self) -> Json:
        """Plays to the end, and gives the last snapshot. Raises Refused."""
        return self.table.follow(self._respond, self.tell)

    def _respond(self, snapshot: Json) -> bool:
        table = snapshot["table"]
        if snapshot["over"]:
            return True
        if not table["seat"]:
            raise Refused(401, "The seat has passed to someone else.")
        self._tell_stage(snapshot["view"])
        try:
            if any(seat["away"] for seat in table["seats"] if seat["id"] == table["seat"]):
                self.table.act(do="back")
            elif vote := next(filter(_should_agree, table["votes"]), None):
                self.table.act(do="vote", vote=vote["id"], agree=True)
            # While the table judges its line, the only moves would give that line up.
            elif (
                snapshot["legal"]
                and not (table["paused"] or table.get("room_paused"))
                and not _judging(table)
            ):
                self._move()
        except Refused as refusal:
            # The table changed meanwhile, and a newer snapshot is on its way.
            if refusal.status not in (409, 422):
                raise
        return False

    def _tell_stage(self, view: Json | None) -> None:
        """A game at the usual pace takes minutes."""
        stage = view and ("Act III." if view["act"] == 3 else f"Tricks taken: {view['tricks']} of 12.")
        if stage and stage != self._stage:
            self._stage = stage
            self.tell(stage)

    def _move(self) -> None:
        turn = self.table.call("/turn")
        view, moves, version = turn["view"], turn["moves"], turn["version"]
        if not moves:
            return
        if not awaits_words(view) or recites(self.player, self.timeout):
            reply = ask(self.player, view, moves, self.rng, timeout=self.timeout)
            problem = self._send(reply.move, version) if reply.move else reply.traceback
            if not problem:
                return
            self.faults += 1
            self.tell(f"{problem}\nA built-in player makes this move instead.")
        if self._send(self._built_in(view, moves), version):
            self.table.move(next(move for move in moves if move["move"] == "pass"), version)

    def _built_in(self, view: Any, moves: list[Json]) -> Json:
        if awaits_words(view):
            return say(view, moves, level=self.lines, rng=self.rng)
        return canny(view, moves, self.rng)

    def _send(self, move: Json, version: int) -> str | None:
        """Gives the reason if the move has words that the table will not take, such as a line used before."""
        try:
            self.table.move(move, version)
        except Refused as refusal:
            if refusal.status not in (413, 422) or move["move"] not in ("recite", "answer"):
                raise
            return str(refusal)
        return None


def _should_agree(vote: Json) -> bool:
    """A program holds up nothing that the people want, but is never the first to hand a stranger a seat."""
    return bool(vote["may_vote"] and vote["mine"] is None and (vote["kind"] != "claim" or vote["yes"]))


def _judging(table: Json) -> bool:
    return any(vote["kind"] == "game" for vote in table["votes"])
