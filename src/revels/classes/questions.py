"""The short round of questions for a player whom a lesson's games gave too few lines.

Nothing is stored until a question is answered: the next one follows from the lesson and the lines met.
"""

from collections.abc import Set
from functools import cache
from random import Random

from revels.classes.answers import Answer
from revels.play import CHARACTERS, play
from revels.play.index import word_index
from revels.referee.offers import prompts
from revels.rehearsal.cards import Card
from revels.rehearsal.questions import can_ask, is_right, shows_sensitive

BEST_KNOWN = 40


def _line_of(card: Card) -> str:
    return play().line(card.line).id


@cache
def _pool(last_act: int) -> tuple[Card, ...]:
    """The best-known passages of those acts. Two in three ask what it means, which needs no memory."""
    cues = {cue.id: cue for name in CHARACTERS for cue in prompts(name) if cue.act <= last_act}
    cards = (
        Card(kind="next", line=cue.sequel_id) if rank % 3 == 2 else Card(kind="meaning", line=cue.id)
        for rank, cue in enumerate(sorted(cues.values(), key=lambda cue: cue.fame))
    )
    fit = (card for card in cards if can_ask(card) and not shows_sensitive(card))
    return tuple({_line_of(card): card for card in fit}.values())[:BEST_KNOWN]


def next_card(lesson_key: str, last_act: int, met: Set[str]) -> Card:
    """A lesson's players get the same questions, so that the class can go over those that it missed."""
    pool = _pool(last_act)
    return next(card for card in Random(lesson_key).sample(pool, len(pool)) if _line_of(card) not in met)


def judged(card: Card, choice: str, pupil: str, lesson: int, now: float) -> Answer:
    index = word_index()
    shown = card.words if card.kind == "meaning" else index.line_range[card.words.start - 1]
    return Answer(pupil, card.id, is_right(card, choice), now, "", lesson, *index.span(shown))
