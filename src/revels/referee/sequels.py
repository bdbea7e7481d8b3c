"""The answers that a prompted target chooses from, and who is speaking to whom.

Each decoy fits all that the target is told. The sequels of prompted passages are dealt into fours that are
offered together, so that each is wrong three times as often as it is right, and none stands out as seldom
seen. Other decoys match the true one in what a guesser could see: length, fame, first word and words shared
with the cue.
"""

import random
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from heapq import nsmallest
from itertools import islice
from math import log
from operator import attrgetter
from typing import NamedTuple

from revels.play.addressees import addressees
from revels.play.index import Pause, word_index
from revels.play.labels import may_claim
from revels.play.sensitive import is_sensitive
from revels.play.text import CHARACTERS, Kind, speaker_name
from revels.referee.answer import judge_answer, needed_from
from revels.referee.offers import prompted_words
from revels.referee.ranking import fame
from revels.referee.recitation import ENOUGH_WORDS
from revels.referee.verdicts import RecitationVerdict

CHOICES = 4
# A decoy within this many words of the cue might answer it as well.
_TOO_NEAR = 30
# One within this many may share its subject.
_NEARBY = 200
# A word used no more often than this says what a passage is about.
_RARE = 12
_SHORTLIST = 24
_MOST_FOLLOWING = 100
# Whom the words are said to is told only if this many decoys would fit.
_FEWEST_FITTING = 6

_EDGE_MARKS = re.compile(r"^\W+|[^\w?]+$")
_QUOTE_MARKS = re.compile(r"(?<=[,.;:!?—])'|(?<=\s)'(?=[A-Z])")
_OPENINGS = {
    word: kind
    for kind, words in {
        "joins": "and but for nor or so yet then therefore thence",
        "depends": "which who whom whose that as than of to with by in on from till lest",
        "replies": "ay no yes yea nay why well o sir",
        "asks": "what where how wherefore when dost hast art wilt canst",
    }.items()
    for word in words.split()
}
_LISTENERS = {"lords": "the king and his lords", "spirits": "the spirits", "audience": "the audience"}


class _Choice(NamedTuple):
    """A stretch of the play, with what a guesser could see in it without understanding it."""

    words: range
    before: Pause
    after: Pause
    speaking: str
    """Who spoke last, and who speaks this."""
    addressing: str | None
    """The same, with whom the last words were said to, if that is known."""
    follows_prompt: bool
    opening: str | None
    speakers: tuple[str, ...]
    listeners: tuple[str, ...]
    kind: Kind
    act: int
    log_rank: float
    vocabulary: frozenset[str]


@cache
def _uses() -> Counter[str]:
    return Counter(word.key for word in word_index().tokens)


def _vocabulary(words: range) -> frozenset[str]:
    return frozenset(word.key for word in word_index().tokens[words.start : words.stop])


def _has_a_subject(choice: _Choice) -> bool:
    return len(choice.words) > 1 and any(_uses()[key] <= _RARE for key in choice.vocabulary)


def _turns_aside(choice: _Choice) -> bool:
    return addressees(word_index().positions[choice.words[-1]]) != choice.listeners


def _to_whom(listeners: tuple[str, ...]) -> str:
    if listeners == ("self",):
        return "is thinking aloud"
    *others, last = (_LISTENERS.get(name, name.capitalize()) for name in listeners)
    return f"is speaking to {', '.join(others)} and {last}" if others else f"is speaking to {last}"


def _speaking(start: int) -> str:
    last, following = (speaker_name(word_index().line[word].speakers) for word in (start - 1, start))
    then = "The speech goes on" if last == following else f"The next words are {following}’s"
    return f"That is said by {last}. {then}."


def _addressing(start: int) -> str | None:
    index = word_index()
    line, following = index.line[start - 1], index.line[start]
    if len(line.speakers) > 1 or not (line.by or any(may_claim(name, line.positions) for name in CHARACTERS)):
        return None
    listeners = addressees(index.positions[start - 1])
    now = f"{speaker_name(line.speakers)} {_to_whom(listeners)}"
    if following.speakers != line.speakers:
        return f"{now}. The next words are {speaker_name(following.speakers)}’s."
    return f"{now}, and goes on." if addressees(index.positions[start]) == listeners else None


@cache
def _prompt_ends() -> frozenset[int]:
    return frozenset(words.stop for words in prompted_words())


