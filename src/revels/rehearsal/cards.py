"""One person's cards, and what an attempt does to a card. No I/O and no clock."""

from collections.abc import Iterable
from datetime import UTC, datetime
from functools import cache
from typing import Annotated, Literal, Self, get_args

import fsrs
from pydantic import (
    AfterValidator,
    AwareDatetime,
    Field,
    StrictBool,
    StrictInt,
    ValidationInfo,
    field_validator,
    model_validator,
)

from revels.games.contract import Model
from revels.play import CHARACTERS, Character, play
from revels.play.index import word_index
from revels.play.meanings import sentences_in
from revels.play.text import position_of
from revels.referee import Cue, cue_at, cues
from revels.referee.verdicts import sequel_words

SaidKind = Literal["line", "sequel"]
"""Cards whose words are said: a line, or what follows a line that someone else may recite."""
ChoiceKind = Literal["next", "meaning"]
"""Cards whose answer is one of four choices. They have no stages and no schedule."""
CardKind = Literal[SaidKind, ChoiceKind]
Stage = Literal["whole", "gaps", "letters", "cue"]
STAGES: tuple[Stage, ...] = get_args(Stage)
Recall = Literal["forgot", "shaky", "knew"]

DOZEN = 12
AT_ONCE = 3
"""How many new lines are worked on together."""

MOST_TRIES = 10**9
NEVER = datetime.min.replace(tzinfo=UTC)

RATINGS = {"forgot": fsrs.Rating.Again, "shaky": fsrs.Rating.Hard, "knew": fsrs.Rating.Good}
SCHEDULER = fsrs.Scheduler(maximum_interval=365, enable_fuzzing=False)


def _in_utc(moment: datetime) -> datetime:
    if not 2000 <= moment.year < 3000:
        raise ValueError("is not a date on which anyone rehearsed")
    return moment.astimezone(UTC)


def known_line(line: str) -> str:
    """The id of the line that holds the word named."""
    try:
        return play().line(line).id
    except KeyError:
        raise ValueError("is not a line of the play") from None


def _line_with_sequel(line: str) -> str:
    if known_line(line) == play().lines[-1].id:
        raise ValueError("is the play’s last line, which nothing follows")
    return known_line(line)


When = Annotated[AwareDatetime, AfterValidator(_in_utc)]
Count = Annotated[StrictInt, Field(ge=0, le=MOST_TRIES)]
LineId = Annotated[str, AfterValidator(_line_with_sequel)]


class Judged(Model):
    """The answers that the referee has heard with no help given. A learner's own word never changes it."""

    right: Count = 0
    wrong: Count = 0
    loaded: StrictBool = False
    """It came from a file, which anyone can edit, so it is no evidence for marks."""


class Memory(Model):
    """What FSRS knows of a card, under names of our own so that the format outlives the library's."""

    step: Annotated[StrictInt, Field(ge=0, le=9)] | None
    """The short step that it is on, or None once it is reviewed by the day."""
    lapsed: bool
    stability: float = Field(ge=0.001, le=100_000)
    difficulty: float = Field(ge=1, le=10)
    due: When
    reviewed: When

    @property
    def earned_rest(self) -> bool:
        """Whether its last test was passed. Nothing else leaves it due later than that test."""
        return self.due > self.reviewed

    def without_rest(self) -> "Memory":
        return self.model_copy(update={"due": self.reviewed})

    def scheduled(self) -> fsrs.Card:
        steps = fsrs.State.Relearning if self.lapsed else fsrs.State.Learning
        state = fsrs.State.Review if self.step is None else steps
        return fsrs.Card(0, state, self.step, self.stability, self.difficulty, self.due, self.reviewed)


def _reviewed(memory: Memory | None, recall: Recall, now: datetime) -> Memory:
    before = memory.scheduled() if memory else fsrs.Card(0, due=now)
    after, _ = SCHEDULER.review_card(before, RATINGS[recall], now)
    assert after.stability is not None and after.difficulty is not None
    memory = Memory(
        step=after.step,
        lapsed=after.state == fsrs.State.Relearning,
        stability=min(after.stability, 100_000),
        difficulty=after.difficulty,
        due=after.due,
        reviewed=now,
    )
    return memory.without_rest() if recall == "forgot" else memory


