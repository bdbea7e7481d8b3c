"""What a player can do to all their seats at once: move them, revoke their keys, or be forgotten."""

import re
from collections.abc import Iterable, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass

from revels.games.errors import Refusal
from revels.tables.model import hiding, seating, vote_endings
from revels.tables.model.draft import Draft
from revels.tables.model.events import Closed, Proposed, Said, Seated
from revels.tables.model.log import Entry, Event, may_name_people
from revels.tables.model.redactions import ERASED_LINE, ERASED_NAME, Forgotten, Renamed
from revels.tables.model.seats import Seat


def _drop_claims(draft: Draft, player: str, reason: str = "the request was withdrawn") -> None:
    for vote in draft.table.votes:
        if vote.question.claimant and player in vote.question.claimant.players:
            vote_endings.drop(draft, vote, reason)


def _without(players: Iterable[str], *gone: str | None) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each for each in players if each not in gone))


def merge(draft: Draft, old: str, new: str) -> None:
    _drop_claims(draft, old, "the request came from a device that has since signed in")
    for seat in draft.table.seats:
        if seat.former and seat.former.owner == old:
            draft.seat(seat, former=seat.former.model_copy(update={"owner": new}))
        elif old in seat.players:
            owner = new if seat.owner == old else seat.owner
            draft.seat(seat, owner=owner, lent=_without((*seat.lent, new), old, owner))


def revoke(draft: Draft, player: str, *, loans: bool) -> None:
    """Cancels the tokens and rejoin links of the seats that a player owns, and may end their loans."""
    _drop_claims(draft, player)
    for seat in draft.table.seats:
        if player in seat.players and player not in seat.lent and (seat.tokens or (loans and seat.lent)):
            draft.seat(seat, tokens=(), lent=() if loans else seat.lent)


def reclaim(draft: Draft, pupil: str) -> None:
    """Leaves a pupil's seat to the pupil alone, whichever device took it or has come by its link."""
    _drop_claims(draft, pupil)
    for seat in draft.table.seats:
        if seat.member == pupil and seat.name and (seat.tokens or seat.players != (pupil,)):
            draft.seat(seat, tokens=(), owner=pupil, lent=())


def leave(draft: Draft, player: str) -> None:
    """Gives up a player's seats, and hands back those that they borrowed. A pupil's stays the pupil's."""
    _drop_claims(draft, player)
    for seat in draft.table.seats:
        if player in seat.lent:
            draft.seat(seat, lent=_without(seat.lent, player))
        elif seat.owner == player and seat.pupil and seat.member != player:
            seating.set_away(draft, draft.seat(seat, tokens=(), owner=seat.member, lent=()), away=True)
        elif seat.owner == player:
            seating.clear(draft, seat)
            draft.say("A player has left the table for good.")


def _mentions(text: str, names: Iterable[str], others: Iterable[str]) -> bool:
    """Whether one of `names` is in the text, other than as one of `others` or as part of it."""
    ours, theirs = set(names), set(others)
    either = "|".join(map(re.escape, sorted(ours | theirs, key=len, reverse=True)))
    return bool(ours) and any(
        name in ours - theirs for name in re.findall(rf"(?<!\w)(?:{either})(?!\w)", text)
    )


@dataclass(frozen=True)
class Traces:
    """What the logs of one series hold of one player."""

    player: str
    members: frozenset[str]
    names_by_member: Mapping[str, Set[str]]
    """Everyone's."""
    alone: bool
    """They have sat at it, and nobody else has, unless they too have been erased."""
    talk: tuple[str, ...]

    @classmethod
    def find(cls, logs: Iterable[Sequence[str]], player: str) -> "Traces":
        """`logs` are in the order of play. A member is whichever player last owned their seat."""
        entries = (Entry.model_validate_json(each) for log in logs for each in log if may_name_people(each))
        events = [event for entry in entries for event in entry.events]
        seats = [event.seat for event in events if isinstance(event, Seated) and event.seat.owner]
        asking = [e.question.claimant for e in events if isinstance(e, Proposed) and e.question.claimant]
        names: dict[str, set[str]] = {}
        owners: dict[str, str | None] = {}
        for seat in (*asking, *seats):
            if seat.member and seat.name:
                names.setdefault(seat.member, set()).add(seat.name)
                owners[seat.member] = seat.owner
        members = frozenset(member for member, owner in owners.items() if player in (member, owner))
        said = {event.id: event for event in events if isinstance(event, Said)}
        talk = tuple(line.text for line in said.values() if line.by in members)
        alone = bool(seats) and all(seat.member in members for seat in seats)
        return cls(player, members, names, alone, talk)

    def _mentioned(self, text: str, about: Iterable[str] | None = None) -> bool:
        """`about` are the members whom it is known to name."""
        names = {name for member in self.members for name in self.names_by_member[member]}
        others = {n for m in about or self.names_by_member for n in self.names_by_member.get(m, ())}
        return _mentions(text, names, others if about else others - names)

    def _concerns(self, line: Said) -> bool:
        if line.name is not None:
            return line.by in self.members
        return not self.members.isdisjoint(line.about or ()) or self._mentioned(line.text, line.about)

    def _nameless(self, seat: Seat) -> Seat:
        if seat.former and (seat.former.owner == self.player or seat.member in self.members):
            seat = seat.model_copy(update={"former": None})
        if seat.name is None or seat.member not in self.members:
            return seat
        return seat.model_copy(update={"name": ERASED_NAME, "tokens": (), "owner": None, "lent": ()})

    def _scrubbed(self, event: Event) -> Event:
        match event:
            case Seated():
                return Seated(seat=self._nameless(event.seat))
            case Renamed() if event.member in self.members:
                return Renamed(member=event.member, name=ERASED_NAME)
            case Said() if self._concerns(event):
                return Said(id=event.id, text=ERASED_LINE)
            case Proposed(question=question) if question.kind != "game" and self._mentioned(question.text):
                claimant = question.claimant and Seat(id=question.claimant.id)
                return Proposed(question=question.model_copy(update={"text": "", "claimant": claimant}))
        return event

    def forget(self, draft: Draft, *, words: bool) -> None:
        """Once they have left, takes their name and talk out of one game, and perhaps their `words`."""
        for vote in draft.table.votes:
            if vote.question.kind != "game" and self._mentioned(vote.question.text):
                draft.add(Closed(vote=vote.id))
                draft.say("A vote is dropped, because it concerned a player who has left.")
        for seat in draft.table.seats:
            if (nameless := self._nameless(seat)) != seat:
                draft.seat(nameless)
        for written in hiding.words_by(draft.table, self.members) if words else ():
            # Striking one line can take others with it.
            with suppress(Refusal):
                hiding.hide_words(draft, written)
        draft.rewrite(self._scrubbed)
        said = (Said(**line, by=by, about=about) for line, by, about in draft.table.talk)
        lines = tuple(line.id for line in said if self._concerns(line))
        draft.add(Forgotten(members=tuple(sorted(self.members)), lines=lines))