@cache
def _choice_at(start: int) -> _Choice:
    index = word_index()
    line, words = index.line[start], index.phrase_from(start, len(needed_from(start)))
    return _Choice(
        words=words,
        before=index.pause_after(start - 1),
        after=index.pause_after(words[-1]),
        speaking=_speaking(start),
        addressing=_addressing(start),
        follows_prompt=start in _prompt_ends(),
        opening=_OPENINGS.get(index.tokens[start].letters),
        speakers=line.speakers,
        listeners=addressees(index.positions[start]),
        kind=line.kind,
        act=line.act,
        log_rank=log(fame(line.id) + 50),
        vocabulary=_vocabulary(words),
    )


@cache
def _pool(before: Pause) -> list[_Choice]:
    """Every clause and line after such a pause, except those such as "Ay, sir" that could follow anything."""
    index = word_index()
    starts = (
        start
        for start in range(1, index.size)
        if start not in index.optional
        and index.pause_after(start - 1) == before
        and (before != "none" or start == index.line_range[start].start)
    )
    return [one for one in map(_choice_at, starts) if _has_a_subject(one) and not _turns_aside(one)]


def _answer_start(recited: range) -> int:
    """Where the true answer starts: past a word or two left of the line, if they would not be enough (R3)."""
    index = word_index()
    start = recited.stop
    line = index.line_range[start]
    leftover = start > line.start and line.stop - start <= 2 and line.stop < index.size
    return line.stop if leftover and index.pause_after(start - 1) != "stop" else start


def _shown(words: range) -> str:
    """Words with no mark at either end to show what came before or comes after, unless they ask."""
    bare = _EDGE_MARKS.sub("", _QUOTE_MARKS.sub("", word_index().quote(words)))
    return bare[0].upper() + bare[1:]


def _may_be_decoy(other: _Choice, recited: range, true: _Choice) -> bool:
    near = recited.start - _TOO_NEAR < other.words.start < true.words.stop + _TOO_NEAR
    return not near and not is_sensitive(word_index().span(other.words))


def _sequel_of(cue: range) -> _Choice:
    return _choice_at(_answer_start(cue))


def _deal(first: range, others: list[range]) -> list[range]:
    """A cue, and up to three others whose sequels are most like its own and could be wrong for each other."""
    own, dealt = _sequel_of(first), [first]

    def difference(cue: range) -> tuple[float, ...]:
        other = _sequel_of(cue)
        songs = (own.kind == "song") != (other.kind == "song")
        return (own.act == 1) != (other.act == 1), songs, abs(own.log_rank - other.log_rank)

    for cue in sorted(others, key=difference):
        pairs = (pair for other in dealt for pair in ((cue, other), (other, cue)))
        if len(dealt) < CHOICES and all(_may_be_decoy(_sequel_of(a), b, _sequel_of(b)) for a, b in pairs):
            dealt.append(cue)
    return dealt


@cache
def _sets() -> dict[range, tuple[_Choice, ...]]:
    """The sequels that are offered together, by prompted passage.

    Full sets that share a listener are dealt first. The rest share their speakers, and may be short.
    """
    index = word_index()
    asked = {cue: index.span(range(cue.start, _sequel_of(cue).words.stop)) for cue in prompted_words()}
    cues = sorted(
        (cue for cue in asked if not is_sensitive(asked[cue])), key=lambda cue: _sequel_of(cue).log_rank
    )
    sets: dict[range, tuple[_Choice, ...]] = {}
    for shared, fewest in ((attrgetter("speaking", "addressing"), CHOICES), (attrgetter("speaking"), 1)):
        for first in (cue for cue in cues if cue not in sets):
            own = shared(_sequel_of(first))
            dealt = _deal(first, [cue for cue in cues if cue not in sets and shared(_sequel_of(cue)) == own])
            if len(dealt) >= fewest:
                sets |= dict.fromkeys(dealt, tuple(map(_sequel_of, dealt)))
    return sets


def _told(recited: range, true: _Choice) -> str:
    """Ariel says so little to Gonzalo that naming them both would give the answer away."""
    shared = _sets().get(recited, ())
    fitting = (
        other.addressing == true.addressing and other.act <= true.act and _may_be_decoy(other, recited, true)
        for other in _pool(true.before)
    )
    enough = len(shared) == CHOICES or sum(fitting) >= _FEWEST_FITTING
    alike = all(other.addressing == true.addressing for other in shared)
    return true.addressing if true.addressing and enough and alike else true.speaking


