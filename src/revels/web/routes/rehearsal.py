"""Rehearsal. A device's cookie names its cards, so nobody needs an account."""

from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Self

from fastapi import Depends, Request, Response
from pydantic import StrictBool, StrictInt, ValidationError, model_validator
from typing_extensions import TypedDict

from revels.games.contract import Model
from revels.games.errors import Malformed
from revels.play import Character
from revels.rehearsal.cards import (
    STAGES,
    Card,
    Cards,
    LineId,
    Memory,
    Recall,
    SaidKind,
    Stage,
    chosen,
    merged,
    next_dozen,
    up_next,
)
from revels.rehearsal.deck import Which, named
from revels.rehearsal.exercises import (
    CardView,
    Exercise,
    card_for,
    exercise_of,
    view_of,
)
from revels.rehearsal.marking import Marking, marked, recall_of
from revels.rehearsal.progress import read_progress, write_progress
from revels.tables.runtime.workers import checkpoint
from revels.web.book import open_book
from revels.web.callers import set_device_cookie
from revels.web.dependencies import Workers
from revels.web.errors import Problem
from revels.web.own_deck import OwnDeck
from revels.web.page import page
from revels.web.routing import Router, accepts

router = Router(tags=["rehearsal"])

FILE = {"required": True, "content": {"text/plain": {"schema": {"type": "string", "format": "binary"}}}}


class DozenWanted(Model):
    character: Character
    kind: SaidKind


class CardWanted(Model):
    line: LineId
    kind: SaidKind
    character: Character | None = None
    text: str | None = None
    """A recitation that starts at `line`. If it runs on, the sequel to learn is that of its last line."""


class Attempt(Model):
    """Words for the referee to judge, or the learner's own word on whether they knew it."""

    tries: StrictInt
    """The exercise's `tries`, so that an attempt which is sent twice counts once."""
    text: str | None = None
    knew: StrictBool | None = None
    prompted: StrictBool = False
    """The learner looked at a faded word."""
    add: StrictBool = False
    """The card may be a new one, as in a passage."""

    @model_validator(mode="after")
    def _has_one(self) -> Self:
        if (self.text is None) == (self.knew is None):
            raise ValueError("needs either “text” or “knew”")
        return self


class CardPlace(Model):
    """Where a card stood before an attempt. Sending it back undoes the grade."""

    tries: StrictInt
    """The card's `tries` after that attempt, so that only the latest can be undone."""
    stage: Stage
    memory: Memory | None


class CardsAdded(TypedDict):
    added: int
    updated: int


class NextExercise(TypedDict):
    exercise: Exercise | None
    cards: int
    due: int
    steps: int
    """How many right attempts would leave nothing due."""
    due_in: float | None
    """Seconds until the first card that is resting comes due."""


class Graded(TypedDict):
    recall: Recall | None
    """Null if the attempt did not count and may be made again."""
    card: CardView
    undo: CardPlace | None


class AttemptResult(Graded):
    marking: Marking | None


def _add(cards: Cards, others: list[Card]) -> CardsAdded:
    before = dict(cards)
    cards.update(merged(cards, others))
    return {"added": len(cards) - len(before), "updated": sum(cards[id] != before[id] for id in before)}


def _new_card(card_id: str) -> Card | None:
    kind, _, line = card_id.partition("-")
    with suppress(ValidationError):
        return Card.model_validate({"kind": kind, "line": line})
    return None


def either_id(card_id: str) -> Which:
    """A request may name a card by any word of its line."""
    new = _new_card(card_id)
    return named([card_id, new.id] if new else [card_id])


def current_card(cards: Cards, card_id: str, tries: int, *, add: bool = False) -> Card:
    """The card, provided that it has not been tried since the learner was given it."""
    card = cards.get(card_id)
    if card is None and add and (new := _new_card(card_id)):
        card = cards.get(new.id, new)
    if card is None:
        raise Problem(404, "no_such_card", "That line is not among your cards.")
    if card.tries != tries:
        raise Problem(409, "stale", "That attempt has already been counted.")
    return card


def _said_card(cards: Cards, card_id: str, tries: int, *, add: bool = False) -> Card:
    card = current_card(cards, card_id, tries, add=add)
    if not card.is_said:
        raise Malformed("That card is answered by a choice.")
    return card


@router.get("/api/rehearsal/cards", dependencies=[Depends(open_book)])
async def list_cards(deck: OwnDeck) -> list[CardView]:
    return await deck.read(lambda cards, now: [view_of(c, now) for c in chosen(cards, None, None)])


@router.post("/api/rehearsal/cards")
async def add_card(deck: OwnDeck, body: CardWanted) -> CardsAdded:
    """Adds one line. A card that is already held keeps its progress."""

    def add(cards: Cards, now: datetime) -> CardsAdded:
        return _add(cards, [card_for(body.kind, body.line, body.character, body.text)])

    return await deck.update(add)


