"""What each caller is shown of a table. It is built up from what they may know, and holds no token."""

from collections.abc import Mapping
from typing import Any

import orjson

from revels.games.contract import Game, ScriptedGame
from revels.tables.model import joining, lobby
from revels.tables.model.clocks import after_downtime, clock_spans, vote_deadline, vote_paused, wait_deadline
from revels.tables.model.keys import Caller
from revels.tables.model.seats import Seat
from revels.tables.model.shapes import FreeSeat, Position, PrivateSnapshot, PublicSnapshot, SeatView, VoteView
from revels.tables.model.table import Table, Vote, once_per_table
from revels.tables.model.tally import tally
from revels.tables.model.voting import may_withdraw


def position(game: Game, state: Any, seat: str | None) -> Position:
    outcome = game.outcome(state)
    return {
        "over": outcome is not None,
        "winners": list(outcome.winners) if outcome else [],
        "legal": game.legal(state, seat) if seat else [],
        "view": game.view(state, seat),
    }


def _character_names(table: Table) -> dict[str, str | None]:
    if table.state is None or not isinstance(table.game, ScriptedGame):
        return {}
    return {seat.id: table.game.character_name(table.state, seat.id) for seat in table.seats}


@once_per_table
def seat_views(table: Table) -> list[SeatView]:
    """Their deadlines take no account of downtime."""
    deadlines = {wait.seat: wait_deadline(table, wait, 0) for wait in table.waits}
    bots, played, parts, views = table.bots, table.played_by, _character_names(table), []
    for seat in table.seats:
        played_by = played.get(seat.id, [])
        view: SeatView = {
            "id": seat.id,
            # Nobody holds a seat in an earlier game, so it shows who played.
            "name": (played_by[-1] if played_by else None) if table.rematch else seat.name,
            "bot": seat.id in bots,
            "stand_in": seat.id in bots and (seat.name is not None or seat.vacant),
            "program": seat.program,
            "free": joining.is_empty(table, seat),
            "played_by": played_by,
            "away": seat.away,
            "waiting": seat.id in deadlines,
            "deadline": deadlines.get(seat.id),
            "wins": table.wins(seat),
        }
        if part := parts.get(seat.id):
            view["part"] = part
        views.append(view)
    return views


def part_of(table: Table, seat: Seat) -> str | None:
    return seat.id.title() if table.game.characters else _character_names(table).get(seat.id)


def free_seats(table: Table, player: str | None) -> list[FreeSeat]:
    return [
        {
            "id": seat.id,
            "part": part_of(table, seat),
            "initial": seat.former.name[0] if seat.former else None,
        }
        for seat in joining.open_seats(table, player)
    ]


def _vote(table: Table, vote: Vote, seat: Seat | None, caller: Caller, up_since: float) -> VoteView:
    counted, question = tally(table, vote), vote.question
    proposer = question.claimant or table.seat(question.proposer)
    paused = vote_paused(table, vote)
    return {
        "id": vote.id,
        "kind": question.kind,
        "text": question.text,
        "proposer": (proposer and proposer.name) or "",
        "yes": counted.count(True),
        "no": counted.count(False),
        "people": len(counted.voters),
        "deadline": vote_deadline(table, vote, up_since),
        "paused": paused,
        "silence": counted.silence,
        "yours": may_withdraw(table, vote, caller),
        "may_vote": seat is not None and not paused and counted.may_vote(seat.person),
        "mine": counted.answers.get(seat.person) if seat else None,
    }


def _votes(table: Table, seat: str | None, caller: Caller, up_since: float) -> list[VoteView]:
    """An earlier game also shows a vote to delete the series."""
    votes = [_vote(table, vote, table.seat(seat), caller, up_since) for vote in table.votes]
    if latest := table.latest:
        voter = table.seat_in_latest(seat)
        deletions = (vote for vote in latest.votes if vote.question.kind == "delete")
        votes += [_vote(latest, vote, voter, caller, up_since) for vote in deletions]
    return votes


