"""Everything that is true of a game at one moment."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from revels.games.exiles.moves import Cost, ReplyOffer, SceneRule, Tack
from revels.games.exiles.options import ExilesOptions, Gift
from revels.games.exiles.plots.model import Plot, Stake
from revels.games.exiles.shared_list import SharedList
from revels.games.exiles.subjects import Subject

ACTS = 5
DUKE, AMANDA = 0, 1
"""Their places in the cast."""

Phase = Literal["casting", "play", "crowning", "over"]
Asks = Literal["exile", "setting", "summary", "want", "outcome", "loss", "oath", "way_home", "death"]
"""What the story needs of a line's words."""
LineKind = Literal[
    "book",
    "scene",
    "entrance",
    "direction",
    "speech",
    "aside",
    "challenge",
    "conflict",
    "tie",
    "price",
    "loss",
    "outcome",
    "oath",
    "forsworn",
    "grace",
    "death",
    "curtain",
    "crown",
    "epilogue",
]
"""Kinds of script line. "book" is bookkeeping, such as a hero being made, and no part of the play."""


class Ref(NamedTuple):
    """Points at a player's words. They are kept in one place only, so that a strike reaches every use."""

    what: Literal["hero", "npc", "line", "want", "exile", "loyalty", "legacy", "token"]
    seat: str = ""
    number: int = 0


Note = tuple[str | Ref, ...]


class Line(NamedTuple):
    """One entry of the script."""

    id: int
    """The number of the move that wrote it, from 1."""
    act: int
    scene: int
    kind: LineKind
    seat: str
    note: Note
    """What the game itself says of the move."""
    text: str | None
    """What the player wrote; None for a move that takes no words."""
    writer: str
    """The seat that may correct `text`: the mover's, or that of whoever filled it in."""
    speaker: Ref | None
    """Whose words or deeds `text` gives. Without one it is a stage direction."""
    to: Ref | None
    objectors: tuple[str, ...]
    """The heroes who may object to it (X19)."""
    names: Ref | None
    """The hero's sheet or the NPC's name that the move wrote."""
    asks: Asks | None = None
    want: str = ""
    tack: Tack | None = None
    direction: Note | None = None
    """`note` as a playscript gives it, if that differs: without the arithmetic."""
    about: int | None = None
    """For a loss, the line in which the price was paid."""
    struck: bool = False
    amended: bool = False
    stock: tuple[str, ...] = ()
    """In a bot's line, the `stock` of each wording that it has had."""
    sources: tuple[Ref, ...] = ()
    """In a bot's line, what each {} in `text` stands for."""
    passage: str | None = None
    reply: str | None = None
    asked: str | None = None
    """The fact that it asks about."""
    given: str = ""
    """Its text or its want, where the game supplied that and no player wrote it."""
    news: tuple[str, ...] = ()
    """The facts that it makes true or known."""
    earlier: frozenset[str] = frozenset()
    """Its wants before any correction, since a bot of the first release may have copied them."""


class Loss(NamedTuple):
    price: int
    """The line in which it was paid."""
    told: int | None = None
    """The line that tells how."""


class Hero(NamedTuple):
    name: str
    blade: int
    policy: int
    temper: int
    divine: int
    loyalty: str
    legacy: str
    token: str
    sheet: int
    """The line that made the hero."""
    exile: int | None = None
    """The line that tells the Exile."""
    exiled_by: str | None = None
    wants_another: bool = False
    exile_fixed: bool = False
    """A scene has opened since the hero came into play."""
    losses: tuple[Loss, ...] = ()
    dead: bool = False
    redeemed_by: str | None = None
    changed_at: int = 0
    """When the hero last died or was redeemed."""
    earlier: frozenset[tuple[str, str]] = frozenset()
    """Each part of the sheet as it was before any rewriting, since a bot may have quoted it."""

    @property
    def paid(self) -> int:
        return len(self.losses)

    @property
    def fallen(self) -> bool:
        return self.paid == 3


class Npc(NamedTuple):
    name: str
    key: str
    """The name as it is matched."""
    score: int = 2
    last_act: int = 0
    """The last act in which it entered."""
    nameless: bool = False
    said: int = 0
    sayings: tuple[int, ...] = ()
    """Its last few lines."""

    @property
    def appeared(self) -> bool:
        return self.last_act > 0


_ROYALS = SharedList(((Npc("Duke Orsino", "duke", 3), Npc("Amanda", "amanda", 3)),))


class Role(NamedTuple):
    part: Ref
    since: int

    @property
    def is_hero(self) -> bool:
        return self.part.what == "hero"


class Scene(NamedTuple):
    opening: int
    """The line that opened it."""
    entered: frozenset[str]
    met: bool = False
    done: bool = False
    """The bots have no more to bring to it."""


class Question(NamedTuple):
    """A bot's, while it waits for the reply."""

    line: int
    asker: str
    hearer: str
    replies: tuple[ReplyOffer, ...]
    evasions: int = 0


