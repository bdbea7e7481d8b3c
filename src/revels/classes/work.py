"""What one pupil's games and answers add up to. No I/O."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from typing_extensions import TypedDict

from revels.classes.answers import Answer
from revels.classes.homework import Homework

Status = Literal["done", "late", "overdue", "begun", "waiting", "excused"]


class GameMark(TypedDict):
    at: float
    game: str
    seat: str
    won: bool
    score: int | None


class Work(NamedTuple):
    games: Sequence[GameMark]
    """The finished ones, latest first."""
    answers: Sequence[Answer]
    """The earliest first."""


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


class Standing(NamedTuple):
    """In one piece of homework."""

    first_tries: dict[str, bool]
    """For each question that has been tried, whether it was right the first time."""
    proved: dict[str, float]
    """For each that has been answered rightly, when it first was."""
    finished: float | None


class Tally(NamedTuple):
    done: int = 0
    first_time: int = 0
    finished: float | None = None
    tried: int = 0


class Totals(NamedTuple):
    """All that a list of pupils needs."""

    counts: Counts
    tallies: dict[int, Tally]
    """By homework id."""


class Miss(NamedTuple):
    answer: Answer
    """The latest that was wrong."""
    times: int
    mended: bool
    """Whether it has also been answered rightly."""


def half_up(total: float, count: int) -> int:
    """A mean as a spreadsheet rounds it; `round` would send a half to the even number."""
    return int(total / count + 0.5)


def _subject(answer: Answer) -> str:
    """A sentence, or a line however it was asked for."""
    return answer.card if answer.is_meaning else answer.lines[0]


def misses_of(answers: Sequence[Answer]) -> list[Miss]:
    """Each line and each meaning that was got wrong: those never put right first, and then the latest."""
    right = {_subject(each) for each in answers if each.correct}
    wrong = [(each.card.replace("next-", "line-"), each) for each in answers if each.correct is False]
    times = Counter(card for card, _ in wrong)
    misses = (Miss(last, times[card], _subject(last) in right) for card, last in dict(wrong).items())
    return sorted(misses, key=lambda miss: (miss.mended, -miss.answer.at))


def counts_of(work: Work) -> Counts:
    def count(*, meanings: bool, verdicts: tuple[bool | None, ...]) -> int:
        return len({_subject(a) for a in work.answers if a.is_meaning == meanings and a.correct in verdicts})

    met = (each for each in work.answers if each.game or each.correct is not None)
    scores = [game["score"] for game in work.games if game["score"] is not None]
    return {
        "lines_met": len({line for each in met for line in each.lines}),
        "lines_answered": count(meanings=False, verdicts=(True,)),
        "lines_missed": count(meanings=False, verdicts=(False,)),
        "meanings_asked": count(meanings=True, verdicts=(True, False)),
        "meanings_right": count(meanings=True, verdicts=(True,)),
        "meanings_missed": count(meanings=True, verdicts=(False,)),
        "games": len(work.games),
        "wins": sum(game["won"] for game in work.games),
        "mean_score": half_up(sum(scores), len(scores)) if scores else None,
        "best_score": max(scores, default=None),
    }


def standing_in(homework: Homework, answers: Iterable[Answer]) -> Standing:
    asked = homework.questions.cards
    first_tries: dict[str, bool] = {}
    proved: dict[str, float] = {}
    for answer in answers:
        if answer.card in asked and answer.at >= homework.began:
            first_tries.setdefault(answer.card, bool(answer.correct))
            if answer.correct:
                proved.setdefault(answer.card, answer.at)
    return Standing(
        first_tries, proved, max(proved.values()) if proved and len(proved) == len(asked) else None
    )


def tally_of(standing: Standing) -> Tally:
    tries = standing.first_tries
    return Tally(len(standing.proved), sum(tries.values()), standing.finished, len(tries))


def totals_of(work: Work, homework: Iterable[Homework]) -> Totals:
    return Totals(counts_of(work), {each.id: tally_of(standing_in(each, work.answers)) for each in homework})


def status_of(homework: Homework, tally: Tally, now: float) -> Status:
    if tally.finished is not None:
        return "done" if tally.finished <= homework.ends else "late"
    return "overdue" if now > homework.ends else "begun" if tally.tried else "waiting"