@router.post("/api/rehearsal/dozens")
async def add_dozen(deck: OwnDeck, body: DozenWanted) -> CardsAdded:
    """Adds a character's next twelve lines, or the sequels to the next twelve that the others may use."""
    return await deck.update(lambda cards, now: _add(cards, next_dozen(cards, body.character, body.kind)))


@router.delete("/api/rehearsal/cards/{card}", status_code=204)
async def remove_card(deck: OwnDeck, card: str) -> None:
    await deck.update(lambda cards, now: bool(cards.pop(card, None)), named([card]))


@router.get("/api/rehearsal/next", dependencies=[Depends(open_book)])
async def next_exercise(
    deck: OwnDeck, character: Character | None = None, kind: SaidKind | None = None, ahead: bool = False
) -> NextExercise:
    """The card to try now. With `ahead`, there is one even when none is due."""

    def pick(cards: Cards, now: datetime) -> NextExercise:
        wanted = chosen(cards, character, kind)
        card = up_next(wanted, now, ahead=ahead)
        due = [one for one in wanted if one.is_due(now)]
        return {
            "exercise": exercise_of(card, now) if card else None,
            "cards": len(wanted),
            "due": len(due),
            "steps": sum(len(STAGES) - STAGES.index(one.stage) for one in due),
            "due_in": min(
                ((c.due - now).total_seconds() for c in wanted if c.due and c.due > now), default=None
            ),
        }

    return await deck.read(pick)


@router.post("/api/rehearsal/cards/{card}/attempts", dependencies=[Depends(open_book)])
async def attempt_card(lanes: Workers, deck: OwnDeck, card: str, body: Attempt) -> AttemptResult:
    # The marking quotes what was typed, so it is kept out of the receipt and worked out each time.
    line, marking = _new_card(card), None
    if line and line.is_said and body.text is not None:
        marking = await lanes.quick.run(partial(marked, line, body.text))

    def attempt(cards: Cards, now: datetime) -> Graded:
        held = _said_card(cards, card, body.tries, add=body.add)
        if marking and marking["ruling"]["retry"]:
            return {"recall": None, "card": view_of(held, now), "undo": None}
        recall: Recall = recall_of(marking) if marking else "knew" if body.knew else "forgot"
        if body.prompted and recall == "knew":
            recall = "shaky"
        after = held.attempted(recall, now, prompted=body.prompted)
        if marking and held.stage == "cue" and not body.prompted:
            after = after.with_verdict(marking["ruling"]["accepted"])
        cards[held.id] = after
        undo = CardPlace(tries=after.tries, stage=held.stage, memory=held.memory)
        return {"recall": recall, "card": view_of(after, now), "undo": undo}

    graded = await deck.update(attempt, either_id(card), answering=True)
    return {**graded, "marking": marking}


@router.post("/api/rehearsal/cards/{card}/undo", dependencies=[Depends(open_book)])
async def undo_attempt(deck: OwnDeck, card: str, body: CardPlace) -> Exercise:
    """Puts a card back at its stage and in its schedule. What the referee heard stays on record."""

    def undo(cards: Cards, now: datetime) -> Exercise:
        held = _said_card(cards, card, body.tries)
        cards[held.id] = held.placed(body.stage, body.memory, now)
        return exercise_of(cards[held.id], now)

    return await deck.update(undo, either_id(card))


@router.get("/api/rehearsal/export")
async def export_progress(deck: OwnDeck) -> Response:
    """This device's progress as a file. It names lines by id and holds none of their words."""
    text = await deck.read(lambda cards, now: write_progress(cards))
    headers = {"Content-Disposition": 'attachment; filename="revels-rehearsal.json"'}
    return Response(text, headers=headers, media_type="application/json")


@router.post("/api/rehearsal/import", openapi_extra={"requestBody": FILE})
@accepts(upload=True)
async def import_progress(request: Request, lanes: Workers, deck: OwnDeck) -> CardsAdded:
    """Merges a file with this device's cards. Of two copies of a card, the more lately tried is kept."""
    file = await request.body()
    sent = await lanes.uploads.run(lambda: read_progress(file, checkpoint))
    return await deck.update(lambda cards, now: _add(cards, [card.as_loaded() for card in sent.values()]))


@router.get("/rehearse", include_in_schema=False)
async def rehearsal_page(request: Request) -> Response:
    description = "Learn any passage or part of The Tempest: what it means, what comes next, how to say it."
    reply = page(request, "rehearse", title="Rehearse", description=description)
    # Set before the page's own requests, which would otherwise each be given a different one.
    set_device_cookie(request, reply)
    return reply
