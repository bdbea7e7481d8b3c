"""The next entry of a table's log, while it is being decided. Dropping a draft changes nothing."""

import secrets
from collections.abc import Callable, Iterable, Set

from pydantic_core import PydanticSerializationError

from revels.games.contract import Json, Move
from revels.games.errors import Malformed
from revels.tables.model.erasing import erased_from
from revels.tables.model.events import Made, Moved, Said, Seated
from revels.tables.model.log import Entry, Event, Rewrite, rewriting
from revels.tables.model.seats import Seat
from revels.tables.model.table import Moment, Table

RANDOM = secrets.SystemRandom()


class Draft:
    def __init__(self, table: Table, at: float, receipts: Set[str] = frozenset()) -> None:
        self.before = table
        self.table = table.but(now=Moment(table.version + 1, at))
        self.events: list[Event] = []
        self.receipt: str | None = None
        self.holders: set[str] = set()
        """Players under whose ids the store is to list this table."""
        self.erasures: list[tuple[int, Json, Json]] = []
        """For each struck move: the version that holds it, and its form before and after."""
        self.rewrites: list[Rewrite] = []
        """Each takes names or talk out of the earlier entries."""
        self.deleted = False
        """The whole series is to be deleted."""
        self.next_game: Draft | None = None
        """The first entry of a rematch, which is stored together with this one."""
        self.essential = False
        """Safety or housekeeping, which a table allows even at its limit of entries."""
        self._receipts = receipts

    @classmethod
    def first(cls, table_id: str, made: Made, at: float) -> "Draft":
        draft = cls(made.table(table_id, Moment(0, at)), at)
        draft.events.append(made)
        return draft

    def repeats(self, receipt: str) -> bool:
        """Names the request, and tells whether it has been carried out before."""
        self.receipt = receipt
        return receipt in self._receipts

    def add(self, event: Event) -> None:
        self.table = event.fold(self.table)
        self.events.append(event)

    def seat(self, seat: Seat, **changes: object) -> Seat:
        """Stores a seat with these changes, and gives it as the table now has it."""
        seat = seat.model_copy(update=changes)
        self.add(Seated(seat=seat))
        stored = next(each for each in self.table.seats if each.id == seat.id)
        self.holders.update(stored.players)
        return stored

    def say(self, text: str, *about: Seat | None) -> None:
        """One of the table's own notices, with the seats whose holders it names."""
        members = tuple(seat.member for seat in about if seat and seat.member)
        # The talk has moved on to the latest game.
        if self.table.rematch is None:
            self.add(Said(id=self._next_line(), text=text, about=members or None))

    def talk(self, seat: Seat, text: str) -> None:
        self.add(Said(id=self._next_line(), name=seat.name, text=text, by=seat.member))

    def _next_line(self) -> int:
        talk = self.table.talk
        return talk[-1].line["id"] + 1 if talk else 1

    def move(self, move: Move) -> None:
        self.reword(Moved(move=move.as_json()))

    def reword(self, event: Event) -> None:
        """Adds an event that may take words out of earlier moves, which are then erased from the log."""
        before = self.table
        self.add(event)
        if self.table.revision != before.revision:
            for made, old, new in zip(before.made, before.moves, self.table.moves, strict=False):
                if old is not new:
                    self.erasures.append((made.version, old.as_json(), new.as_json()))
            # Words that came with this very entry are not in the log yet, and must not reach it.
            if any(version == self.table.version for version, _, _ in self.erasures):
                self.events = list(erased_from(self.events, self.table.version, self.erasures))

    def rewrite(self, change: Callable[[Event], Event]) -> None:
        """Changes the names or talk in every event so far, stored or not. Add one that folds to the same."""
        self.events = list(map(change, self.events))
        self.rewrites.append(rewriting(change))

    def play(self, moves: Iterable[Move | None] = ()) -> None:
        """Makes moves, and then whatever the game leaves to chance, unless nobody is there to play on."""
        for move in moves:
            if move is not None:
                self.move(move)
        game = self.table.game
        while not self.table.deserted and (
            drawn := game.chance(self.table.state, self.table.context, RANDOM)
        ):
            self.move(drawn)

    def entry(self) -> str:
        try:
            return Entry(at=self.table.now.at, receipt=self.receipt, events=tuple(self.events)).stored()
        except PydanticSerializationError:
            raise Malformed("The text holds half of a character, which cannot be stored.") from None
