"""A player's results, summed up for their own page, and the step that they might take next."""

import datetime
from collections.abc import Iterable, Sequence
from statistics import mean
from typing import Literal

from typing_extensions import TypedDict

from revels.games.gambit.cast import NAME, SEATS, Seat
from revels.rehearsal.cards import DOZEN, Cards, known_line
from revels.results.days import days_in_a_row
from revels.results.history import Result

CHARTED = 60
FORM_GAMES, GOOD_FORM = 4, 55
"""A mean score this high, over the last so many games against one level of bots, calls for the next."""


class CharacterResults(TypedDict):
    seat: Seat
    games: int
    wins: int
    score: int | None
    """The mean."""


class ScoreAt(TypedDict):
    at: float
    seat: Seat
    score: int
    daily: datetime.date | None
    """The date of a daily deal."""


class LineCounts(TypedDict):
    met: int
    """Recited at the player's tables, or tried in rehearsal."""
    understood: int
    """Sentences whose meaning they have picked rightly."""
    by_heart: int


class NextStep(TypedDict):
    kind: Literal["character", "stronger_bots", "by_heart", "rehearse", "match"]
    text: str
    seat: Seat
    level: int
    """With `seat`, the game that is suggested."""


class OwnResults(TypedDict):
    games: int
    characters: list[CharacterResults]
    scores: list[ScoreAt]
    """The latest, oldest first."""
    days_in_a_row: int
    lines: LineCounts
    next_step: NextStep


def _mean_score(results: Iterable[Result]) -> int | None:
    scores = [result.score for result in results if result.score is not None]
    return round(mean(scores)) if scores else None


def _line_counts(met: Iterable[str], cards: Cards) -> LineCounts:
    return {
        "met": len({*met, *(known_line(card.line) for card in cards.values() if card.tries)}),
        "understood": sum(card.kind == "meaning" and card.done for card in cards.values()),
        "by_heart": len({card.words for card in cards.values() if card.by_heart}),
    }


def next_step(results: Sequence[Result], by_heart: int) -> NextStep:
    # A daily deal's level was not the player's choice.
    level = next((each.level for each in reversed(results) if each.level and not each.daily), 2)
    recent = [each for each in results if each.level == level and each.score is not None][-FORM_GAMES:]
    order: tuple[Seat, ...] = ("ariel", *(seat for seat in SEATS if seat != "ariel"))
    seat = min(order, key=lambda seat: sum(each.seat == seat for each in results))
    if level < 3 and len(recent) == FORM_GAMES and (form := _mean_score(recent) or 0) >= GOOD_FORM:
        text = (
            f"You have averaged {form} in your last {FORM_GAMES} games against these bots. Try stronger ones."
        )
        return {"kind": "stronger_bots", "text": text, "seat": seat, "level": level + 1}
    if by_heart >= DOZEN // 2 and not any(each.by_heart for each in results):
        text = f"You have {by_heart} lines by heart. Try a game with no list to pick from."
        return {"kind": "by_heart", "text": text, "seat": seat, "level": level}
    if not any(each.seat == seat for each in results):
        text = f"You have not yet finished a game as {NAME[seat]}."
        return {"kind": "character", "text": text, "seat": seat, "level": level}
    if by_heart < DOZEN // 2:
        text = "Learn half a dozen lines, and you can play by heart."
        return {"kind": "rehearse", "text": text, "seat": seat, "level": level}
    text = "Try a match: a game in each character, with standings by score."
    return {"kind": "match", "text": text, "seat": seat, "level": level}


def summed_up(
    results: Sequence[Result], met: Iterable[str], cards: Cards, now: float, zone: datetime.tzinfo | None
) -> OwnResults:
    lines = _line_counts(met, cards)
    by_seat = {seat: [each for each in results if each.seat == seat] for seat in SEATS}
    scores: list[ScoreAt] = [
        {"at": each.at, "seat": each.seat, "score": each.score, "daily": each.daily}
        for each in results
        if each.score is not None
    ]
    return {
        "games": len(results),
        "characters": [
            {
                "seat": seat,
                "games": len(own),
                "wins": sum(each.won for each in own),
                "score": _mean_score(own),
            }
            for seat, own in by_seat.items()
        ],
        "scores": scores[-CHARTED:],
        "days_in_a_row": days_in_a_row(results, now, zone),
        "lines": lines,
        "next_step": next_step(results, lines["by_heart"]),
    }
