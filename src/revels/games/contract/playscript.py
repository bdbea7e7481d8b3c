"""A finished or unfinished script as a play, in no particular file format."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Persona:
    name: str
    about: str = ""
    player: str = ""
    sheet: tuple[tuple[str, str], ...] = ()
    """Labels and words, such as ("Token", "A flint")."""


@dataclass(frozen=True)
class Act:
    title: str


@dataclass(frozen=True)
class Scene:
    title: str
    setting: str = ""


@dataclass(frozen=True)
class Direction:
    text: str
    weighty: bool = False
    """A price, a forswearing, a redemption, a death or the crown."""


@dataclass(frozen=True)
class Speech:
    speaker: str
    manner: str
    text: str
    action: bool = False
    """The words may tell what the character does, as well as what they say."""


Block = Act | Scene | Direction | Speech


@dataclass(frozen=True)
class Play:
    title: str
    subtitle: str
    argument: str
    """What the play is about, or nothing."""
    personae: tuple[Persona, ...]
    blocks: tuple[Block, ...]
    closing: str
    game: str
    """The title of the game in which it was made."""
    setting: str