def _decoys(recited: range, true: _Choice, rng: random.Random, last_act: int) -> Iterator[range]:
    index = word_index()
    last_word = index.tokens[true.words.start - 1].key
    own_set = _sets().get(recited, ())
    candidates = [*own_set, *_pool(true.before)]
    if true.before == "none":
        # The cue breaks off, so a decoy fits its grammar best if it follows the same word elsewhere.
        follows = (j + 1 for j in range(index.size - 1) if index.tokens[j].key == last_word)
        candidates = [*candidates, *map(_choice_at, islice(follows, _MOST_FOLLOWING))]
    # A length near the true one, so that the true one is not the middle of the four.
    length = len(true.words) + rng.uniform(-1, 1)
    cue = _vocabulary(recited)
    shared = len(cue & true.vocabulary)

    told = _told(recited, true)

    def looks(other: _Choice) -> float:
        fits_grammar = true.before == "none" and index.tokens[other.words.start - 1].key == last_word
        return (
            abs(len(other.words) - length) * 0.5
            + 3 * abs(other.log_rank - true.log_rank + 0.3)
            + 2 * (other.opening != true.opening)
            + 4 * (other.after != true.after)
            + 4 * (other.kind != true.kind)
            + 7 * (other.listeners != true.listeners)
            + 3 * (other.follows_prompt != true.follows_prompt)
            + 2 * (abs(other.words.start - recited.stop) < _NEARBY)
            + 2 * abs(len(cue & other.vocabulary) - shared - 0.4)
            - 6 * fits_grammar
            + 4 * rng.random()
        )

    def difference(other: _Choice) -> tuple[float, ...]:
        """The speaker is named, so that matters most: more, even, than keeping to the acts read."""
        return (
            other.speakers != true.speakers,
            other.act > last_act,
            other not in own_set,
            told not in (other.speaking, other.addressing),
            (other.kind == "song") != (true.kind == "song"),
            looks(other),
        )

    distant = (other for other in candidates if _may_be_decoy(other, recited, true))
    given: list[range] = []
    for other in nsmallest(_SHORTLIST, distant, key=difference):
        if all(other.words.stop <= words.start or words.stop <= other.words.start for words in given):
            given.append(other.words)
            yield other.words


def has_sensitive_sequel(recitation: RecitationVerdict) -> bool:
    """Whether answering it would mean saying words of a sensitive passage."""
    index, secret = word_index(), recitation["secret"]
    if not secret or not secret["sequel"]:
        return False
    recited = index.words_in(secret["spans"][0])
    answer = range(recited.stop, _sequel_of(recited).words.stop)
    return is_sensitive(index.span(answer))


def offer_sequels(
    recitation: RecitationVerdict, rng: random.Random, *, last_act: int = 5, sensitive: bool = False
) -> list[str]:
    """Four shuffled answers to a recitation, just one of them right.

    There are none if it has no sequel, or has a sensitive one and `sensitive` is false.
    """
    secret = recitation["secret"]
    if not secret or not secret["sequel"] or (has_sensitive_sequel(recitation) and not sensitive):
        return []
    recited = word_index().words_in(secret["spans"][0])
    true = _sequel_of(recited)
    choices = [_shown(true.words)]
    for words in _decoys(recited, true, rng, max(last_act, 1)):
        # An answer is won by its first words, and judging a long wrong one is slow.
        decoy, opening = _shown(words), _shown(words[: ENOUGH_WORDS + 1])
        if decoy not in choices and not judge_answer(recitation, opening)["ruling"]["accepted"]:
            choices.append(decoy)
            if len(choices) == CHOICES:
                break
    rng.shuffle(choices)
    return choices


def who_speaks(recitation: RecitationVerdict) -> str | None:
    """Who says a recitation to whom, and who speaks next. It holds nothing of the answer or the place.

    For example: "Prospero is speaking to Ariel. The next words are Ariel’s."
    None if there is no sequel.
    """
    secret = recitation["secret"]
    if not secret or not secret["sequel"]:
        return None
    recited = word_index().words_in(secret["spans"][0])
    return _told(recited, _sequel_of(recited))
