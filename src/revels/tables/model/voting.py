"""Opening votes, and carrying out what they decide."""

from functools import reduce

from revels.games.errors import Refusal
from revels.tables.errors import Stale
from revels.tables.model import seating
from revels.tables.model.clocks import vote_deadline
from revels.tables.model.draft import Draft
from revels.tables.model.events import Closed, Proposed, Undone, Voted
from revels.tables.model.table import Question, Seat, Table, Vote
from revels.tables.model.tally import tally, verdict

MOST_OPEN = 12


def _matter(question: Question) -> tuple[object, ...]:
    return question.kind, question.subject, question.carried, question.keep, question.claimant


def propose(draft: Draft, question: Question) -> None:
    table = draft.table
    for vote in table.votes:
        # Two people who think of the same thing agree on it.
        if _matter(vote.question) == _matter(question):
            proposer = table.seat(question.proposer)
            if proposer and tally(table, vote).may_vote(proposer.person):
                cast(draft, proposer, vote.id, agree=True)
            return
    # Newcomers' claims are counted apart, so that they cannot crowd out the players' own votes.
    if (
        sum((vote.question.kind == "claim") == (question.kind == "claim") for vote in table.votes)
        >= MOST_OPEN
    ):
        raise Refusal(None, "The table has too many votes open. Wait until one is settled.")
    draft.add(Proposed(question=question))


def cast(draft: Draft, seat: Seat, vote_id: int, *, agree: bool) -> None:
    vote = next((vote for vote in draft.table.votes if vote.id == vote_id), None)
    if vote is None:
        raise Stale("That vote has closed.")
    if not tally(draft.table, vote).may_vote(seat.person):
        raise Refusal(None, "This one is for the others to decide.")
    draft.add(Voted(vote=vote_id, seat=seat.id, agree=agree))


def _lapsed(table: Table, vote: Vote) -> bool:
    question, game = vote.question, table.game
    if question.kind in ("away", "claim"):
        subject = table.seat(question.subject)
        return subject is None or (question.kind == "away" and not subject.present)
    if question.kind == "delete":
        return False
    if table.undone >= vote.id:
        return True
    if question.kind == "undo":
        return len(table.moves) != vote.moves
    try:
        for outcome in (question.carried, question.lost):
            moves = [game.read_move(move) for move in outcome]
            reduce(game.apply, moves, table.state)
            if moves and game.prompted_at(table.state, moves[0]) > vote.moves:
                return True
    except Refusal:
        return True
    return False


def _enact(draft: Draft, question: Question, *, carried: bool) -> None:
    table = draft.table
    if question.kind == "game":
        draft.play(table.game.read_move(move) for move in (question.carried if carried else question.lost))
    elif not carried:
        return
    elif question.kind == "undo":
        _undo(draft, question.keep)
    elif question.kind == "delete":
        draft.deleted = True
    elif question.claimant:
        seating.hand_over(draft, question.claimant)
    elif subject := table.seat(question.subject):
        seating.set_away(draft, subject, away=True)


def _undo(draft: Draft, keep: int) -> None:
    draft.add(Undone(keep=keep))
    # Who is at the table is a fact, which no undo takes back.
    game = draft.table.game
    for seat in draft.table.seats:
        if seat.id not in game.seats(draft.table.state):
            draft.play([game.join(draft.table.state, seat.id)])
        draft.play([game.attend(draft.table.state, seat.id, present=seat.present)])


def _result(table: Table, question: Question, *, carried: bool) -> str:
    proposer = table.seat(question.proposer)
    # A game's motion may name a hero whose name is later struck, so its words are not repeated.
    if question.kind == "game" and proposer:
        return f"The table {'agreed' if carried else 'did not agree'} with {proposer.name or 'the proposal'}."
    return f"{'Agreed' if carried else 'Not agreed'}: {question.text}"


def _close_one(draft: Draft, up_since: float) -> bool:
    table = draft.table
    for vote in table.votes:
        if _lapsed(table, vote):
            draft.add(Closed(vote=vote.id))
            return True
        overdue = not table.paused and table.now.at >= vote_deadline(table, vote, up_since)
        if (carried := verdict(table, vote, overdue=overdue)) is not None:
            draft.add(Closed(vote=vote.id))
            if vote.id != table.version:
                draft.say(_result(table, vote.question, carried=carried))
            _enact(draft, vote.question, carried=carried)
            return True
    return False


def settle(draft: Draft, up_since: float) -> None:
    """Closes every vote that is decided, overdue or beside the point. One may decide another."""
    while _close_one(draft, up_since):
        pass
