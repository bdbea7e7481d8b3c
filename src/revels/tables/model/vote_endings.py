"""Closing a vote, with a sentence that says how it ended. It never counts silence as a ballot."""

from revels.tables.model.draft import Draft
from revels.tables.model.events import Closed
from revels.tables.model.table import Table, Vote
from revels.tables.model.tally import Verdict


def _proposer(table: Table, vote: Vote) -> str:
    seat = table.seat(vote.question.proposer)
    return "a player" if seat is None else seat.name or ("a bot" if seat.id in table.bots else "a player")


def _sentence(table: Table, vote: Vote, verdict: Verdict) -> str:
    name, question = _proposer(table, vote), vote.question
    refused = any(not agree for _, agree in vote.ballots)
    if verdict == "unjudged":
        return f"Nobody voted on {name}’s words, so the referee decides."
    # A game's motion may name a hero whose name is later struck, so its words are not repeated.
    if question.kind == "game":
        if verdict == "carried" and vote.ballots:
            return f"The table agreed with {name}."
        if verdict == "carried":
            return f"Nobody else is here to vote, so {name}’s proposal goes ahead."
        if refused:
            return f"The table did not agree with {name}."
        return f"Too few answered in time, so {name}’s proposal is dropped."
    if verdict == "carried":
        return f"{'Agreed' if vote.ballots else 'Nobody objected'}: {question.text}"
    return f"{'Not agreed' if refused else 'Too few answered in time'}: {question.text}"


def _say(draft: Draft, vote: Vote, text: str) -> None:
    table, question = draft.table, vote.question
    draft.say(text, table.seat(question.proposer), table.seat(question.subject), question.claimant)


def close(draft: Draft, vote: Vote, verdict: Verdict) -> None:
    draft.add(Closed(vote=vote.id))
    # What one person decides, at once or by answering a bot, was never shown as a vote.
    table = draft.table
    answered = len(table.people) == len(vote.ballots) == 1 and vote.question.proposer in table.bots
    if not (vote.id == table.version or answered) or verdict == "unjudged":
        _say(draft, vote, _sentence(table, vote, verdict))


def drop(draft: Draft, vote: Vote, reason: str) -> None:
    """Ends a vote undecided. The reason follows "because"."""
    draft.add(Closed(vote=vote.id))
    question = vote.question
    if question.kind == "game":
        matter = f"{_proposer(draft.table, vote)}’s {'words' if question.judging else 'proposal'}"
        _say(draft, vote, f"The vote on {matter} is dropped, because {reason}.")
    else:
        _say(draft, vote, f"Dropped, because {reason}: {question.text}")
