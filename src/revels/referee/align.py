"""Aligning what was said with the play, word by word, with as few slips as possible."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from revels.play.index import word_index
from revels.play.words import Token
from revels.referee.matching import alike, free_steps

WORDS_PER_SLIP = 6

# A path this many words behind the leader, for as many slips, is dropped.
_BEAM = 6

Mark = Literal["right", "wrong", "missing", "added"]


@dataclass(slots=True, eq=False)
class Path:
    """A way of reaching word `i` of what was said and word `j` of the play from word `start`."""

    i: int
    j: int
    start: int
    slips: int = 0
    right: int = 0
    """How many of the words said are the play's, counting both of a swapped pair."""
    mark: Mark | None = None
    """What the last step was; None at the start and for what is passed over freely."""
    before: "Path | None" = None

    @property
    def words(self) -> range:
        return range(self.start, self.j)

    @property
    def swapped(self) -> bool:
        """The last step was two neighbouring words in the wrong order, which is one slip."""
        return self.mark == "wrong" and self.before is not None and self.i - self.before.i == 2

    def step(self, said: int, text: int, mark: Mark | None) -> "Path":
        slips = self.slips + (mark not in {"right", None})
        right = self.right + said * (mark == "right" or said == 2)
        return Path(self.i + said, self.j + text, self.start, slips, right, mark, self)

    def steps(self) -> list[tuple[Mark, range, range]]:
        """Each step's mark, with the words said and the words of the play that it covers."""
        found = []
        path = self
        while path.before:
            if path.mark:
                found.append((path.mark, range(path.before.i, path.i), range(path.before.j, path.j)))
            path = path.before
        return found[::-1]


def allowance(words_given: int, strict: bool) -> int:
    return 0 if strict else words_given // WORDS_PER_SLIP


def _free(path: Path, said: Sequence[Token], stop: int) -> Iterator[Path]:
    index = word_index()
    i, j = path.i, path.j
    if i == len(said) or j >= stop:
        return
    if path.before:
        if j in index.optional and j == index.line_range[j].start:
            yield path.step(0, len(index.line_range[j]), None)
        if j == index.speech_range[j].start and said[i].letters in index.line[j].speakers:
            yield path.step(1, 0, None)
    for k, m in free_steps(said, i, j):
        if j + m <= stop:
            yield path.step(k, m, "right")


def _swap_follows(path: Path, said: Sequence[Token], stop: int) -> bool:
    index, i, j = word_index(), path.i, path.j
    if i + 1 >= len(said) or j + 1 >= min(stop, index.speech_range[min(j, index.size - 1)].stop):
        return False
    return alike(said[i], index.tokens[j + 1]) and alike(said[i + 1], index.tokens[j])


def explore(said: Sequence[Token], starts: Iterable[int], stop: int, most_slips: int) -> Iterator[list[Path]]:
    """The paths with no slip, then those with one, and so on. None goes past word `stop`."""
    text = word_index().tokens
    seen: set[tuple[int, int]] = set()
    pending = [Path(0, start, start) for start in starts]
    for slips in range(most_slips + 1):
        reached: list[Path] = []
        for first in pending:
            stack = [first]
            while stack:
                path = stack.pop()
                if (path.i, path.j) not in seen:
                    seen.add((path.i, path.j))
                    reached.append(path)
                    stack += reversed(list(_free(path, said, stop)))
        if not reached:
            return
        yield reached
        lead = max(path.i for path in reached)
        if slips > _BEAM + lead // 3:
            return  # Too many slips already: stop early, since a long text is slow to finish.
        stuck = [
            path
            for path in reached
            if lead - _BEAM <= path.i < len(said)
            and not (path.j < stop and said[path.i].word == text[path.j].word)
        ]
        pending = [path.step(2, 2, "wrong") for path in stuck if _swap_follows(path, said, stop)]
        pending += [path.step(1, 1, "wrong") for path in stuck if path.j < stop]
        pending += [path.step(1, 0, "added") for path in stuck]
        pending += [path.step(0, 1, "missing") for path in stuck if path.j < stop]
        # Where paths meet, only the first is kept, so put those with the most right words first.
        pending.sort(key=lambda path: -path.right)


def _matches_by_chance(said: Sequence[Token], step: Path) -> bool:
    """Whether this step, after a stray word, takes another for a line's first, which it only resembles."""
    index, before = word_index(), step.before
    return bool(
        before
        and before.mark == "added"
        and before.j == index.line_range[before.j].start
        and said[before.i].word != index.tokens[before.j].word
    )


def _tidy_edges(said: Sequence[Token], path: Path) -> Path:
    """Call a stray word at either end "added" where "wrong" would reach into another line.

    Otherwise an extra word after the end of a line would be matched with the first word of its sequel.
    """
    index = word_index()
    steps: list[Path] = []
    root = path
    while root.before:
        steps.append(root)
        root = root.before
    steps.reverse()
    right = [step for step in steps if step.mark == "right" or step.swapped]
    if len(right) > 1 and _matches_by_chance(said, right[-1]):
        right.pop()
    if not right or not right[0].before:
        return path
    first, last = right[0].before, right[-1]
    start = max(first.j - first.i, index.line_range[first.j].start)
    tidy = Path(0, start, start)
    while tidy.i < first.i:
        spare = first.i - tidy.i > first.j - tidy.j
        tidy = tidy.step(1, 0, "added") if spare else tidy.step(1, 1, "wrong")
    for step in steps[steps.index(right[0]) : steps.index(last) + 1]:
        tidy = tidy.step(step.i - tidy.i, step.j - tidy.j, step.mark)
    line_end = index.line_range[last.j - 1].stop
    while tidy.i < path.i:
        tidy = tidy.step(1, 1, "wrong") if tidy.j < line_end else tidy.step(1, 0, "added")
    return tidy


def align(said: Sequence[Token], starts: Iterable[int], stop: int, most_slips: int) -> Path | None:
    """The best path through all that was said, or None if it takes too many slips."""
    starts = list(starts)
    # Most recitations open on the right word and have no slip, and one start is much less work.
    text = word_index().tokens
    for start in starts:
        if start < stop and alike(said[0], text[start]):
            for reached in explore(said, [start], stop, 0):
                if clean := next((path for path in reached if path.i == len(said)), None):
                    return clean
    for reached in explore(said, starts, stop, most_slips):
        whole = [path for path in reached if path.i == len(said) and path.j > path.start]
        if whole:
            return _tidy_edges(said, max(whole, key=lambda path: _exact_words(said, path)))
    return None


def _exact_words(said: Sequence[Token], path: Path) -> int:
    """How many words were said just as the play has them, counting both of a swapped pair."""
    text = word_index().tokens
    return sum(
        said[ours.start].word == text[theirs.start].word if mark == "right" else 2 * (len(ours) == 2)
        for mark, ours, theirs in path.steps()
    )
