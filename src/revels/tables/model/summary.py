"""A small account of a table, stored with each change, so that a list of tables never replays a log."""

from typing import TypedDict

from revels.games.contract.live import Summary as GameSummary
from revels.tables.model.clocks import after_downtime, clock_spans, vote_paused
from revels.tables.model.shapes import SeatView, TableSummary
from revels.tables.model.supervision import UNSUPERVISED
from revels.tables.model.table import Table
from revels.tables.model.tally import tally
from revels.tables.model.views import seat_views

FORMAT = 3
"""Raise this when a summary, or a game's part of one, gains a field. Servers remake old ones at start."""


class Summary(TypedDict):
    """It holds players' ids, so it is never sent as it is. It leaves out whether a lesson is paused."""

    id: str
    series: str
    number: int
    game: str
    stage: str | None
    rounds: int
    round_deals: int
    started: bool
    over: bool
    winners: list[str]
    seats: list[SeatView]
    """Their deadlines take no account of downtime."""
    clocks: dict[str, int | None]
    """The length of the clock that runs for each seat that is waited for."""
    holders: list[tuple[str, str | None, tuple[str, ...]]]
    """Each seat that is held, or was freed for someone's return, with its member and players."""
    loans: list[tuple[str, str | None, tuple[str, ...]]]
    """Each seat that is lent, with its owner and borrowers."""
    played: list[tuple[str, str | None]]
    """Each seat that was played, with the member who played it."""
    awaited: list[str]
    """Seats that have a move to make or a vote to cast."""
    by_heart: bool
    """Whether a line is awaited from memory."""
    paused: bool
    deserted: bool
    locked: bool
    moves: int
    updated: float
    details: GameSummary | None
    """The game's own part: `Game.summary`. None before play starts."""


def _awaited(table: Table) -> list[str]:
    seats = {wait.seat for wait in table.waits}
    if table.started and not table.votes and table.game.awaits_proposal(table.state):
        seats.update(seat.id for seat in table.seats if seat.present)
    for vote in table.votes:
        counted = tally(table, vote)
        undecided = (seat for seat in table.seats if seat.person not in counted.answers)
        if not vote_paused(table, vote):
            seats.update(seat.id for seat in undecided if counted.may_vote(seat.person))
    return sorted(seats)


def summarise(table: Table) -> Summary:
    if table.supervision.paused:
        table = table.but(supervision=UNSUPERVISED)
    outcome, waits = table.outcome, table.waits
    return {
        "id": table.id,
        "series": table.series,
        "number": table.earlier_games + 1,
        "game": table.game.name,
        "stage": table.dealing.stage,
        "rounds": len(table.rounds),
        "round_deals": sum(len(each.codes) for each in table.rounds),
        "started": table.started is not None,
        "over": outcome is not None,
        "winners": list(outcome.winners) if outcome else [],
        "seats": seat_views(table),
        "clocks": clock_spans(table),
        "holders": [(seat.id, seat.member, seat.players) for seat in table.seats if seat.name or seat.member],
        "loans": [(seat.id, seat.owner, seat.lent) for seat in table.seats if seat.lent],
        "played": [(played.seat, played.member) for played in table.played],
        "awaited": _awaited(table),
        "by_heart": any(wait.by_heart for wait in waits),
        "paused": table.paused,
        "deserted": table.deserted,
        "locked": table.locked,
        "moves": len(table.moves),
        "updated": table.now.at,
        "details": table.game.summary(table.state) if table.started else None,
    }


def in_lesson(summary: Summary, *, paused: bool, resumed: float) -> Summary:
    """As it stands in its lesson. While that is paused nobody is waited for, and no clock runs."""
    if not paused:
        return {**summary, "seats": after_downtime(summary["seats"], summary["clocks"], resumed)}
    return {**summary, "awaited": [], "seats": [{**seat, "deadline": None} for seat in summary["seats"]]}


def held_by(latest: Summary, player: str) -> list[str]:
    """A player's seats in the latest game of a series."""
    return [seat for seat, _, players in latest["holders"] if player in players]


def held_in(summary: Summary, latest: Summary, held_now: list[str]) -> list[str]:
    """As `Table.held`: the seats in any game of a series of whoever holds these in the latest."""
    if summary["id"] == latest["id"]:
        return held_now
    members = {member for seat, member, _ in latest["holders"] if seat in held_now}
    return list(dict.fromkeys(seat for seat, member in summary["played"] if member in members))


def listed(
    summary: Summary, latest: Summary, held_now: list[str], up_since: float, expires: float | None
) -> TableSummary:
    """A game as a list shows it to whoever holds these seats in the latest game of its series."""
    held = held_in(summary, latest, held_now)
    return {
        "id": summary["id"],
        "game": summary["game"],
        "started": summary["started"],
        "over": summary["over"],
        "winners": summary["winners"],
        "seats": after_downtime(summary["seats"], summary["clocks"], up_since),
        "held": held,
        "your_turn": any(seat in summary["awaited"] for seat in held),
        "locked": latest["locked"],
        "moves": summary["moves"],
        "updated": summary["updated"],
        "series": summary["series"],
        "number": summary["number"],
        "latest": latest["id"],
        "stage": summary["stage"],
        "deserted": summary["deserted"],
        "expires": expires,
    }
