"""Counting a vote. People vote, not seats, and those who are away are not waited for."""

from dataclasses import dataclass
from typing import Literal

from revels.tables.model.table import Table, Vote

Verdict = Literal["carried", "lost", "unjudged"]
Silence = Literal["agrees", "refuses"]


@dataclass(frozen=True, slots=True)
class Tally:
    voters: frozenset[str]
    answers: dict[str, bool]
    """By person. The subject's answer is here even when they are not counted among the voters."""
    subject: str | None
    silence: Silence | None = None
    """Set where the vote must wait for people who are not there: how it ends if they never answer."""

    def count(self, answer: bool) -> int:
        return sum(self.answers.get(voter) is answer for voter in self.voters)

    def may_vote(self, person: str) -> bool:
        return person in self.voters or person == self.subject


def tally(table: Table, vote: Vote) -> Tally:
    question, voters = vote.question, set(table.people)
    proposer, subject = table.seat(question.proposer), table.seat(question.subject)
    concerned = subject.person if subject and subject.name is not None else None
    holders = {seat.person for seat in table.seats if seat.name is not None}
    answers = {proposer.person: True} if proposer and not question.judging else {}
    answers |= {seat.person: agree for seat_id, agree in vote.ballots if (seat := table.seat(seat_id))}
    if subject and subject.bot and question.kind == "game":
        # A bot consents to whatever is offered to it, and has no other vote.
        concerned = subject.person
        answers[concerned] = True
    silence: Silence | None = None
    if question.kind != "game" and not question.subject_near:
        voters -= {concerned}
    if proposer and question.judging:
        # Players who share the proposer's device judge only if nobody else can.
        others = {seat.person for seat in table.seats if seat.present and seat is not proposer}
        voters = others - {proposer.person} or others
    elif question.claimant:
        voters.discard(question.claimant.person)
        if not voters - {concerned}:
            voters = holders - {question.claimant.person}
            # A lone player who has lost their device has nobody to vouch for them, and nobody else to harm.
            # In a class, the teacher can free the seat instead.
            silence = "agrees" if holders == {concerned} and not table.in_class else "refuses"
    elif question.kind == "delete":
        alone = len(holders) > 1 and sum(answers.get(voter, False) for voter in voters) < 2
        if alone and (len(voters) == 1 or table.outcome is not None):
            silence = "agrees"
    return Tally(frozenset(voters), answers, concerned, silence)


def verdict(table: Table, vote: Vote, *, overdue: bool) -> Verdict | None:
    """None while it is still open."""
    question, counted = vote.question, tally(table, vote)
    yes, no, people = counted.count(True), counted.count(False), len(counted.voters)
    if question.judging and not yes + no and (overdue or not people):
        return "unjudged"
    own_word = counted.answers.get(counted.subject) if counted.subject else None
    about_a_seat = question.kind in ("away", "claim")
    unanimous = question.kind in ("undo", "delete")
    if own_word is False:
        return "lost"
    if own_word and about_a_seat:
        return "carried"
    if no and (unanimous or 2 * no >= people):
        return "lost"
    if counted.silence:
        return None if not overdue else "carried" if counted.silence == "agrees" else "lost"
    consented = about_a_seat or question.subject is None or own_word is True
    if consented and yes and (yes == people if unanimous else 2 * yes > people):
        return "carried"
    if not overdue:
        return None
    # Silence lets a proposer go on without an absent player, and nothing more.
    needed = 1 if about_a_seat or question.judging else 2
    return "carried" if consented and yes > no and yes >= needed else "lost"
