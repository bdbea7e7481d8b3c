"""Counting a vote. People vote, not seats, and those who are away are not waited for."""

from dataclasses import dataclass

from revels.tables.model.clocks import lone_deletion
from revels.tables.model.table import Table, Vote


@dataclass(frozen=True, slots=True)
class Tally:
    voters: frozenset[str]
    answers: dict[str, bool]
    """By person. The subject's answer is here even when they are not counted among the voters."""
    subject: str | None

    def count(self, answer: bool) -> int:
        return sum(self.answers.get(voter) is answer for voter in self.voters)

    def may_vote(self, person: str) -> bool:
        return person in self.voters or person == self.subject


def tally(table: Table, vote: Vote) -> Tally:
    question, voters = vote.question, set(table.people)
    proposer, subject = table.seat(question.proposer), table.seat(question.subject)
    concerned = subject.person if subject and subject.name is not None else None
    if question.kind != "game" and concerned and not question.subject_near:
        voters.discard(concerned)
    if question.claimant:
        voters.discard(question.claimant.person)
    answers = {}
    if proposer and question.judging and voters - {proposer.person}:
        voters.discard(proposer.person)
    elif proposer:
        answers[proposer.person] = True
    for seat_id, agree in vote.ballots:
        if seat := table.seat(seat_id):
            answers[seat.person] = agree
    return Tally(frozenset(voters), answers, concerned)


def verdict(table: Table, vote: Vote, *, overdue: bool) -> bool | None:
    """True if carried, False if lost, None while it is still open."""
    question, counted = vote.question, tally(table, vote)
    yes, no, people = counted.count(True), counted.count(False), len(counted.voters)
    own_word = counted.answers.get(counted.subject) if counted.subject else None
    about_a_seat = question.kind in ("away", "claim")
    if own_word is False or (own_word and about_a_seat):
        return own_word
    consented = about_a_seat or question.subject is None or own_word is True
    unanimous = question.kind in ("undo", "delete")
    if no and (unanimous or 2 * no >= people):
        return False
    if lone_deletion(table, vote):
        return bool(yes) if overdue else None
    if consented and yes and (yes == people if unanimous else 2 * yes > people):
        return True
    if not overdue:
        return None
    # Silence lets a proposer go on without an absent player, and nothing more.
    needed = 1 if about_a_seat or question.judging else 2
    return consented and yes > no and yes >= needed