class Card(Model):
    """One thing to learn, and how the learner has done at it."""

    kind: CardKind
    line: str
    """The line to say or to pick; for a sequel, the line before; for a meaning, the sentence's id."""
    parts: tuple[Character, ...] = ()
    """The characters for whom it is being learnt."""
    stage: Stage = "whole"
    tries: Count = 0
    tried: When | None = None
    memory: Memory | None = None
    """None until it has been tried from its cue alone."""
    judged: Judged | None = None

    @field_validator("line")
    @classmethod
    def _names_its_words(cls, line: str, info: ValidationInfo) -> str:
        kind, found = info.data.get("kind"), known_line(line)
        if kind == "meaning":
            return sentences_in((position_of(line), position_of(line) + 1))[0].id
        return _line_with_sequel(found) if kind == "sequel" else found

    @model_validator(mode="after")
    def _has_a_time_if_tried(self) -> Self:
        if (self.tries or self.memory or self.judged) and not self.tried:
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
    def is_said(self) -> bool:
        return self.kind in get_args(SaidKind)

    @property
    def words(self) -> range:
        """The words to say, pick or explain, by their numbers in the play."""
        return _words(self.kind, self.line)

    @property
    def due(self) -> datetime | None:
        """None while its words are still fading: until then it is always due."""
        return self.memory.due if self.memory and self.stage == "cue" else None

    @property
    def by_heart(self) -> bool:
        """Whether it was known, with no prompt, when it was last tried from its cue alone."""
        return self.is_said and self.stage == "cue" and self.memory is not None and self.memory.earned_rest

    @property
    def done(self) -> bool:
        return self.by_heart if self.is_said else bool(self.judged and self.judged.right)

    @property
    def proved(self) -> bool:
        """Whether this server's referee has heard it given rightly, with no help."""
        return bool(self.judged and self.judged.right and not self.judged.loaded)

    def is_due(self, now: datetime) -> bool:
        if not self.is_said:
            return not self.done
        return self.due is None or self.due <= now

    def attempted(self, recall: Recall, now: datetime, *, prompted: bool = False) -> "Card":
        """Knowing it hides more words, and forgetting brings some back.

        Only an attempt from the cue alone is a test of memory, so only that reaches the scheduler.
        A test that needed a prompt is failed, and the line stays due until one is passed.
        """
        at = STAGES.index(self.stage) + {"forgot": -1, "shaky": 0, "knew": 1}[recall]
        stage = STAGES[max(0, min(at, len(STAGES) - 1))]
        if self.stage == "cue":
            return self.placed(stage, _reviewed(self.memory, "forgot" if prompted else recall, now), now)
        return self.placed(stage, self.memory and self.memory.without_rest(), now)

    def placed(self, stage: Stage, memory: Memory | None, now: datetime) -> "Card":
        """One more try, which leaves the card here. Putting it back where it was undoes a grade."""
        changes = {"stage": stage, "tries": min(self.tries + 1, MOST_TRIES), "tried": now, "memory": memory}
        return self.model_copy(update=changes)

    def with_verdict(self, right: bool) -> "Card":
        """Notes an answer that the referee judged. What a file claimed is forgotten at the first."""
        before = self.judged if self.judged and not self.judged.loaded else Judged()
        rights, wrongs = before.right + right, before.wrong + (not right)
        return self.model_copy(update={"judged": Judged(right=rights, wrong=wrongs)})

    def answered(self, right: bool, now: datetime) -> "Card":
        """A choice has been made."""
        return self.placed(self.stage, None, now).with_verdict(right)

    def as_loaded(self) -> "Card":
        judged = self.judged and self.judged.model_copy(update={"loaded": True})
        return self.model_copy(update={"judged": judged})


@cache
def _words(kind: CardKind, line: str) -> range:
    index = word_index()
    if kind == "meaning":
        return index.words_in(sentences_in((position_of(line), position_of(line) + 1))[0].span)
    cue = None if kind == "next" else cue_at(line)
    words = index.words_in((cue or play().line(line)).span)
    return sequel_words(words.stop) if kind == "sequel" else words


Cards = dict[str, Card]
"""By id, in the order in which they were added."""


def merged(cards: Cards, others: Iterable[Card]) -> Cards:
    """Every card of both. Where both have one, the more lately tried is kept, for the parts of either.

    What this server's referee has judged is never replaced by what a file says.
    """
    together = dict(cards)
    for other in others:
        own = together.get(other.id, other)
        later = other if (other.tried or NEVER) > (own.tried or NEVER) else own
        parts = tuple(name for name in CHARACTERS if name in own.parts or name in other.parts)
        records = (record for record in (own.judged, other.judged) if record)
        judged = max(records, key=lambda one: (not one.loaded, one.right, one.wrong), default=None)
        together[other.id] = later.model_copy(update={"parts": parts, "judged": judged})
    return together


def chosen(cards: Cards, part: Character | None, kind: SaidKind | None) -> list[Card]:
    said = (card for card in cards.values() if card.is_said)
    return [card for card in said if part in (None, *card.parts) and kind in (None, card.kind)]


def next_dozen(cards: Cards, part: Character, kind: SaidKind) -> list[Card]:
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
    reviews = [card for card in cards if card.due and card.due <= now]
    fading = [card for card in cards if card.due is None]
    begun = [card for card in fading if card.tried]
    fresh = [card for card in fading if not card.tried][: max(0, AT_ONCE - len(begun))]
    latest = max(cards, key=lambda card: card.tried or NEVER, default=None)
    return min(
        [*reviews, *begun, *fresh] or (cards if ahead else []),
        key=lambda card: (bool(card.tried) and card is latest, card.due is None, card.tried or NEVER),
        default=None,
    )
