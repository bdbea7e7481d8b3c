"""What a lesson shows the whole room. It names no table, seat or winner, and nobody beside a mistake."""

from collections import Counter
from collections.abc import Iterable, Mapping

from typing_extensions import TypedDict

from revels.classes.answers import Answer
from revels.classes.roster import Pupil
from revels.classes.work import half_up
from revels.play import speaker_name
from revels.play.index import word_index
from revels.play.meanings.explain import Meaning, meaning_of
from revels.referee.verdicts import sequel_words

MOST_LINES = 5


class LessonStanding(TypedDict):
    place: int
    """Equal scores share one."""
    name: str
    score: int
    """The mean over their finished games."""
    games: int


class MissedLine(TypedDict):
    text: str
    speaker_name: str
    sequel: str | None
    """The line that was wanted. Null while it is kept back, and where the meaning was asked."""
    meaning: Meaning
    missed: int
    asked: int


def standings(pupils: Iterable[Pupil], scores: Mapping[str, list[int]]) -> list[LessonStanding]:
    """`scores` are by player."""
    scored = [(pupil.name, own) for pupil in pupils if (own := scores.get(pupil.player))]
    rows = [(half_up(sum(own), len(own)), name, len(own)) for name, own in scored]
    rows.sort(key=lambda row: (-row[0], row[1].casefold()))
    means = [score for score, _, _ in rows]
    return [
        {"place": means.index(score) + 1, "name": name, "score": score, "games": games}
        for score, name, games in rows
    ]


def most_missed(given: Iterable[Answer], *, answers: bool) -> list[MissedLine]:
    """Without `answers` it tells nothing of what follows a line, and leaves out the questions."""
    tries = [each for each in given if each.correct is not None and (answers or each.game)]
    keyed = [((each.span, not each.is_meaning), each.correct) for each in tries if each.span]
    asked, missed = Counter(key for key, _ in keyed), Counter(key for key, right in keyed if not right)
    worst = sorted(missed, key=lambda key: (-missed[key], asked[key], key))[:MOST_LINES]
    return [
        _shown(span, missed[span, cue], asked[span, cue], sequel=cue and answers, spoil=answers)
        for span, cue in worst
    ]


def _shown(span: tuple[int, int], missed: int, asked: int, *, sequel: bool, spoil: bool) -> MissedLine:
    index = word_index()
    words = index.words_in(span)
    following = sequel_words(words.stop) if sequel else None
    explained = range(words.start, following.stop) if following else words
    return {
        "text": index.quote(words),
        "speaker_name": speaker_name(index.line[words.start].speakers),
        "sequel": index.quote(following) if following else None,
        "meaning": meaning_of(index.span(explained), spoil=spoil),
        "missed": missed,
        "asked": asked,
    }
