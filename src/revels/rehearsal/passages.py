"""Rehearsing any passage or part: its questions, which to ask now, and how far a learner has got. Pure."""

from collections.abc import Container, Iterable, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, model_validator
from typing_extensions import TypedDict

from revels.games.contract import Model
from revels.play import Line, play, speaker_name
from revels.play.index import word_index
from revels.play.meanings import sentences_in
from revels.play.naming import passage_scenes, passage_words
from revels.rehearsal.cards import NEVER, Card, Cards, known_line
from revels.rehearsal.questions import can_ask, shows_sensitive

AskedKind = Literal["meaning", "next", "line"]
ASKED_KINDS: tuple[AskedKind, ...] = get_args(AskedKind)
"""What it means, what comes next, and say it. The meaning is first, since the others go on to show it."""

WINDOW = 5
"""How many unfinished cards are worked on together."""


def _known_scene(scene: str) -> str:
    if scene not in (scenes := [one.id for one in play().scenes]):
        raise ValueError(f"is not one of the play’s scenes: {', '.join(scenes)}")
    return scene


def _known_speaker(name: str) -> str:
    if name not in word_index().speakers:
        raise ValueError(f"is not one of the play’s speakers: {', '.join(sorted(word_index().speakers))}")
    return name


class Selection(Model):
    """The lines that meet every condition given. With none, it is the whole play."""

    scene: Annotated[str, AfterValidator(_known_scene)] | None = None
    speaker: Annotated[str, AfterValidator(_known_speaker)] | None = None
    first: Annotated[str, AfterValidator(known_line)] | None = None
    last: Annotated[str, AfterValidator(known_line)] | None = None
    sensitive: bool | None = None
    """True to ask about the passages of sexual violence, coarse abuse and bawdy as well."""

    @model_validator(mode="after")
    def _is_in_order(self) -> Self:
        if self.first and self.last and play().line(self.first).span > play().line(self.last).span:
            raise ValueError("has its last line before its first")
        return self

    @property
    def lines(self) -> list[Line]:
        every = play().lines
        start = (play().line(self.first) if self.first else every[0]).span[0]
        stop = (play().line(self.last) if self.last else every[-1]).span[1]
        return [
            line
            for line in every
            if start <= line.span[0] < stop
            and self.scene in (None, line.scene)
            and self.speaker in (None, *line.speakers)
        ]

    @property
    def title(self) -> str:
        """Such as "Ariel’s part", or "Epilogue: “Now my charms are … indulgence set me free”"."""
        lines = self.lines if self.first or self.last else []
        return f"{self.heading}: {passage_words(lines[0], lines[-1])}" if lines else self.heading

    @property
    def heading(self) -> str:
        """The title without the play's words, which would give answers away."""
        lines, where = self.lines, self.scene and play().scene(self.scene).title
        if lines and (self.first or self.last):
            where = passage_scenes(lines[0], lines[-1])
        if not self.speaker:
            return where or "The whole play"
        name = speaker_name(self.speaker)
        part = f"The {name}’ part" if name in {"Mariners", "Voices"} else f"{name}’s part"
        return f"{part} in {where}" if where else part


@lru_cache(maxsize=64)
def _new_cards(selection: Selection) -> tuple[Card, ...]:
    found: dict[str, Card] = {}
    for line in selection.lines:
        meanings = (Card(kind="meaning", line=one.id) for one in sentences_in(line.span))
        for card in (*meanings, Card(kind="next", line=line.id), Card(kind="line", line=line.id)):
            if (card.kind == "line" or can_ask(card)) and (selection.sensitive or not shows_sensitive(card)):
                found.setdefault(card.id, card)
    return tuple(found.values())


def cards_of(selection: Selection, held: Cards, kinds: Iterable[AskedKind] = ASKED_KINDS) -> list[Card]:
    """A card for each question of a selection, in the play's order: the learner's own, or else a new one."""
    wanted = set(kinds)
    return [held.get(card.id, card) for card in _new_cards(selection) if card.kind in wanted]


def to_ask(cards: Sequence[Card], now: datetime) -> Card | None:
    """The first few unfinished cards in rotation, so a missed question comes back after some others."""
    return least_recent([card for card in cards if card.is_due(now)][:WINDOW])


def left_in_round(
    cards: Sequence[Card], now: datetime, since: datetime, missed: Container[str]
) -> list[Card]:
    """Going round again asks every card once more, and those that are missed until they are right."""
    return [card for card in cards if (card.tried or NEVER) <= since or card.is_due(now) or card.id in missed]


def least_recent(cards: Iterable[Card]) -> Card | None:
    return min(cards, key=lambda card: card.tried or NEVER, default=None)


class Tally(TypedDict):
    questions: int
    done: int
    """Answered rightly or known by heart, if only on the learner's own word or that of a loaded file."""
    judged: int
    """Given rightly to this server's referee, with no help."""


class Progress(TypedDict):
    lines: int
    met: int
    """Lines of which any question has been tried."""
    understood: int
    """Lines in a sentence whose meaning has been chosen rightly."""
    by_heart: int
    """Lines that are known from their cue alone."""
    tallies: dict[AskedKind, Tally]
    missed: list[str]
    """The ids of the cards on which the referee has heard a wrong answer."""


def progress_of(selection: Selection, held: Cards) -> Progress:
    """`progress_of(Selection(), cards)` is a learner's standing in the whole play."""
    index, lines, cards = word_index(), {line.id for line in selection.lines}, cards_of(selection, held)

    def count(among: Iterable[Card]) -> int:
        return len(lines & {index.line[word].id for card in among for word in card.words})

    def tally(kind: AskedKind) -> Tally:
        own = [card for card in cards if card.kind == kind]
        return {
            "questions": len(own),
            "done": sum(card.done for card in own),
            "judged": sum(card.proved for card in own),
        }

    return {
        "lines": len(lines),
        "met": count(card for card in held.values() if card.tried),
        "understood": count(card for card in held.values() if card.kind == "meaning" and card.done),
        "by_heart": count(card for card in held.values() if card.by_heart),
        "tallies": {kind: tally(kind) for kind in ASKED_KINDS},
        "missed": [card.id for card in cards if card.judged and card.judged.wrong],
    }
