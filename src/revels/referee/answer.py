"""Judging the answer to a recitation (R3, R4, R6)."""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import nlargest
from itertools import product

from rapidfuzz import fuzz

from revels.play.index import word_index
from revels.referee import verdicts
from revels.referee.align import Path, allowance, explore
from revels.referee.cleanup import Said, interpretations
from revels.referee.matching import alike
from revels.referee.recitation import ENOUGH_WORDS
from revels.referee.verdicts import AnswerVerdict, RecitationVerdict, ruling

# No answer is read further than this past its run-up.
_MOST_WORDS = 36
_NEAR_END = 12
# A short phrase such as "I am" has dozens of sequels. Only the likeliest few are searched for many slips.
_THOROUGH = 3


@dataclass(frozen=True, slots=True)
class _Target:
    """The words that an answer must give, after an optional run-up from within `recited`."""

    recited: range
    needed: range


@dataclass(frozen=True, slots=True)
class _Attempt:
    said: Said
    target: _Target
    path: Path
    right: int
    """How many of the play's words past the run-up were given rightly."""
    accepted: bool

    @property
    def whole(self) -> bool:
        """Whether it was read to its end, or as far as is needed. Otherwise it would only seem too short."""
        return self.path.i == len(self.said.tokens) or self.path.j >= self.target.needed.stop

    @property
    def is_near(self) -> bool:
        return self.accepted or (self.whole and self.right >= max(2, self.path.slips + 1))

    @property
    def rank(self) -> tuple[bool, bool, int, int]:
        return self.accepted, self.is_near, self.right - self.path.slips, self.right


def judge_answer(recitation: RecitationVerdict, text: str, *, strict: bool = False) -> AnswerVerdict:
    """Judge any text as the next line after a recitation, from that recitation's stored verdict."""
    secret = recitation["secret"]
    if not secret or not secret["sequel"]:
        message = "The referee knows no next line for that recitation."
        return AnswerVerdict(ruling=ruling("unplaced", "R3", message), match=None, sequel=None)
    if len(text) > verdicts.MAX_LENGTH:
        return AnswerVerdict(ruling=verdicts.too_long("R3"), match=None, sequel=None)
    ways = interpretations(text)
    if not ways:
        return AnswerVerdict(ruling=verdicts.empty("R3"), match=None, sequel=None)
    targets = [target for span in secret["spans"] for target in _targets(word_index().words_in(span))]
    pairs = list(product(targets, ways))
    likeliest = nlargest(_THOROUGH, pairs, key=lambda pair: _similarity(*pair))
    attempts = (
        attempt
        for target, said in pairs
        for attempt in _attempts(said, target, strict, thorough=(target, said) in likeliest)
    )
    best = max(attempts, key=lambda attempt: attempt.rank, default=None)
    if not best or not best.is_near:
        wrong = ruling("not_next", "R3", "That is not the next line.")
        return AnswerVerdict(ruling=wrong, match=None, sequel=secret["sequel"])
    slips, allowed = best.path.slips, allowance(best.path.i, strict)
    if best.accepted:
        note = f", give or take {verdicts.slips_phrase(slips)}" if slips else ""
        decision = ruling("accepted", "R3", f"That is the next line{note}.")
    elif slips > allowed:
        decision = verdicts.too_many_slips(slips, allowed, strict)
    else:
        message = "That stops too soon. An answer needs five words, or the whole of a shorter line."
        decision = ruling("too_short", "R3", message)
    return AnswerVerdict(
        ruling=decision,
        match=verdicts.match_of(best.said, best.path, allowed, ""),
        sequel=verdicts.sequel_at(best.target.recited.stop),
    )


def needed_from(start: int) -> range:
    """Five words, or up to the end of a line; though finishing a line's last word or two will not do."""
    index = word_index()
    line = index.line_range[start]
    stop = line.stop
    if start > line.start and stop - start <= 2 and stop < index.speech_range[start].stop:
        stop = index.line_range[stop].stop
    return range(start, min(stop, start + ENOUGH_WORDS))


def _targets(recited: range) -> Iterator[_Target]:
    index = word_index()
    start = recited.stop
    if start >= index.size:
        return
    yield _Target(recited, needed_from(start))
    if start > index.line_range[start].start:
        start = index.line_range[start].stop
        if start < index.size:
            yield _Target(recited, needed_from(start))
    if start in index.optional:
        while start in index.optional:
            start += 1
        yield _Target(recited, needed_from(start))


def _similarity(target: _Target, said: Said) -> float:
    """How like the play's words from here on the answer looks, with a run-up or without."""
    index = word_index()
    tokens = said.tokens[: len(target.recited) + _MOST_WORDS]
    letters = "".join(word.key for word in tokens)
    starts = (index.offsets[target.needed.start], index.offsets[target.recited.start])
    return max(fuzz.ratio(letters, index.keys[start : start + len(letters)]) for start in starts)


def _attempts(said: Said, target: _Target, strict: bool, *, thorough: bool) -> Iterator[_Attempt]:
    """The answer read up to each of its words in turn, since whatever follows is ignored."""
    index = word_index()
    recited, needed = target.recited, target.needed
    tokens = said.tokens[: len(recited) + _MOST_WORDS]
    most_slips = min(allowance(len(tokens), strict=False), 6) + 2 if thorough else 1
    # A run-up may go back to the start of the line in which the recitation began. Far back, only the
    # starts that fit one of its first two words are tried, to keep a long recitation quick to answer.
    run_up = [
        start
        for start in range(index.line_range[recited.start].start, recited.stop)
        if start >= recited.stop - _NEAR_END
        or any(alike(word, index.tokens[start + n]) for n, word in enumerate(tokens[:2]))
    ]
    for starts in ([needed.start], run_up):
        for reached in explore(tokens, starts, index.size, most_slips):
            for path in reached:
                if path.j > needed.start and path.mark in {"right", "wrong"}:
                    yield from _attempt(said, target, path, strict)


def _attempt(said: Said, target: _Target, path: Path, strict: bool) -> Iterator[_Attempt]:
    """This path as an attempt, unless it skips the next line altogether."""
    needed = target.needed
    first_line_end = word_index().line_range[needed.start].stop
    right = given = 0
    begun = False
    for mark, ours, theirs in path.steps():
        if theirs.stop > needed.start:
            begun |= mark in {"right", "wrong"} and theirs.start < first_line_end
            if mark == "right":
                right += theirs.stop - max(theirs.start, needed.start)
                given += len(ours)
            elif len(ours) == 2:
                # Two words swapped are one slip, so the other counts as right.
                right, given = right + 1, given + 1
    # Slips earned by a long run-up must not stand in for the answer itself.
    spare = len(needed) >= ENOUGH_WORDS - 1
    reached = path.j >= needed.stop and right >= len(needed) - spare
    enough = reached or given >= ENOUGH_WORDS
    accepted = enough and path.slips <= allowance(path.i, strict)
    if begun:
        yield _Attempt(said, target, path, right, accepted)
