"""Words that a player has put into a game, as a teacher reads and hides them."""

from typing import NamedTuple


class Words(NamedTuple):
    line: int
    """The number, from 1, of the move that first wrote them."""
    move: int
    """The number of the move that last changed them."""
    seat: str
    """Whose move that was."""
    text: str
    role: str
    """What they are in the game, such as the character who speaks them."""
    part: str | None = None
    """Where one line holds several, which of them."""
