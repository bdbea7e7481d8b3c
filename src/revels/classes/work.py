"""One pupil's work: their games and their judged answers, and the totals counted from them. No I/O.

These are plain dicts, read and written by orjson, because a teacher's page reads forty at a time.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import Literal, NamedTuple, NotRequired

import orjson
from typing_extensions import TypedDict

from revels.classes.homework import Homework, HomeworkList
from revels.play.index import word_index
from revels.rehearsal.cards import Card

FORMAT = 1

Status = Literal["done", "late", "overdue", "begun", "waiting"]


class PlayedGame(TypedDict):
    """What one game gave one pupil. `answered` and `missed` name the lines that were recited to them."""

    id: str
    """The table's."""
    at: float
    game: str
    seat: str
    over: NotRequired[bool]
    """True if left out. The lines of an unfinished game count, but the game does not."""
    won: bool
    score: int | None
    met: tuple[str, ...]
    answered: tuple[str, ...]
    missed: tuple[str, ...]


class Answers(TypedDict):
    """The judged answers to one rehearsal card."""

    wrong: int
    proved: float | None
    """When it was first answered rightly."""
    first_time: bool
    """Whether no wrong answer came before that."""
    last_wrong: float | None


class Work(TypedDict):
    format: int
    games: dict[str, PlayedGame]
    cards: dict[str, Answers]


class Counts(TypedDict):
    """A line or a sentence counts once, however often it was asked."""

    lines_met: int
    lines_answered: int
    lines_missed: int
    meanings_asked: int
    meanings_right: int
    meanings_missed: int
    games: int
    wins: int
    mean_score: int | None
    best_score: int | None


Standing = tuple[int, int, float | None]
"""In one homework: the questions done, those right the first time, and when the last was done."""
NOT_BEGUN: Standing = (0, 0, None)


class Totals(TypedDict):
    """All that a list of pupils needs. It can always be counted again from the work."""

    format: int
    counts: Counts
    last_homework: int
    """The newest homework that had been set when this was counted."""
    standings: dict[str, Standing]
    """By homework id, for those that have been begun."""


class Miss(NamedTuple):
    card: str
    """The id of the card that asks for the line, for what follows it, or for its meaning."""
    times: int
    last: float
    mended: bool
    """Whether it has also been answered rightly."""


def no_work() -> Work:
    return {"format": FORMAT, "games": {}, "cards": {}}


def read_work(text: str) -> Work:
    work: Work = orjson.loads(text)
    if not isinstance(work, dict) or work.get("format") != FORMAT:
        raise ValueError("Not a pupil's work, or not in a format that this release reads")
    return work


def with_game(work: Work, game: PlayedGame) -> Work:
    """In place of any earlier account of the same game."""
    return {**work, "games": {**work["games"], game["id"]: game}}


def with_answer(work: Work, card_id: str, right: bool, now: float) -> Work:
    answers = work["cards"].get(card_id) or Answers(wrong=0, proved=None, first_time=False, last_wrong=None)
    if not right:
        answers = {**answers, "wrong": answers["wrong"] + 1, "last_wrong": now}
    elif answers["proved"] is None:
        answers = {**answers, "proved": now, "first_time": not answers["wrong"]}
    return {**work, "cards": {**work["cards"], card_id: answers}}


def is_proved(work: Work, card_id: str) -> bool:
    return card_id in work["cards"] and work["cards"][card_id]["proved"] is not None


@cache
def card_named(card_id: str) -> Card:
    kind, _, line = card_id.partition("-")
    return Card.model_validate({"kind": kind, "line": line})


@cache
def _lines_of(card_id: str) -> tuple[str, ...]:
    """A sentence spans its lines, and any other card stands for one."""
    card, index = card_named(card_id), word_index()
    if card.kind != "meaning":
        return (card.line,)
    return tuple(dict.fromkeys(index.line[word].id for word in card.words))


def _is_meaning(card_id: str) -> bool:
    return card_id.startswith("meaning-")


def _answered_lines(work: Work) -> set[str]:
    lines = {line for game in work["games"].values() for line in game["answered"]}
    right = (card for card, answers in work["cards"].items() if answers["proved"] is not None)
    return lines | {_lines_of(card)[0] for card in right if not _is_meaning(card)}


def misses_of(work: Work) -> list[Miss]:
    """Each line and each meaning that was got wrong: those never put right first, and then the latest."""
    times: Counter[str] = Counter()
    last: dict[str, float] = {}

    def note(card: str, count: int, at: float) -> None:
        times[card] += count
        last[card] = max(at, last.get(card, at))

    for game in work["games"].values():
        for line in game["missed"]:
            note(f"sequel-{line}", 1, game["at"])
    for card, answers in work["cards"].items():
        if answers["last_wrong"] is not None:
            note(card.replace("next-", "line-"), answers["wrong"], answers["last_wrong"])
    answered = _answered_lines(work)

    def mended(card: str) -> bool:
        return is_proved(work, card) if _is_meaning(card) else _lines_of(card)[0] in answered

    misses = (Miss(card, count, last[card], mended(card)) for card, count in times.items())
    return sorted(misses, key=lambda miss: (miss.mended, -miss.last))


def _counts(work: Work) -> Counts:
    met = {line for card in work["cards"] for line in _lines_of(card)}
    for game in work["games"].values():
        met.update(game["met"], game["answered"], game["missed"])
    meanings = [card for card in work["cards"] if _is_meaning(card)]
    missed = [miss.card for miss in misses_of(work)]
    games = [game for game in work["games"].values() if game.get("over", True)]
    scores = [game["score"] for game in games if game["score"] is not None]
    return {
        "lines_met": len(met),
        "lines_answered": len(_answered_lines(work)),
        "lines_missed": len({_lines_of(card) for card in missed if not _is_meaning(card)}),
        "meanings_asked": len(meanings),
        "meanings_right": sum(is_proved(work, card) for card in meanings),
        "meanings_missed": sum(map(_is_meaning, missed)),
        "games": len(games),
        "wins": sum(game["won"] for game in games),
        # A half goes up, as in a spreadsheet; `round` would send it to the even number.
        "mean_score": int(sum(scores) / len(scores) + 0.5) if scores else None,
        "best_score": max(scores, default=None),
    }


def standing_in(work: Work, cards: Iterable[Card]) -> Standing:
    asked = [work["cards"].get(card.id) for card in cards]
    times = [answers["proved"] for answers in asked if answers and answers["proved"] is not None]
    first_time = sum(answers["first_time"] for answers in asked if answers)
    return len(times), first_time, max(times) if len(times) == len(asked) else None


def totals_of(work: Work, homework: HomeworkList) -> Totals:
    """What was proved before a homework was set counts towards it."""
    standings = {str(each.id): standing_in(work, each.cards()) for each in homework.items if work["cards"]}
    return {
        "format": FORMAT,
        "counts": _counts(work),
        "last_homework": homework.last_id,
        "standings": {key: standing for key, standing in standings.items() if standing != NOT_BEGUN},
    }


def status_of(homework: Homework, standing: Standing, now: float) -> Status:
    done, _, finished = standing
    if finished is not None:
        return "done" if finished <= homework.ends else "late"
    return "overdue" if now > homework.ends else "begun" if done else "waiting"
