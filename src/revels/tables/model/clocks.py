"""When votes close and turns run out.

`up_since` is when this server last became able to take moves. No clock counts from before it, so downtime
never costs anyone a turn.
"""

from revels.games.contract import Wait
from revels.tables.model.table import Table, Vote

LIVE_VOTE = 60
POSTAL_VOTE = 2 * 24 * 3600


def held_up(table: Table) -> bool:
    """Whether play is waiting on the table as a whole, so that no clock runs."""
    return table.paused or any(vote.question.kind in ("game", "undo") for vote in table.votes)


def lone_deletion(table: Table, vote: Vote) -> bool:
    """Whether one person would delete the game of others who are away, and who need time to refuse."""
    players = {seat.person for seat in table.seats if seat.name is not None}
    return vote.question.kind == "delete" and len(table.people) == 1 and len(players) > 1


def vote_deadline(table: Table, vote: Vote, up_since: float) -> float:
    span = POSTAL_VOTE if table.settings.meeting == "post" or lone_deletion(table, vote) else LIVE_VOTE
    return max(vote.opened.at + span, up_since + LIVE_VOTE)


def wait_deadline(table: Table, wait: Wait, up_since: float) -> float | None:
    span = table.settings.line_clock if wait.kind == "recitation" else table.settings.turn_clock
    if span is None or held_up(table) or not (seat := table.seat(wait.seat)) or not seat.present:
        return None
    began = table.made[wait.since - 1].at if wait.since else 0
    return max(began, table.clocks_from, up_since) + span


def next_deadline(table: Table, up_since: float) -> float | None:
    deadlines = [vote_deadline(table, vote, up_since) for vote in table.votes if not table.paused]
    if table.settings.line_clock or table.settings.turn_clock:
        deadlines += [due for wait in table.waits if (due := wait_deadline(table, wait, up_since))]
    return min(deadlines, default=None)
