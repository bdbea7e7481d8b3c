"""When votes close and turns run out.

`up_since` is when this server last became able to take moves. No clock counts from before it, so downtime
never costs anyone a turn or a vote.
"""

from revels.games.contract import Wait
from revels.tables.model.shapes import SeatView
from revels.tables.model.table import Table, Vote, once_per_table
from revels.tables.model.tally import tally

LIVE_VOTE = 60
POSTAL_VOTE = 2 * 24 * 3600


def held_up(table: Table) -> bool:
    """Whether play is waiting on the table as a whole, so that no clock runs."""
    return table.halted or any(vote.question.kind in ("game", "undo") for vote in table.votes)


def vote_paused(table: Table, vote: Vote) -> bool:
    """Under the X-card, or with nobody present, a vote takes no answers and decides nothing."""
    if table.people and not table.halted:
        return False
    # Whoever could lower the X-card, or come back, may be the one who is asking for their seat.
    return not (vote.question.claimant and tally(table, vote).silence)


def vote_span(table: Table, vote: Vote) -> int:
    # Bots wait for a lone person, so a question of theirs does too.
    alone = vote.question.kind == "game" and not vote.question.judging and len(table.people) == 1
    long = table.settings.meeting == "post" or alone or tally(table, vote).silence
    return POSTAL_VOTE if long else LIVE_VOTE


def vote_deadline(table: Table, vote: Vote, up_since: float) -> float:
    """A vote gets its whole time again after downtime, the X-card or someone's return."""
    return max(vote.opened.at, table.votes_from, table.supervision.resumed, up_since) + vote_span(table, vote)


def next_vote_deadline(table: Table, up_since: float) -> float | None:
    running = (vote for vote in table.votes if not vote_paused(table, vote))
    return min((vote_deadline(table, vote, up_since) for vote in running), default=None)


def clock_span(table: Table, wait: Wait) -> int | None:
    return table.settings.line_clock if wait.kind == "recitation" else table.settings.turn_clock


@once_per_table
def clock_spans(table: Table) -> dict[str, int | None]:
    return {wait.seat: clock_span(table, wait) for wait in table.waits}


def wait_deadline(table: Table, wait: Wait, up_since: float) -> float | None:
    span = clock_span(table, wait)
    if span is None or held_up(table) or not (seat := table.seat(wait.seat)) or not seat.present:
        return None
    began = table.made[wait.since - 1].at if wait.since else 0
    return max(began, table.clocks_from, table.supervision.resumed, up_since) + span


def after_downtime(seats: list[SeatView], spans: dict[str, int | None], up_since: float) -> list[SeatView]:
    """The seats, with each running clock started no earlier than `up_since`."""
    return [
        {**seat, "deadline": max(seat["deadline"], up_since + span)}
        if seat["deadline"] and (span := spans.get(seat["id"]))
        else seat
        for seat in seats
    ]


def next_deadline(table: Table, up_since: float) -> float | None:
    deadlines = [next_vote_deadline(table, up_since)] if table.votes else []
    if table.settings.line_clock or table.settings.turn_clock:
        deadlines += [wait_deadline(table, wait, up_since) for wait in table.waits]
    return min(filter(None, deadlines), default=None)