class Conflict(NamedTuple):
    line: int
    challenger: str
    defender: str
    gift: Gift
    step: Literal["defend", "tie", "narrate"]
    asked: str
    answer: Gift | None = None
    scores: tuple[int, int] | None = None
    winner: str | None = None
    paid: Cost | None = None
    """What the winner gave for it."""
    stake: Stake | None = None
    counter: Stake | None = None
    """The defender's stake."""

    @property
    def gained(self) -> Stake | None:
        """The winner's stake."""
        return {self.challenger: self.stake, self.defender: self.counter}.get(self.winner or "")


class Oath(NamedTuple):
    line: int
    seat: str
    divine: int
    hearers: tuple[Ref, ...]
    """Those who had to believe it when it was sworn."""
    floor: int | None
    """The highest Divine among them."""
    found: Literal["broken", "false"] | None = None


class Defeat(NamedTuple):
    seat: str
    """Of the hero who lost."""
    winner: Ref
    line: int
    """The challenge."""


class Story(NamedTuple):
    """A plot, as far as it has been played."""

    plot: Plot
    since: int
    facts: Mapping[str, str]
    marks: frozenset[str] = frozenset()
    """The passages that have been said, the replies given and the secrets told."""
    settled: Mapping[str, int] = {}
    """For a fact, the last act in which it is no stake."""
    by: Mapping[str, str] = {}
    """For a fact or a mark, the hero who brought it about."""
    stances: Mapping[str, str] = {}
    """The stake that each seat last spoke for, in this act."""


class Opening(NamedTuple):
    """How an act began."""

    plot: Plot | None
    chorus: Note
    seat: str
    """The hero whom the question is about."""
    question: Note


class Act(NamedTuple):
    number: int = 1
    since: int = 0
    scenes: int = 0
    first_opener: str | None = None
    barred_opener: str | None = None
    had_conflict: bool = False
    served: frozenset[str] = frozenset()
    """Heroes who have opened a scene or been party to a conflict."""
    waivers: frozenset[SceneRule] = frozenset()


class State(NamedTuple):
    options: ExilesOptions
    seats: tuple[str, ...]
    moves: int = 0
    phase: Phase = "casting"
    heroes: Mapping[str, Hero] = {}
    late: Mapping[str, int] = {}
    """The first act in which a late player may have a hero."""
    away: frozenset[str] = frozenset()
    plot: str | None = None
    story: Story | None = None
    plot_settled: bool = True
    """False until a plot that is to be drawn has been."""
    avoided: frozenset[Subject] = frozenset()
    openings: tuple[Opening, ...] = ()
    """One for each act so far."""
    act: Act = Act()
    previous_act_since: int = 0
    scene: Scene | None = None
    stage: Mapping[str, Role] = {}
    conflict: Conflict | None = None
    question: Question | None = None
    results: SharedList[tuple[Conflict, bool]] = SharedList()
    """Each conflict as it was won, and whether its defender was a hero."""
    last_defeat: Defeat | None = None
    conflict_since: int = 0
    """When a conflict last began, took a step or ended. Such times count moves."""
    stage_since: int = 0
    """When a scene or an act last opened or ended."""
    demands: Mapping[str, Role] = {}
    """Who demands an oath of each hero, and since when."""
    oaths: SharedList[Oath] = SharedList()
    cast: SharedList[Npc] = _ROYALS
    recent_npcs: tuple[int, ...] = ()
    """The last few invented NPCs to have entered."""
    script: SharedList[Line] = SharedList()
    corrections: int = 0
    corrected: int | None = None
    rewording: frozenset[int] = frozenset()
    """The bots' lines for which someone has asked for other words."""
    title: int | None = None
    ruler: Literal["duke", "amanda"] | None = None
    ducal_line: tuple[str, ...] = ()
    epilogues: frozenset[str] = frozenset()

    @property
    def begun(self) -> bool:
        """Whether the first scene has opened."""
        return self.act.number > 1 or self.act.scenes > 0 or self.phase in ("crowning", "over")

    def in_play(self, seat: str) -> bool:
        """Whether the seat has a hero, living or dead, who has come into the story."""
        hero = self.heroes.get(seat)
        return hero is not None and hero.exile is not None and self.late.get(seat, 1) <= self.act.number

    def living(self) -> list[str]:
        return [seat for seat in self.seats if self.in_play(seat) and not self.heroes[seat].dead]

    def present_heroes(self) -> list[str]:
        """Living heroes whose players are here."""
        return [seat for seat in self.living() if seat not in self.away]

    def plays_hero(self, seat: str) -> bool:
        return seat in self.stage and self.stage[seat].is_hero

    def score(self, part: Ref, gift: Gift) -> int:
        """X12."""
        if part.what == "npc":
            return self.cast[part.number].score
        score: int = getattr(self.heroes[part.seat], gift)
        return score

    def with_hero(self, seat: str, hero: Hero) -> "State":
        return self._replace(heroes={**self.heroes, seat: hero})


def hero_of(seat: str) -> Ref:
    return Ref("hero", seat)


def numeral(act: int) -> str:
    return ("I", "II", "III", "IV", "V")[act - 1]
