"""A record's header and moves."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, StrictInt

from revels.games.contract import Model, Move
from revels.games.exiles.options import ExilesOptions, Gift
from revels.games.exiles.plots.catalog import PlotKey, PlotSource
from revels.games.exiles.subjects import Subject

SceneRule = Literal["X5", "X6", "X7", "X8", "X9"]
SCENE_RULES: tuple[SceneRule, ...] = ("X5", "X6", "X7", "X8", "X9")

Tack = Literal["ask", "plead", "threaten", "flatter", "confide", "jest"]
Cost = Literal["loyalty", "legacy", "token"]
SheetPart = Literal["name", "loyalty", "legacy", "token"]
SHEET_PARTS: tuple[SheetPart, ...] = ("name", "loyalty", "legacy", "token")

TEXT_LIMIT, PHRASE_LIMIT, NAME_LIMIT = 4000, 400, 80

_BREAK = re.compile("\r\n|[\r\v\f\x85\u2028\u2029]")
# Control codes, and the overrides that would reverse whatever is printed after a player's words.
_UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\ufeff]")


def _verse(text: str) -> str:
    """Keeps line breaks, for those who speak in verse."""
    lines = _UNSEEN.sub("", _BREAK.sub("\n", text)).replace("\t", " ").split("\n")
    return "\n".join(line.strip() for line in lines if line.strip())


def _one_line(text: str) -> str:
    return _verse(text).replace("\n", " ")


_NULL_IS_BLANK = BeforeValidator(lambda text: "" if text is None else text)
Text = Annotated[str, Field(max_length=TEXT_LIMIT), _NULL_IS_BLANK, AfterValidator(_verse)]
Phrase = Annotated[str, Field(max_length=PHRASE_LIMIT), AfterValidator(_one_line)]
Name = Annotated[str, Field(max_length=NAME_LIMIT), AfterValidator(_one_line)]
Seat = Annotated[str, Field(max_length=100)]
Id = Annotated[str, Field(min_length=1, max_length=120)]


class ExilesHeader(Model):
    options: ExilesOptions = ExilesOptions()
    seats: tuple[Seat, ...]
    plot_file: PlotSource | None = Field(default=None, exclude_if=lambda source: source is None)
    """The text of the plot that the options name."""


class Stocked(Move):
    stock: Annotated[str, Field(max_length=300, exclude_if=lambda stock: not stock)] = ""
    """In a bot's move, the names of the passages that its words were made from."""


class Worded(Stocked):
    """A move with a player's words, which people round a table say aloud and leave blank."""

    text: Text = ""
    quotes: Annotated[tuple[Id, ...], Field(max_length=12, exclude_if=lambda quotes: not quotes)] = ()
    """In a bot's move, what each {} in `text` stands for, such as "hero:SEAT" or "want:LINE"."""
    passage: Id | None = None
    """In a bot's move, the passage of the plot that it says, or the question that it asks."""

    def as_json(self) -> dict[str, object]:
        return {key: value for key, value in super().as_json().items() if (key, value) != ("text", "")}


class CreateHero(Stocked):
    move: Literal["create"] = "create"
    name: Name
    blade: StrictInt
    policy: StrictInt
    temper: StrictInt
    divine: StrictInt
    loyalty: Phrase
    legacy: Phrase
    token: Phrase


class RewriteSheet(Move):
    move: Literal["rewrite"] = "rewrite"
    name: Name
    loyalty: Phrase
    legacy: Phrase
    token: Phrase


class WriteExile(Worded):
    move: Literal["exile"] = "exile"
    hero: Seat


class AskAnother(Move):
    move: Literal["ask_another"] = "ask_another"


class OpenScene(Worded):
    move: Literal["open"] = "open"


class CloseScene(Worded):
    move: Literal["close"] = "close"


class Enter(Move):
    move: Literal["enter"] = "enter"
    npc: Name | None = Field(default=None, alias="as")


class Exit(Move):
    move: Literal["exit"] = "exit"


class ReplyOffer(Model):
    id: Id
    text: Phrase


class Speak(Worded):
    move: Literal["speak"] = "speak"
    to: Seat | None = None
    tack: Tack | None = None
    """What the speaker is trying to do, in a speech that is no reply."""
    reply: Id | None = None
    """One of the view's `replies`. Without `text`, the hero says it as it is written."""
    about: Id | None = None
    """A fact to ask about."""
    replies: Annotated[tuple[ReplyOffer, ...], Field(max_length=4, exclude_if=lambda some: not some)] = ()
    """With a bot's question."""


