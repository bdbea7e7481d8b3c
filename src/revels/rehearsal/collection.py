"""The collection: the lines of the play that a player's cards show them to have followed or recited."""

from datetime import datetime

from typing_extensions import TypedDict

from revels.play import play, speaker_name
from revels.play.index import word_index
from revels.rehearsal.cards import Card, Cards


class CollectedLine(TypedDict):
    id: str
    at: int
    """How many lines of its scene come before it."""
    text: str
    speaker_name: str
    by_heart: bool


class CollectedScene(TypedDict):
    id: str
    title: str
    size: int
    """How many lines it has in all."""
    lines: list[CollectedLine]


class Collection(TypedDict):
    scenes: list[CollectedScene]
    missed: int
    """How many lines are waiting to come back."""


def recited(card: Card) -> Card:
    """Reciting a line from a list passes the first stage, at which all its words are shown."""
    return card.model_copy(update={"stage": "gaps"}) if card.stage == "whole" else card


def given_by_heart(card: Card, now: datetime) -> Card:
    return card.model_copy(update={"stage": "cue"}).attempted("knew", now)


def is_missed(card: Card) -> bool:
    """A line stays missed until it has been picked rightly more often than not."""
    return card.kind == "next" and card.judged is not None and 0 < card.judged.wrong >= card.judged.right


def _collected(card: Card) -> range:
    """Its words, with the last of its cue where the task was to follow that."""
    earned = card.stage != "whole" if card.is_said else card.kind == "next" and card.done
    if not earned:
        return range(0)
    return card.words if card.kind == "line" else range(max(0, card.words.start - 1), card.words.stop)


def collection(cards: Cards) -> Collection:
    index = word_index()
    held = {index.line[word].id for card in cards.values() for word in _collected(card)}
    by_heart = {index.line[word].id for card in cards.values() if card.by_heart for word in card.words}
    scenes: dict[str, CollectedScene] = {
        scene.id: {"id": scene.id, "title": scene.title, "size": 0, "lines": []} for scene in play().scenes
    }
    for line in play().lines:
        scene = scenes[line.scene]
        if line.id in held:
            scene["lines"].append(
                {
                    "id": line.id,
                    "at": scene["size"],
                    "text": line.text,
                    "speaker_name": speaker_name(line.speakers),
                    "by_heart": line.id in by_heart,
                }
            )
        scene["size"] += 1
    return {"scenes": list(scenes.values()), "missed": sum(map(is_missed, cards.values()))}
