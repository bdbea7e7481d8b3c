"""Rehearsing a passage or a part: its questions, their answers, and the learner's progress through it."""

import random
from datetime import datetime
from typing import Annotated

from fastapi import Depends, Query
from pydantic import Field, StrictInt
from typing_extensions import TypedDict

from revels.games.contract import Model
from revels.games.errors import Malformed
from revels.rehearsal.cards import Card, Cards, ChoiceKind, When
from revels.rehearsal.deck import near
from revels.rehearsal.exercises import Exercise, exercise_of
from revels.rehearsal.passages import (
    ASKED_KINDS,
    AskedKind,
    Progress,
    Selection,
    cards_of,
    least_recent,
    left_in_round,
    progress_of,
    to_ask,
)
from revels.rehearsal.questions import Question, Solution, can_ask, is_right, question_of, solution_of
from revels.web.book import open_book, shut_for
from revels.web.dependencies import Service, Who
from revels.web.own_deck import OwnDeck
from revels.web.routes.rehearsal import current_card, either_id
from revels.web.routing import Router

router = Router(tags=["rehearsal"])


class QuestionWanted(Selection):
    kind: AskedKind | None = None
    """Without it, all three kinds take turns."""
    ahead: bool = False
    """Begin another round if everything is done."""
    since: When | None = None
    """That of the `round` in hand."""
    missed: list[str] = Field(default_factory=list)
    """The ids of the cards whose last answer in that round was wrong."""


class ChoiceMade(Model):
    kind: ChoiceKind
    line: str
    tries: StrictInt
    """The question's `tries`, so that an answer which is sent twice counts once."""
    choice: str = Field(max_length=2000)


class SelectionProgress(Progress):
    title: str
    """It has the passage's first and last words, except beside a question or while the book is shut."""


class Round(TypedDict):
    since: str
    left: int
    """How many questions are still to be asked, or to be got right."""


class Asked(TypedDict):
    """It has an exercise to say or a question with choices; neither, if nothing is left to ask."""

    exercise: Exercise | None
    question: Question | None


class NextQuestion(Asked):
    progress: SelectionProgress
    round: Round | None


class ChoiceResult(Solution):
    right: bool


def asked(card: Card | None, now: datetime) -> Asked:
    # Asking again gives the same choices, or the right one would be the one that stayed.
    rng = random.Random(f"{card.id} {card.tries}" if card else None)
    return {
        "exercise": exercise_of(card, now) if card and card.is_said else None,
        "question": question_of(card, rng) if card and not card.is_said else None,
    }


@router.get("/api/rehearsal/progress")
async def read_standing(
    deck: OwnDeck, service: Service, who: Who, selection: Annotated[Selection, Query()]
) -> SelectionProgress:
    """How far the learner has got with a passage or a part; with no query, in the whole play."""
    title = selection.heading if await shut_for(service, who) else selection.title
    progress = await deck.read(lambda cards, now: progress_of(selection, cards), near(selection.lines))
    return {"title": title, **progress}


@router.get("/api/rehearsal/question", dependencies=[Depends(open_book)])
async def next_question(deck: OwnDeck, wanted: Annotated[QuestionWanted, Query()]) -> NextQuestion:
    """What to ask now. Asking stores nothing: a card is kept from its first answer."""
    selection = Selection(**wanted.model_dump(include=set(Selection.model_fields)))

    def pick(cards: Cards, now: datetime) -> NextQuestion:
        among = cards_of(selection, cards, [wanted.kind] if wanted.kind else ASKED_KINDS)
        progress: SelectionProgress = {"title": selection.heading, **progress_of(selection, cards)}
        card = to_ask(among, now)
        since = wanted.since or (now if wanted.ahead and not card else None)
        if not since:
            return {**asked(card, now), "progress": progress, "round": None}
        left = left_in_round(among, now, since, wanted.missed)
        again: Round = {"since": since.isoformat(), "left": len(left)}
        return {**asked(least_recent(left), now), "progress": progress, "round": again}

    return await deck.read(pick, near(selection.lines))


@router.post("/api/rehearsal/answers", dependencies=[Depends(open_book)])
async def answer_question(deck: OwnDeck, body: ChoiceMade) -> ChoiceResult:
    def answer(cards: Cards, now: datetime) -> ChoiceResult:
        card = current_card(cards, f"{body.kind}-{body.line}", body.tries, add=True)
        if not can_ask(card):
            raise Malformed("There is no such question about that line.")
        right = is_right(card, body.choice)
        cards[card.id] = card.answered(right, now)
        return {"right": right, **solution_of(card)}

    return await deck.update(answer, either_id(f"{body.kind}-{body.line}"), answering=True)
