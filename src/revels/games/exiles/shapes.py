"""The shapes of a seat's view. Only a plot's secrets are hidden, and offers are for one seat."""

from typing import Literal

from typing_extensions import TypedDict

from revels.games.contract import Json
from revels.games.exiles.moves import Cost, SheetPart, Tack
from revels.games.exiles.options import Gift
from revels.games.exiles.plots.model import Side
from revels.games.exiles.state import LineKind, Phase
from revels.games.exiles.subjects import Subject

Prospect = Literal["win", "lose", "tie", "pay"]
"""What a choice brings the chooser. "pay" is a win at a price; "tie" leaves it open."""


class Quote(TypedDict):
    """A player's words that are shown away from their own line, and how to strike them."""

    line: int
    part: SheetPart | None
    text: str


class ScriptLine(TypedDict):
    id: int
    """The number of the move that wrote it. Only an undo gives an id to another line."""
    act: int
    scene: int
    kind: LineKind
    """"book" is bookkeeping, which a playscript leaves out."""
    seat: str
    note: str
    """The game's own words."""
    text: str
    """The player's words: the speaker's if there is one, and otherwise a stage direction."""
    speaker: str | None
    to: str | None
    tack: Tack | None
    want: str
    """In a challenge, what the challenger wants."""
    quotes: list[Quote]
    """Those in `note`."""
    news: list[str]
    """The facts that it makes true or known."""
    struck: bool
    strikable: bool
    rewordable: bool
    """Whether it is a bot's, which can be asked for other words."""
    amender: str | None
    """The seat that may correct it."""
    objectors: list[str]
    """The seats that may object to it."""


class ScriptPage(TypedDict):
    lines: list[ScriptLine]
    earlier: bool
    """Whether more lines come before these."""


class PriceView(TypedDict):
    seat: str
    cost: Cost
    words: str
    fate: str
    """Such as "is betrayed"."""
    effect: str
    falls: bool


class HeroView(TypedDict):
    seat: str
    name: str
    named: bool
    """False where the name is a stand-in for a blank one."""
    blade: int
    policy: int
    temper: int
    divine: int
    loyalty: str
    legacy: str
    token: str
    paid: list[Cost]
    loss: PriceView | None
    """A price paid in this act, while its player has yet to tell how."""
    quotes: list[Quote]
    """Each written part of the sheet, and the Exile."""
    exile: str | None
    """Null until it is written; blank if it was only spoken."""
    exiled_by: str | None
    wants_another: bool
    fallen: bool
    dead: bool
    redeemed_by: str | None
    away: bool
    in_play: bool
    owes: bool
    """Has still to open a scene or be party to a conflict in this act."""


class RoleView(TypedDict):
    seat: str
    name: str
    hero: bool
    npc: int | None
    """Its number in the cast: 0 is the Duke and 1 is Amanda."""
    divine: int


class SideView(TypedDict):
    seat: str
    name: str
    gift: Gift | None
    score: int | None
    price: PriceView | None
    """In a tie, what this side would pay."""
    declined: bool


class StakeView(TypedDict):
    id: str
    text: str
    fact: str
    value: str


class ConflictView(TypedDict):
    line: int
    want: str
    stake: StakeView | None
    counter: StakeView | None
    """What becomes true if the defender wins. Until they answer, it is what they have spoken for."""
    step: Literal["defend", "tie", "narrate"]
    asked: str
    challenger: SideView
    defender: SideView
    winner: str | None
    paid: PriceView | None


class OathView(TypedDict):
    number: int
    line: int
    seat: str
    name: str
    text: str
    struck: bool
    act: int
    hearers: list[str]
    """The names of those who had to believe it when it was sworn."""
    binds: list[str]
    """The seats whose characters must believe it now."""
    found: Literal["broken", "false"] | None
    if_broken: int | None
    """The swearer's Divine if it were found broken; null if it can no longer be questioned."""
    if_false: int | None


class NpcView(TypedDict):
    number: int
    name: str
    score: int
    appeared: bool
    played_by: str | None
    said: int
    sayings: list[str]
    """The last few; the script, paged by NPC, has them all."""


class NeedView(TypedDict):
    text: str
    met: bool


class GiftOffer(TypedDict):
    gift: Gift
    score: int
    prospect: Prospect
    """Against the opponent's best answer."""
    certain: bool
    """Whether every answer comes to the same."""
    text: str


class ChallengeOffer(TypedDict):
    target: str
    name: str
    gifts: list[GiftOffer]


class AnswerOffer(TypedDict):
    move: Literal["defend", "ascend", "decline"]
    gift: Gift | None
    label: str
    prospect: Prospect
    text: str


class BarView(TypedDict):
    rule: str | None
    message: str
    waivable: bool


class Suggestion(TypedDict):
    id: str
    text: str
    quotes: list[Quote]


