"""What a class's teacher can do at a table."""

from revels.games.errors import Refusal
from revels.tables.errors import Forbidden, PupilsOnly
from revels.tables.model import seating, vote_endings
from revels.tables.model.draft import Draft
from revels.tables.model.events import Supervised
from revels.tables.model.seats import Seat
from revels.tables.model.table import Supervision, Table


def supervise(draft: Draft, supervision: Supervision) -> None:
    draft.essential = True
    if supervision != draft.table.supervision:
        draft.add(Supervised(supervision=supervision))


def keep_for(draft: Draft, class_id: str) -> None:
    """Closes a table to all but a class's pupils, and leaves it paused if it was."""
    supervise(draft, draft.table.supervision.model_copy(update={"pupils_of": class_id}))


def require_pupil(table: Table, player: str | None) -> None:
    """For a seat in a class that has a roster. Its teachers may sit too."""
    if not table.supervision.lets_in(player) and player not in table.observers:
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
    draft.essential = True
    for vote in draft.table.votes:
        if vote.question.claimant and vote.question.claimant.member == member:
            vote_endings.drop(draft, vote, "the request was withdrawn")
    for seat in draft.table.seats:
        if seat.member == member:
            seating.vacate(draft, seat)
            draft.say("The teacher has removed a player.")
