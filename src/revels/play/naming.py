"""Naming a passage so that it can be found in any book: editions share their words, but not their numbers."""

from functools import cache

from revels.play.index import word_index
from revels.play.source import play
from revels.play.text import Line

FEWEST_WORDS, MOST_WORDS = 4, 9
"""At each end of a passage."""


@cache
def _scene_words(scene: str) -> str:
    index = word_index()
    words = (word.letters for word, line in zip(index.tokens, index.line, strict=True) if line.scene == scene)
    return f" {' '.join(words)} "


def _enough(words: range) -> range:
    """The fewest of these, from the first given, that occur only once in their scene."""
    index = word_index()
    scene = _scene_words(index.line[words[0]].scene)
    for count in range(FEWEST_WORDS, MOST_WORDS + 1):
        some = words[:count]
        found = range(min(some), max(some) + 1)
        sought = f" {' '.join(index.tokens[word].letters for word in found)} "
        if scene.find(sought) == scene.rfind(sought):
            break
    return found


def _quoted(words: range) -> str:
    return word_index().quote(words).rstrip(" ,;:.—-").replace(" / ", " ")


def first_words(line: Line) -> str:
    """Enough of a line's opening to tell it from the others in its scene, unless the whole line recurs."""
    return _quoted(_enough(word_index().words_in(line.span)))


def last_words(line: Line) -> str:
    """Likewise, of its close."""
    return _quoted(_enough(word_index().words_in(line.span)[::-1]))


def passage_words(first: Line, last: Line) -> str:
    """
    >>> passage_words(play().line("857"), play().line("862"))
    '“Full fathom five thy … something rich and strange”'
    """
    words = word_index().words_in(first.span)
    if first is last and len(words) <= 2 * MOST_WORDS:
        return f"“{_quoted(words)}”"
    return f"“{first_words(first)} … {last_words(last)}”"


def passage_scenes(first: Line, last: Line) -> str:
    """Such as "Act 1, Scene 2", or "Act 1, Scene 2 to Act 2, Scene 1"."""
    return " to ".join(play().scene(scene).title for scene in dict.fromkeys((first.scene, last.scene)))