class RoyalBrief(TypedDict):
    """What the plot tells whoever plays one of its characters. An islander has only a cue."""

    wants: str | None
    secret: str | None
    cue: str | None
    """Something that the character might say now."""


class FactValue(TypedDict):
    value: str
    text: str


class FactOffer(TypedDict):
    id: str
    ask: str
    """The question that `speak` puts, with this id as its `about`."""
    values: list[FactValue]
    """What this seat could propose for it, by the move `fact`."""


class SeatOffers(TypedDict):
    suggestions: list[Suggestion]
    """Ideas that may be ignored, the most pressing first."""
    brief: RoyalBrief | None
    challenges: list[ChallengeOffer]
    answers: list[AnswerOffer]
    counters: list[StakeView]
    """What this seat could give as the `stake` of its `defend`."""
    words: str | None
    """An outcome or an epilogue that fits the facts, for a seat that has one to tell."""
    facts: list[FactOffer]
    price: PriceView | None
    """What this seat's hero would pay next."""
    would_believe: list[str]
    """The names of those who would have to believe an oath sworn now."""
    demanded_by: str | None
    exiles_due: list[str]
    """The heroes who are waiting for this seat to write their Exile."""
    barred: dict[str, BarView]
    """Why each move that a player might look for cannot be made now."""


class VerdictOnHero(TypedDict):
    seat: str
    won: bool
    why: str
    reckoning: str
    """What the hero won and lost of the plot's stakes."""


class CurtainView(TypedDict):
    ruler: str
    line: list[str]
    verdicts: list[VerdictOnHero]


class PlotEntry(TypedDict):
    key: str
    title: str
    premise: str
    subjects: list[Subject]


class PlotView(PlotEntry):
    """The secret is null until Act II, the turn until Act III and the crisis until Act V."""

    secret: str | None
    turn: str | None
    crisis: str | None


class OpeningView(TypedDict):
    act: int
    chorus: str | None
    news: str | None
    """The premise, the secret, the turn or the crisis, in the act that brings it."""
    question: str
    quotes: list[Quote]


class FactView(TypedDict):
    id: str
    value: str
    text: str


class Remembered(TypedDict):
    """A stake that was won in a player's own words, or a lie that has been found out."""

    text: str
    quotes: list[Quote]
    seat: str | None
    """The winner's."""


class EndingView(TypedDict):
    ruler: Side
    title: str | None
    speech: str | None
    """The ruler's."""


class ReplyView(TypedDict):
    id: str
    text: str


class StoryView(TypedDict):
    plot: PlotView | None
    facts: list[FactView]
    """What this seat may know to be true now."""
    remembered: list[Remembered]
    ending: EndingView | None
    """At the crowning it has only the ruler whom the facts favour."""
    openings: list[OpeningView]
    """One for each act so far."""
    last_words: str | None
    """The Chorus's, once the crown is given."""
    avoided: list[Subject]


class Blank(TypedDict):
    line: int
    act: int
    scene: int
    about: str
    question: str
    move: Json
    """The move that fills it, once `text` is added."""


class Inspiration(TypedDict):
    names: list[str]
    loyalties: list[str]
    legacies: list[str]
    tokens: list[str]
    exiles: list[str]
    places: list[str]
    npcs: list[str]
    openings: list[str]
    titles: list[str]
    wants: list[str]


class ExilesPublic(TypedDict):
    moves: int
    seats: list[str]
    phase: Phase
    begun: bool
    """Whether the first scene has opened."""
    title: str
    act: int
    scene: int | None
    """The open scene's number in its act."""
    scene_done: bool
    """Whether the bots have no more to bring to it."""
    scenes: int
    """How many the act has had, with any that is open."""
    awaited: list[str]
    """The seats that the play is waiting for, the most pressing first."""
    heroes: list[HeroView]
    stage: list[RoleView]
    conflict: ConflictView | None
    needs: list[NeedView]
    warning: str | None
    waivers: list[str]
    oaths: list[OathView]
    """The last few; the rest are paged."""
    oath_count: int
    cast: list[NpcView]
    """The Duke, Amanda and the last few others to have entered; the rest are paged."""
    cast_count: int
    script: ScriptPage
    corrections: int
    """Rises with each correction or strike."""
    corrected: int | None
    """The only line that the last correction changed; null if it may have changed any."""
    curtain: CurtainView | None


class ExilesPrivate(TypedDict):
    seat: str | None
    prompt: str
    """What this seat can do now; for a spectator, what the play is waiting for."""
    offers: SeatOffers | None
    story: StoryView
    replies: list[ReplyView]
    """While a bot waits on this seat's answer."""
    stakes: list[StakeView]
    """What this seat's hero could fight for now."""


class ExilesView(ExilesPublic, ExilesPrivate):
    pass
