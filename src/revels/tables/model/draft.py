"""The next entry of a table's log, while it is being decided. Dropping a draft changes nothing."""

import secrets
from collections.abc import Iterable, Set

from pydantic_core import PydanticSerializationError

from revels.games.contract import Json, Move
from revels.games.errors import Malformed
from revels.tables.model.events import Entry, Event, Made, Moved, Said, Seated
from revels.tables.model.table import Moment, Seat, Table

RANDOM = secrets.SystemRandom()


class Draft:
    def __init__(self, table: Table, at: float, receipts: Set[str] = frozenset()) -> None:
        self.table = table.but(now=Moment(table.version + 1, at))
        self.events: list[Event] = []
        self.receipt: str | None = None
        self.devices: set[str] = set()
        self.erasures: list[tuple[int, Json, Json]] = []
        """For each struck move: the version that holds it, and its form before and after."""
        self.deleted = False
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

    def seat(self, seat: Seat, **changes: object) -> None:
        seat = seat.model_copy(update=changes)
        self.add(Seated(seat=seat))
        self.devices.update(seat.devices)

    def say(self, text: str, name: str | None = None) -> None:
        talk = self.table.talk
        self.add(Said(id=talk[-1]["id"] + 1 if talk else 1, name=name, text=text))

    def move(self, move: Move) -> None:
        before = self.table
        self.add(Moved(move=move.as_json()))
        if self.table.revision != before.revision:
            for made, old, new in zip(before.made, before.moves, self.table.moves, strict=False):
                if old is not new:
                    self.erasures.append((made.version, old.as_json(), new.as_json()))

    def play(self, moves: Iterable[Move | None] = ()) -> None:
        """Makes moves, and then whatever the game leaves to chance."""
        for move in moves:
            if move is not None:
                self.move(move)
        game = self.table.game
        while drawn := game.chance(self.table.state, self.table.context, RANDOM):
            self.move(drawn)

    def entry(self) -> str:
        try:
            return Entry(at=self.table.now.at, receipt=self.receipt, events=tuple(self.events)).stored()
        except PydanticSerializationError:
            raise Malformed("The text holds half of a character, which cannot be stored.") from None
