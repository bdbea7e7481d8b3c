"""What a player can do to all their seats at once: move them, revoke their keys, or be forgotten."""

import re
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass

from revels.tables.model import seating, vote_endings
from revels.tables.model.draft import Draft
from revels.tables.model.events import AccessSet, Closed, Proposed, Said, Seated
from revels.tables.model.keys import class_of
from revels.tables.model.log import Entry, Event
from revels.tables.model.redactions import ERASED_LINE, ERASED_NAME, Forgotten, Renamed
from revels.tables.model.seats import Seat


def _swapped(ids: tuple[str, ...], old: str, new: str) -> tuple[str, ...]:
    """Keeps the last of any that repeat, since a seat's last holder is the one who votes for it."""
    swapped = [new if each == old else each for each in ids]
    return tuple(each for place, each in enumerate(swapped) if each not in swapped[place + 1 :])


def _drop_claims(draft: Draft, players: Set[str], reason: str) -> None:
    for vote in draft.table.votes:
        if vote.question.claimant and vote.question.claimant.person in players:
            vote_endings.drop(draft, vote, reason)


def merge(draft: Draft, old: str, new: str) -> None:
    table, draft.essential = draft.table, True
    _drop_claims(draft, {old}, "the request came from a device that has since signed in")
    for seat in table.seats:
        former = seat.former and seat.former.model_copy(
            update={"players": _swapped(seat.former.players, old, new)}
        )
        if old in seat.players or former != seat.former:
            draft.seat(seat, players=_swapped(seat.players, old, new), former=former)
    if old in table.observers or old in table.barred:
        draft.add(
            AccessSet(observers=_swapped(table.observers, old, new), barred=_swapped(table.barred, old, new))
        )


def revoke(draft: Draft, player: str, *, other_holders: bool) -> None:
    """Cancels the tokens and rejoin links of a player's seats, and may take the seats from other holders."""
    draft.essential = True
    _drop_claims(draft, {player}, "the request was withdrawn")
    for seat in draft.table.seats:
        players = (player,) if other_holders else seat.players
        if player in seat.players and (seat.tokens or players != seat.players):
            draft.seat(seat, tokens=(), players=players)


def reclaim(draft: Draft, member: str) -> None:
    """Leaves a pupil's seat to the pupil alone, whoever else has come by a token or a rejoin link."""
    draft.essential = True
    _drop_claims(draft, {member}, "the request was withdrawn")
    for seat in draft.table.seats:
        if seat.member == member and seat.name and (seat.tokens or seat.players != (member,)):
            draft.seat(seat, tokens=(), players=(member,))


def leave(draft: Draft, players: Set[str]) -> None:
    """Gives up a player's seats. One that has gone on to someone else's device by a rejoin link stays theirs.

    In a class the seat keeps its name, for the teacher.
    """
    draft.essential = True
    _drop_claims(draft, players, "the request was withdrawn")
    for seat in draft.table.seats:
        if seat.person not in players:
            if not players.isdisjoint(seat.players):
                draft.seat(seat, players=tuple(each for each in seat.players if each not in players))
        elif draft.table.in_class and draft.table.started:
            seating.set_away(draft, draft.seat(seat, tokens=(), players=()), away=True)
        else:
            seating.clear(draft, seat)
            draft.say("A player has left the table for good.")


def _events(logs: Iterable[Sequence[str]]) -> Iterator[Event]:
    for log in logs:
        for stored in log:
            if '"event":"seated"' in stored or '"event":"said"' in stored or '"claimant":' in stored:
                yield from Entry.model_validate_json(stored).events


def _owner(seat: Seat) -> str | None:
    """A pupil's seat stays theirs, whoever opens its rejoin link."""
    return seat.member if class_of(seat.member) else seat.person


@dataclass(frozen=True)
class Traces:
    """What the logs of one series hold of one player."""

    players: Set[str]
    members: frozenset[str]
    names: frozenset[str]
    alone: bool
    """They have sat at it, and nobody else has, unless they too have been erased."""
    talk: tuple[str, ...]

    @classmethod
    def find(cls, logs: Sequence[Sequence[str]], players: Set[str]) -> "Traces":
        """`logs` are in the order of play. A member is whichever player held their seat last."""
        events = list(_events(logs))
        seats = [event.seat for event in events if isinstance(event, Seated) and event.seat.players]
        holders = {seat.identity: _owner(seat) for seat in seats if seat.identity}
        members = frozenset(member for member, holder in holders.items() if holder in players)
        claimants = (event.question.claimant for event in events if isinstance(event, Proposed))
        names = {seat.name for seat in seats if seat.identity in members}
        names.update(seat.name for seat in claimants if seat and seat.person in players)
        known = frozenset(filter(None, names))
        said = {event.id: event for event in events if isinstance(event, Said)}
        talk = tuple(line.text for line in said.values() if _wrote(line, members, known))
        return cls(players, members, known, bool(members) and members == holders.keys(), talk)

    def _mentioned(self, text: str) -> bool:
        return any(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text) for name in self.names)

    def _concerns(self, line: Said) -> bool:
        return _wrote(line, self.members, self.names) if line.name is not None else self._mentioned(line.text)

    def _nameless(self, seat: Seat) -> Seat:
        if seat.former and not self.players.isdisjoint(seat.former.players):
            seat = seat.model_copy(update={"former": None})
        if seat.name is None or seat.identity not in self.members:
            return seat
        return seat.model_copy(
            update={"name": ERASED_NAME, "member": seat.identity, "tokens": (), "players": ()}
        )

    def _scrubbed(self, event: Event) -> Event:
        if isinstance(event, Seated):
            return Seated(seat=self._nameless(event.seat))
        if isinstance(event, Renamed) and event.member in self.members:
            return Renamed(member=event.member, name=ERASED_NAME)
        if isinstance(event, Said) and self._concerns(event):
            return Said(id=event.id, text=ERASED_LINE)
        if (
            isinstance(event, Proposed)
            and event.question.kind != "game"
            and self._mentioned(event.question.text)
        ):
            claimant = event.question.claimant and Seat(id=event.question.claimant.id)
            return Proposed(question=event.question.model_copy(update={"text": "", "claimant": claimant}))
        return event

    def _rewritten(self, log: Sequence[str]) -> dict[int, str]:
        changed = {}
        for version, stored in enumerate(log, start=1):
            entry = Entry.model_validate_json(stored)
            if (events := tuple(map(self._scrubbed, entry.events))) != entry.events:
                changed[version] = entry.model_copy(update={"events": events}).stored()
        return changed

    def forget(self, draft: Draft) -> None:
        """Takes the player's name and talk out of one game, once they have left. Their moves stay."""
        table, draft.essential, draft.rewrite = draft.table, True, self._rewritten
        for vote in table.votes:
            if vote.question.kind != "game" and self._mentioned(vote.question.text):
                draft.add(Closed(vote=vote.id))
                draft.say("A vote is dropped, because it concerned a player who has left.")
        for seat in table.seats:
            if (nameless := self._nameless(seat)) != seat:
                draft.seat(nameless)
        lines = tuple(line["id"] for line, by, _ in table.talk if self._concerns(Said(**line, by=by)))
        draft.add(Forgotten(members=tuple(sorted(self.members)), lines=lines))


def _wrote(line: Said, members: Set[str], names: Set[str]) -> bool:
    """Release 0.1 stored a line's name, and not its member."""
    return line.by in members if line.by else line.name in names
