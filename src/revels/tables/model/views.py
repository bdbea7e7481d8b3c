"""What each asker is shown of a table. Built up from what they may know; no key ever comes near."""

from typing import Any

import orjson

from revels.games.contract import Game, ScriptedGame
from revels.tables.model import seating
from revels.tables.model.clocks import vote_deadline, wait_deadline
from revels.tables.model.keys import Caller
from revels.tables.model.shapes import (
    Position,
    PublicSnapshot,
    SeatView,
    Snapshot,
    TableSummary,
    VoteView,
)
from revels.tables.model.table import Seat, Table, Vote
from revels.tables.model.tally import tally


def position(game: Game, state: Any, seat: str | None) -> Position:
    outcome = game.outcome(state)
    return {
        "over": outcome is not None,
        "winners": list(outcome.winners) if outcome else [],
        "legal": game.legal(state, seat) if seat else [],
        "view": game.view(state, seat),
    }


def _seats(table: Table, up_since: float) -> list[SeatView]:
    deadlines = {wait.seat: wait_deadline(table, wait, up_since) for wait in table.waits}
    outcome, bots = table.outcome, table.bots
    seats: list[SeatView] = [
        {
            "id": seat.id,
            "name": seat.name,
            "bot": seat.id in bots,
            "away": seat.away,
            "waiting": seat.id in deadlines,
            "deadline": deadlines.get(seat.id),
            "wins": seat.wins + (outcome is not None and seat.id in outcome.winners),
        }
        for seat in table.seats
    ]
    if table.state is not None and isinstance(table.game, ScriptedGame):
        for shown in seats:
            if part := table.game.character_name(table.state, shown["id"]):
                shown["part"] = part
    return seats


def _vote(table: Table, vote: Vote, seat: Seat | None, up_since: float) -> VoteView:
    counted, question = tally(table, vote), vote.question
    proposer = question.claimant or table.seat(question.proposer)
    return {
        "id": vote.id,
        "kind": question.kind,
        "text": question.text,
        "proposer": (proposer and proposer.name) or "",
        "yes": counted.count(True),
        "no": counted.count(False),
        "people": len(counted.voters),
        "deadline": vote_deadline(table, vote, up_since),
        "may_vote": seat is not None and counted.may_vote(seat.person),
        "mine": counted.answers.get(seat.person) if seat else None,
    }


def _common(table: Table, up_since: float) -> PublicSnapshot:
    options, aids, settings = table.arrangement
    return {
        "id": table.id,
        "game": table.game.name,
        "started": table.started is not None,
        "seats": _seats(table, up_since),
        "open": bool(seating.empty_seats(table)) or seating.can_add_seat(table),
        "ready": seating.ready(table),
        "options": options,
        "aids": aids,
        "settings": settings,
        "talk": list(table.talk),
        "lines": [text for kind, text in table.boundaries if kind == "line"],
        "veils": [text for kind, text in table.boundaries if kind == "veil"],
        "paused": table.paused,
        "locked": table.locked,
        "in_class": table.in_class,
        "games": table.earlier_games + (table.outcome is not None),
        "rematch": table.rematch,
        "revision": table.revision,
    }


class Snapshots:
    """One version of a table as JSON. What everyone is shown alike is worked out once."""

    def __init__(self, table: Table, up_since: float) -> None:
        self.table, self.up_since = table, up_since
        self._public_table = _common(table, up_since)
        self._public_view = table.game.public(table.state) if table.started else None
        self._shown: dict[tuple[str | None, tuple[str, ...]], bytes] = {}

    def to(self, seat: str | None, held: tuple[str, ...]) -> bytes:
        if (seat, held) not in self._shown:
            self._shown[seat, held] = orjson.dumps(self._snapshot(seat, held))
        return self._shown[seat, held]

    def _snapshot(self, seat: str | None, held: tuple[str, ...]) -> Snapshot:
        table, public, outcome = self.table, self._public_view, self.table.outcome
        return {
            "version": table.version,
            "over": outcome is not None,
            "winners": list(outcome.winners) if outcome else [],
            "table": {
                **self._public_table,
                "moves": len(table.moves),
                "seat": seat,
                "held": list(held),
                "votes": [_vote(table, vote, table.seat(seat), self.up_since) for vote in table.votes],
            },
            "legal": table.game.legal(table.state, seat) if seat and public is not None else [],
            "view": None if public is None else {**public, **table.game.private(table.state, seat)},
        }


def summary(table: Table, caller: Caller, up_since: float) -> TableSummary:
    held, outcome = table.held(caller), table.outcome
    votes = (_vote(table, vote, table.seat(seat), up_since) for vote in table.votes for seat in held)
    to_propose = table.started is not None and not table.votes and table.game.awaits_proposal(table.state)
    return {
        "id": table.id,
        "game": table.game.name,
        "started": table.started is not None,
        "over": outcome is not None,
        "winners": list(outcome.winners) if outcome else [],
        "seats": _seats(table, up_since),
        "held": held,
        "your_turn": any(wait.seat in held for wait in table.waits)
        or (to_propose and any(seat.present and seat.id in held for seat in table.seats))
        or any(vote["may_vote"] and vote["mine"] is None for vote in votes),
        "locked": table.locked,
        "moves": len(table.moves),
        "updated": table.now.at,
    }
