"""Which answers are evidence of what a learner knows, and which question to ask in order to get one.

Every answer ends with the words on the screen. A right answer straight after that proves nothing.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from heapq import nlargest
from typing import NamedTuple

from revels.play.index import word_index
from revels.rehearsal.cards import NEVER, Card, Cards, Judged
from revels.rehearsal.passages import WINDOW

FRESH_FOR = timedelta(minutes=1)
FRESH_CARDS = 2
"""Words stay fresh for a minute after they are shown, or until this many other cards have been tried."""


class Verdict(NamedTuple):
    card: Card
    right: bool | None
    """None if the learner gave the line up or had help. It spends their first try, but is not wrong."""


def _shown_with(card: Card) -> range:
    """Its own words and, unless it asks for a meaning, the line that is its cue."""
    start = card.words.start
    if start and card.kind != "meaning":
        start = word_index().line_range[start - 1].start
    return range(start, card.words.stop)


def _latest(cards: Cards) -> list[Card]:
    return nlargest(FRESH_CARDS, cards.values(), key=lambda card: card.tried or NEVER)


def _fresh_until(card: Card, latest: Sequence[Card]) -> datetime:
    def shows(other: Card) -> bool:
        shown = _shown_with(other)
        return shown.start < card.words.stop and card.words.start < shown.stop

    return max((other.tried + FRESH_FOR for other in latest if other.tried and shows(other)), default=NEVER)


def _heard(card: Card | None) -> Judged:
    return card.judged if card and card.judged and not card.judged.loaded else Judged()


def verdict_between(before: Cards, after: Cards, now: datetime) -> Verdict | None:
    """The referee's verdict on the one answer that changed the cards, if it is evidence."""
    for card in after.values():
        if card is before.get(card.id):
            continue
        was, heard = _heard(before.get(card.id)), _heard(card)
        if heard.wrong > was.wrong:
            return Verdict(card, right=False)
        if heard.right > was.right and _fresh_until(card, _latest(before)) <= now:
            return Verdict(card, right=True)
        if (held := before.get(card.id)) and held.stage == "cue" and not card.by_heart:
            return Verdict(card, right=None)
    return None


def to_prove(unproved: Sequence[Card], cards: Cards, now: datetime) -> tuple[Card, float]:
    """The card to ask next, and the seconds to wait before a right answer to it would be evidence.

    A few are worked on in rotation. One whose words are still fading can be asked at any time.
    """
    latest = _latest(cards)

    def wait(card: Card) -> float:
        is_test = not card.is_said or card.stage == "cue"
        return max(0.0, (_fresh_until(card, latest) - now).total_seconds()) if is_test else 0.0

    card = min(unproved[:WINDOW], key=lambda card: (wait(card), card.tried or NEVER))
    return card, wait(card)