def _is_muted(table: Table, seat_id: str | None) -> bool:
    muted = table.current.supervision.muted
    seat = table.seat_in_latest(seat_id) if muted else None
    return seat is not None and seat.member in muted


def _common(table: Table, up_since: float, expires: float | None, writer: str | None) -> PublicSnapshot:
    current = table.current
    options, aids, settings = table.arrangement
    return {
        "id": table.id,
        "game": table.game.name,
        "started": table.started is not None,
        "seats": after_downtime(seat_views(table), clock_spans(table), up_since),
        "open": joining.has_room(table),
        "ready": lobby.ready(table),
        "options": options,
        "aids": aids,
        "settings": settings,
        "deal": table.dealing.shown,
        "daily": table.dealing.date.isoformat() if table.dealing.date else None,
        "stage": table.dealing.stage,
        "rounds": len(current.rounds),
        "round_of": table.dealing.round_of,
        "talk": [said.line for said in current.talk],
        "lines": [text for kind, text in table.boundaries if kind == "line"],
        "veils": [text for kind, text in table.boundaries if kind == "veil"],
        "paused": table.paused,
        "locked": current.locked,
        "in_class": table.in_class,
        "roster": not current.supervision.enrolling,
        "room_paused": current.supervision.paused,
        "games": table.earlier_games + (table.outcome is not None),
        "rematch": table.rematch,
        "series": table.series,
        "number": table.earlier_games + 1,
        "latest": current.id,
        "deserted": table.deserted,
        "expires": expires,
        "writer": writer if table.uses_writer else None,
        "revision": table.revision,
        "moves": len(table.moves),
    }


def _joined(public: bytes, private: Mapping[str, object]) -> orjson.Fragment:
    """One JSON object with the fields of both, which have none in common."""
    both = public[1:-1], orjson.dumps(private)[1:-1]
    return orjson.Fragment(b"{%b}" % b",".join(filter(None, both)))


class Snapshots:
    """One version of a table as JSON. What everyone is shown alike is worked out and written once."""

    def __init__(
        self, table: Table, up_since: float, expires: float | None = None, writer: str | None = None
    ) -> None:
        self.table, self.up_since = table, up_since
        self._outcome = table.outcome
        self._public_table = orjson.dumps(_common(table, up_since, expires, writer))
        self._public_view = orjson.dumps(table.game.public(table.state)) if table.started else None
        self._shown: dict[tuple[object, ...], bytes] = {}

    def to(self, caller: Caller) -> bytes:
        """A `Snapshot`. It does not check the lock."""
        table, current = self.table, self.table.current
        held = table.held(caller)
        seat = table.viewpoint_among(held, caller.seat)
        borrowed = table.seat_index.by_borrower.get(caller.player, ())
        key: tuple[object, ...] = (seat, *held, borrowed)
        for vote in current.votes:
            key += (may_withdraw(current, vote, caller),)
        if key not in self._shown:
            self._shown[key] = self._snapshot(caller, seat, held, list(borrowed))
        return self._shown[key]

    def _snapshot(self, caller: Caller, seat: str | None, held: list[str], borrowed: list[str]) -> bytes:
        table, public, outcome = self.table, self._public_view, self._outcome
        own: PrivateSnapshot = {
            "seat": seat,
            "held": held,
            "borrowed": borrowed,
            "muted": _is_muted(table, seat),
            "forced": seat in table.seat_index.forced,
            "votes": _votes(table, seat, caller, self.up_since) if table.votes or table.latest else [],
        }
        snapshot = {
            "version": table.version,
            "over": outcome is not None,
            "winners": outcome.winners if outcome else (),
            "table": _joined(self._public_table, own),
            "legal": table.game.legal(table.state, seat) if seat and public else [],
            "view": public and _joined(public, table.game.private(table.state, seat)),
        }
        return orjson.dumps(snapshot)
