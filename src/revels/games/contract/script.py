"""What a game adds if its players write a script: striking words, and the script as a play."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence

from revels.games.contract.live import Game
from revels.games.contract.playscript import Play
from revels.games.contract.rules import AidsT, HeaderT, MoveT, OptionsT, StateT, ViewT


class ScriptedGame(Game[StateT, MoveT, ViewT, HeaderT, OptionsT, AidsT]):
    @abstractmethod
    def character_name(self, state: StateT, seat: str) -> str | None:
        """The name that a seat's player has given their character, if any."""

    @abstractmethod
    def strike(self, state: StateT, line: int, part: str | None = None) -> MoveT:
        """The table's move that strikes a script line's words, or one named part of them. Raises Refusal."""

    @abstractmethod
    def erasures(self, moves: Sequence[MoveT], move: MoveT) -> Mapping[int, MoveT]:
        """If `move` is a strike, the earlier moves that hold its words, without them, by index."""

    @abstractmethod
    def playscript(self, state: StateT, players: Mapping[str, str]) -> Play:
        """The script so far as a play. `players` names the person at each seat, for the cast list."""
