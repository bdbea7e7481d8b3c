"""One person's cards, and what an attempt does to a card. No I/O and no clock."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import Annotated, Literal, Self, get_args

import fsrs
from pydantic import AfterValidator, AwareDatetime, Field, StrictInt, model_validator

from revels.games.contract import Model
from revels.play import CHARACTERS, Character, play
from revels.referee import Cue, cue_at, cues

CardKind = Literal["line", "sequel"]
Stage = Literal["whole", "gaps", "letters", "cue"]
STAGES: tuple[Stage, ...] = get_args(Stage)
Recall = Literal["forgot", "shaky", "knew"]

DOZEN = 12
AT_ONCE = 3
"""How many new lines are worked on together."""

RATINGS = {"forgot": fsrs.Rating.Again, "shaky": fsrs.Rating.Hard, "knew": fsrs.Rating.Good}
SCHEDULER = fsrs.Scheduler(maximum_interval=365, enable_fuzzing=False)


def _in_utc(moment: datetime) -> datetime:
    if not 2000 <= moment.year < 3000:
        raise ValueError("is not a date on which anyone rehearsed")
    return moment.astimezone(UTC)


def _known_line(line: str) -> str:
    try:
        cue = cue_at(line)
    except KeyError:
        raise ValueError("is not a line of the play") from None
    if cue is None:
        raise ValueError("is the play’s last line, which nothing follows")
    return cue.id


When = Annotated[AwareDatetime, AfterValidator(_in_utc)]
LineId = Annotated[str, AfterValidator(_known_line)]


class Memory(Model):
    """What FSRS knows of a card, under names of our own so that the format outlives the library's."""

    step: Annotated[StrictInt, Field(ge=0, le=9)] | None
    """The short step that it is on, or None once it is reviewed by the day."""
    lapsed: bool
    stability: float = Field(ge=0.001, le=100_000)
    difficulty: float = Field(ge=1, le=10)
    due: When
    reviewed: When

    def scheduled(self) -> fsrs.Card:
        steps = fsrs.State.Relearning if self.lapsed else fsrs.State.Learning
        state = fsrs.State.Review if self.step is None else steps
        return fsrs.Card(0, state, self.step, self.stability, self.difficulty, self.due, self.reviewed)


def _reviewed(memory: Memory | None, recall: Recall, now: datetime) -> Memory:
    before = memory.scheduled() if memory else fsrs.Card(0, due=now)
    after, _ = SCHEDULER.review_card(before, RATINGS[recall], now)
    assert after.stability is not None and after.difficulty is not None
    return Memory(
        step=after.step,
        lapsed=after.state == fsrs.State.Relearning,
        stability=min(after.stability, 100_000),
        difficulty=after.difficulty,
        due=after.due,
        reviewed=now,
    )


class Card(Model):
    """A line to recite, or the sequel to a line that someone else may recite."""

    kind: CardKind
    line: LineId
    parts: tuple[Character, ...] = ()
    """The characters for whom it is being learnt."""
    stage: Stage = "whole"
    tries: Annotated[StrictInt, Field(ge=0, le=10**9)] = 0
    tried: When | None = None
    memory: Memory | None = None
    """None until it has been tried from its cue alone."""

    @model_validator(mode="after")
    def _has_a_time_if_tried(self) -> Self:
        if (self.tries or self.memory) and not self.tried:
            raise ValueError("has been tried but does not say when")
        return self

    @property
    def id(self) -> str:
        return f"{self.kind}-{self.line}"

    @property
    def cue(self) -> Cue:
        cue = cue_at(self.line)
        assert cue
        return cue

    @property
    def due(self) -> datetime | None:
        """None while its words are still fading: until then it is always due."""
        return self.memory.due if self.memory and self.stage == "cue" else None

    @property
    def by_heart(self) -> bool:
        return self.stage == "cue" and self.memory is not None

    def is_due(self, now: datetime) -> bool:
        return self.due is None or self.due <= now

    def attempted(self, recall: Recall, now: datetime) -> "Card":
        """Knowing it hides more words, and forgetting brings some back.

        Only an attempt from the cue alone is a test of memory, so only that reaches the scheduler.
        """
        memory = _reviewed(self.memory, recall, now) if self.stage == "cue" else self.memory
        at = STAGES.index(self.stage) + {"forgot": -1, "shaky": 0, "knew": 1}[recall]
        stage = STAGES[max(0, min(at, len(STAGES) - 1))]
        if memory and stage == "cue" and self.stage != "cue":
            # A line that has been won back is tested before it is put away.
            memory = memory.model_copy(update={"due": min(memory.due, now)})
        changes = {"stage": stage, "tries": min(self.tries + 1, 10**9), "tried": now, "memory": memory}
        return self.model_copy(update=changes)


Cards = dict[str, Card]
"""By id, in the order in which they were added."""


def merged(cards: Cards, others: Iterable[Card]) -> Cards:
    """Every card of both. Where both have one, the more lately tried is kept, for the parts of either."""
    together = dict(cards)
    never = datetime.min.replace(tzinfo=UTC)
    for other in others:
        own = together.get(other.id, other)
        later = other if (other.tried or never) > (own.tried or never) else own
        parts = tuple(name for name in CHARACTERS if name in own.parts or name in other.parts)
        together[other.id] = later.model_copy(update={"parts": parts})
    return together


def chosen(cards: Cards, part: Character | None, kind: CardKind | None) -> list[Card]:
    return [card for card in cards.values() if part in (None, *card.parts) and kind in (None, card.kind)]


def next_dozen(cards: Cards, part: Character, kind: CardKind) -> list[Card]:
    """The best lines that a part lacks: its own, or those that the other three are likeliest to use on it."""
    if kind == "line":
        best = [cue.id for cue in cues(part)]
    else:
        rivals = [cues(name) for name in CHARACTERS if name != part]
        longest = max(map(len, rivals))
        best = [theirs[rank].id for rank in range(longest) for theirs in rivals if rank < len(theirs)]
    held = {card.line for card in chosen(cards, part, kind)}
    fresh = [line for line in dict.fromkeys(best) if line not in held]
    return [Card(kind=kind, line=line, parts=(part,)) for line in fresh[:DOZEN]]


def claimants(line: str) -> list[Character]:
    """The characters for whom a line counts, its speakers first."""
    found = play().line(line)
    return [name for group in (found.by, found.about) for name in CHARACTERS if name in group]


def up_next(cards: list[Card], now: datetime, *, ahead: bool = False) -> Card | None:
    """Reviews come first, then a few new lines in rotation. None comes twice running while another waits.

    With `ahead`, a card that is not yet due will do.
    """
    long_ago = now - timedelta(days=365_000)
    reviews = [card for card in cards if card.due and card.due <= now]
    fading = [card for card in cards if card.due is None]
    begun = [card for card in fading if card.tried]
    fresh = [card for card in fading if not card.tried][: max(0, AT_ONCE - len(begun))]
    latest = max(cards, key=lambda card: card.tried or long_ago, default=None)
    return min(
        [*reviews, *begun, *fresh] or (cards if ahead else []),
        key=lambda card: (bool(card.tried) and card is latest, card.due is None, card.tried or long_ago),
        default=None,
    )
