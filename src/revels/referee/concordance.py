"""Searching the play, as a reader does."""

from bisect import bisect_left

from revels.play import locate
from revels.play.stream import stream
from revels.play.text import Line
from revels.play.words import Token, lower_words, tidy, token
from revels.referee.align import align
from revels.referee.likeness import alike

_LONGEST_QUERY = 200


def search(query: str, limit: int = 50) -> list[Line]:
    """The lines in which a phrase starts, whatever its case, punctuation, elision or line breaks.

    Whole words come first, in the play's order, then words that only begin so. If there are
    none, the result is lines with all the words close by in any order, or else something like them.
    """
    play = stream()
    said = [token(word) for word in lower_words(tidy(query[:_LONGEST_QUERY]))]
    if not said:
        return []
    starts = [*(words.start for words in locate.exact(said)), *_beginnings(said)]
    starts = starts or _scattered(said) or _similar(said)
    return list(dict.fromkeys(play.line[start] for start in starts))[: max(limit, 0)]


def _beginnings(said: list[Token]) -> list[int]:
    play = stream()
    letters = "".join(word.key for word in said)
    found = []
    offset = play.keys.find(letters)
    while offset >= 0:
        start = bisect_left(play.offsets, offset)
        last = start + len(said)
        if play.offsets[start] == offset and offset + len(letters) <= play.offsets[min(last, play.size)]:
            found.append(start)
        offset = play.keys.find(letters, offset + 1)
    return found


def _scattered(said: list[Token]) -> list[int]:
    play = stream()
    wanted = {word.key for word in said}
    found = []
    for line in dict.fromkeys(play.line_range):
        here = {word.key for word in play.tokens[line.start : line.stop]}
        # The words may spill into the next line, but a line that has none of them is no hit.
        if not wanted.isdisjoint(here):
            after = play.line_range[min(line.stop, play.size - 1)]
            following = {word.key for word in play.tokens[after.start : after.stop]}
            if wanted <= here or (wanted <= here | following and not wanted <= following):
                found.append(line.start)
    return found


def _similar(said: list[Token]) -> list[int]:
    play = stream()
    if len(said) == 1:
        like = {word for word in set(play.tokens) if alike(said[0], word)}
        return [j for j, word in enumerate(play.tokens) if word in like]
    paths = (
        align(said, range(max(0, near - 3), min(play.size, near + 4)), play.size, len(said) // 3)
        for near in locate.nearby(said, most=8)
    )
    return [path.start for path in paths if path]
