"""Opening votes, and carrying out what they decide."""

from functools import reduce

from revels.games.errors import Refusal
from revels.tables.errors import Forbidden, Stale
from revels.tables.model import moderation, seating, vote_endings
from revels.tables.model.clocks import vote_deadline, vote_paused
from revels.tables.model.draft import Draft
from revels.tables.model.events import Proposed, Undone, Voted
from revels.tables.model.keys import Caller
from revels.tables.model.seats import Seat
from revels.tables.model.table import Question, Table, Vote
from revels.tables.model.tally import Verdict, tally, verdict

MOST_OPEN = 12
X_CARD_UP = "The X-card is up, so votes are paused."


def _matter(question: Question) -> tuple[object, ...]:
    return question.kind, question.subject, question.carried, question.keep, question.claimant


def propose(draft: Draft, question: Question) -> None:
    table = draft.table
    if question.kind != "claim":
        moderation.require_unpaused(table)
    if table.paused and question.kind != "claim":
        raise Refusal(None, X_CARD_UP)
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


def _open_vote(table: Table, vote_id: int) -> Vote:
    vote = next((vote for vote in table.votes if vote.id == vote_id), None)
    if vote is None:
        raise Stale("That vote has closed.")
    return vote


def cast(draft: Draft, seat: Seat, vote_id: int, *, agree: bool) -> None:
    vote = _open_vote(draft.table, vote_id)
    if vote_paused(draft.table, vote):
        moderation.require_unpaused(draft.table)
        raise Refusal(None, X_CARD_UP)
    if not tally(draft.table, vote).may_vote(seat.person):
        raise Refusal(None, "This one is for the others to decide.")
    draft.essential = vote.question.kind == "delete"
    draft.add(Voted(vote=vote_id, seat=seat.id, agree=agree))


def may_withdraw(table: Table, vote: Vote, caller: Caller) -> bool:
    """Words that are being judged cannot be taken back, or their speaker could dodge the verdict."""
    question = vote.question
    if question.claimant:
        return caller.player in question.claimant.players or caller.token in question.claimant.tokens
    return not question.judging and question.proposer in table.held(caller)


def withdraw(draft: Draft, caller: Caller, vote_id: int) -> None:
    vote = _open_vote(draft.table, vote_id)
    if not may_withdraw(draft.table, vote, caller):
        raise Forbidden("That vote is not yours to withdraw.")
    vote_endings.drop(draft, vote, "it was withdrawn")


def _motion_lapsed(table: Table, vote: Vote) -> bool:
    question, game = vote.question, table.game
    try:
        for outcome in (question.carried, question.lost):
            moves = [game.read_move(move) for move in outcome]
            reduce(game.apply, moves, table.state)
            if moves and game.prompted_at(table.state, moves[0]) > vote.moves:
                return True
    except Refusal:
        return True
    return False


def _claim_lapsed(table: Table, vote: Vote, claimant: Seat) -> str | None:
    held = table.held(Caller(player=claimant.person))
    if held and (table.game.secret or claimant.id in held):
        return "the one who asked has a seat now"
    if table.locked and not held:
        return "the table is locked"
    holder = table.seat(claimant.id)
    played_on = any(move.seat == claimant.id for move in table.moves[vote.moves :])
    if holder and holder.present and played_on and tally(table, vote).silence:
        return "its player is still playing"
    return None


def _lapsed(table: Table, vote: Vote) -> str | None:
    """Why a vote no longer needs deciding, if so."""
    question, subject = vote.question, table.seat(vote.question.subject)
    if question.kind == "delete":
        return None
    if question.kind in ("away", "claim"):
        if subject is None or (question.kind == "away" and not subject.present):
            return "they have gone already"
        return _claim_lapsed(table, vote, question.claimant) if question.claimant else None
    if table.undone >= vote.id:
        return "a move was taken back"
    moved_on = len(table.moves) != vote.moves if question.kind == "undo" else _motion_lapsed(table, vote)
    return "play has moved on" if moved_on else None


def _enact(draft: Draft, question: Question, decided: Verdict) -> None:
    table = draft.table
    if question.kind == "game":
        unjudged = question.unjudged or question.lost
        moves = {"carried": question.carried, "lost": question.lost, "unjudged": unjudged}[decided]
        draft.play(table.game.read_move(move) for move in moves)
    elif decided != "carried":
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
        draft.play(
            [game.attend(draft.table.state, seat.id, present=seat.present or seat.bot or seat.stand_in)]
        )


def _close_one(draft: Draft, up_since: float) -> bool:
    table = draft.table
    for vote in table.votes:
        if reason := _lapsed(table, vote):
            vote_endings.drop(draft, vote, reason)
            return True
        overdue = table.now.at >= vote_deadline(table, vote, up_since)
        if not vote_paused(table, vote) and (decided := verdict(table, vote, overdue=overdue)):
            vote_endings.close(draft, vote, decided)
            _enact(draft, vote.question, decided)
            return True
    return False


def settle(draft: Draft, up_since: float) -> None:
    """Closes every vote that is decided, overdue or lapsed. One may decide another."""
    while _close_one(draft, up_since):
        pass
