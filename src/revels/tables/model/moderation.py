"""What a class's table refuses on its teacher's word."""

from revels.games.errors import Refusal
from revels.tables.errors import Forbidden, PupilsOnly
from revels.tables.model import seating, vote_endings
from revels.tables.model.draft import Draft
from revels.tables.model.keys import Caller
from revels.tables.model.seats import Seat
from revels.tables.model.table import Table


def require_pupil(table: Table, caller: Caller) -> None:
    """For a seat in a class whose enrolment is closed. Its teachers may sit too."""
    if not table.supervision.lets_in(caller):
        raise PupilsOnly


def require_unpaused(table: Table) -> None:
    if table.current.supervision.paused:
        raise Refusal(None, "The teacher has paused the room.")


def require_voice(table: Table, seat: Seat) -> None:
    if seat.member in table.current.supervision.muted:
        raise Forbidden("The teacher has muted you.")


def require_talk(table: Table, seat: Seat) -> None:
    if not table.settings.talk:
        raise Forbidden("Table talk is off.")
    require_voice(table, seat)
    require_unpaused(table)


def remove(draft: Draft, member: str) -> None:
    """Takes a pupil's seat from every token and device, and leaves it free for another pupil."""
    for vote in draft.table.votes:
        if vote.question.claimant and vote.question.claimant.member == member:
            vote_endings.drop(draft, vote, "the request was withdrawn")
    for seat in draft.table.seats:
        if seat.member == member:
            seating.vacate(draft, seat)
            draft.say("The teacher has removed a player.")