class Done(Move):
    """The bots have no more to bring to this scene."""

    move: Literal["done"] = "done"


class Aside(Worded):
    move: Literal["aside"] = "aside"


class Direct(Worded):
    move: Literal["direct"] = "direct"


class Dispute(Worded):
    move: Literal["dispute"] = "dispute"
    target: Seat
    gift: Gift
    want: Phrase = Field(default="", exclude_if=lambda want: not want)
    """What the challenger gets by winning."""
    stake: Id | None = None
    """One of the view's `stakes`, which becomes true if the challenger wins."""


class Defend(Worded):
    move: Literal["defend"] = "defend"
    gift: Gift
    stake: Id | None = None
    """What becomes true if the defender wins. It defaults to any that they have spoken for."""


class Ascend(Move):
    move: Literal["ascend"] = "ascend"


class Decline(Move):
    move: Literal["decline"] = "decline"


class Narrate(Worded):
    move: Literal["narrate"] = "narrate"


class TellLoss(Worded):
    """How a price that has been paid was lost in the story."""

    move: Literal["loss"] = "loss"
    cost: Cost


class Swear(Worded):
    move: Literal["swear"] = "swear"


class DemandOath(Worded):
    move: Literal["demand"] = "demand"
    target: Seat


class RefuseOath(Worded):
    move: Literal["refuse"] = "refuse"


class Forsworn(Move):
    move: Literal["forsworn"] = "forsworn"
    oath: StrictInt
    how: Literal["broken", "false"]


class OfferWayHome(Worded):
    """Puts a proposed redemption's words in the script, where the table can read them before it votes."""

    move: Literal["offer"] = "offer"
    rescuer: Seat
    hero: Seat


class RejectWayHome(Move):
    move: Literal["reject"] = "reject"
    hero: Seat


class Redeem(Worded):
    move: Literal["redeem"] = "redeem"
    rescuer: Seat
    hero: Seat


class Die(Worded):
    move: Literal["die"] = "die"


class EndAct(Move):
    move: Literal["end_act"] = "end_act"


class Crown(Move):
    move: Literal["crown"] = "crown"
    ruler: Literal["duke", "amanda"]
    line: Annotated[tuple[Seat, ...], Field(max_length=20)] = ()


class Epilogue(Worded):
    move: Literal["epilogue"] = "epilogue"


class Entitle(Move):
    move: Literal["title"] = "title"
    text: Phrase = ""


class Amend(Worded):
    """Corrects a line, or fills in one that was left blank."""

    move: Literal["amend"] = "amend"
    line: StrictInt
    part: Literal["want"] | None = None


class Reword(Move):
    """Asks a bot to say something else in place of one of its lines."""

    move: Literal["reword"] = "reword"
    line: StrictInt


class Objection(Move):
    move: Literal["object"] = "object"
    line: StrictInt


class StrikeWords(Move):
    move: Literal["strike"] = "strike"
    line: StrictInt
    npc: Name | None = Field(default=None, alias="as")
    """What an NPC is called from now on, when the words struck are its name."""
    part: SheetPart | None = None
    """Of a hero's sheet. Without it the whole sheet is struck."""


class Waive(Move):
    move: Literal["waive"] = "waive"
    rule: SceneRule


class SetPlot(Move):
    move: Literal["plot"] = "plot"
    plot: PlotKey | None = None
    plot_file: PlotSource | None = None
    """Its text, which the server adds."""


class SetFact(Move):
    move: Literal["fact"] = "fact"
    fact: Id
    value: Id


class Avoid(Move):
    """Every subject that the table's lines and veils now switch off."""

    move: Literal["avoid"] = "avoid"
    subjects: Annotated[tuple[Subject, ...], Field(max_length=20)] = ()


class Attendance(Move):
    move: Literal["away", "back", "join"]
    player: Seat


AnyMove = (
    CreateHero
    | RewriteSheet
    | WriteExile
    | AskAnother
    | OpenScene
    | CloseScene
    | Enter
    | Exit
    | Speak
    | Done
    | Aside
    | Direct
    | Dispute
    | Defend
    | Ascend
    | Decline
    | Narrate
    | TellLoss
    | Swear
    | DemandOath
    | RefuseOath
    | Forsworn
    | OfferWayHome
    | RejectWayHome
    | Redeem
    | Die
    | EndAct
    | Crown
    | Epilogue
    | Entitle
    | Amend
    | Reword
    | Objection
    | StrikeWords
    | Waive
    | SetPlot
    | SetFact
    | Avoid
    | Attendance
)
ExilesMove = Annotated[AnyMove, Field(discriminator="move")]
