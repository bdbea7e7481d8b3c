"""The play as one numbered list of spoken words, since editions agree on words far more than on lines."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate
from typing import Literal

from revels.play.corrections import OPTIONAL
from revels.play.source import play
from revels.play.text import ROW, Line, Play
from revels.play.variants import VARIANTS
from revels.play.words import WORD, Token, lower_words, token

Pause = Literal["stop", "comma", "none"]
LONG_PHRASE = 28
"""Words."""


class WordIndex:
    """Every list is indexed by a word's number in the play. Ranges of them are half-open."""

    def __init__(self, text: Play) -> None:
        self.tokens: list[Token] = []
        self.printed: list[str] = []
        self.columns: list[int] = []
        self.positions: list[int] = []
        self.line: list[Line] = []
        self.line_range: list[range] = []
        self.speech_range: list[range] = []
        for speech in text.speeches:
            first = len(self.tokens)
            for line in speech.lines:
                self._add(line)
            words = range(first, len(self.tokens))
            self.speech_range += [words] * len(words)
        self.size = len(self.tokens)
        self.vocabulary = frozenset(word.letters for word in self.tokens)
        self.contractions = frozenset(word.word for word in self.tokens if "'" in word.word)
        self.speakers = frozenset(name for speech in text.speeches for name in speech.speakers)
        self.keys = "".join(word.key for word in self.tokens)
        self.offsets = [0, *accumulate(len(word.key) for word in self.tokens)]
        self.optional = frozenset(j for j, p in enumerate(self.positions) if p // ROW in OPTIONAL)
        self.variants: dict[int, list[tuple[int, list[Token]]]] = {}
        for row, ours, theirs in VARIANTS:
            self._add_variant(row, ours, theirs)

    def _add(self, line: Line) -> None:
        found = list(WORD.finditer(line.text))
        words = range(len(self.tokens), len(self.tokens) + len(found))
        self.tokens += map(token, lower_words(line.text))
        self.printed += (match[0] for match in found)
        self.columns += (match.start() for match in found)
        self.positions += line.positions
        self.line += [line] * len(words)
        self.line_range += [words] * len(words)

    def _add_variant(self, row: int, ours: str, theirs: str) -> None:
        wanted = [token(word).letters for word in lower_words(ours)]
        for j in range(self.word_at(row * ROW), self.word_at((row + 1) * ROW)):
            if [word.letters for word in self.tokens[j : j + len(wanted)]] == wanted:
                other = [token(word) for word in lower_words(theirs)]
                self.variants.setdefault(j, []).append((len(wanted), other))
                return
        raise ValueError(f"Row {row} of the play's text does not hold {ours!r}.")

    def has(self, word: Token) -> bool:
        """Whether this is a word of the play. "lou'd" is not, though its letters spell "loud"."""
        clipped = word.word.endswith("'d") and word.word not in self.contractions
        return word.letters in self.vocabulary and not clipped

    def word_at(self, position: int) -> int:
        """The number of the first word at or after a position."""
        return bisect_left(self.positions, position)

    def words_in(self, span: Sequence[int]) -> range:
        return range(self.word_at(span[0]), self.word_at(span[1]))

    def find(self, tokens: Sequence[Token]) -> Iterator[range]:
        """Every run of the play's words with just these letters, wherever the spaces fall."""
        letters = "".join(word.key for word in tokens)
        offset = self.keys.find(letters) if letters else -1
        while offset >= 0:
            start = bisect_left(self.offsets, offset)
            stop = bisect_left(self.offsets, offset + len(letters))
            if self.offsets[start] == offset and self.offsets[stop] == offset + len(letters):
                yield range(start, stop)
            offset = self.keys.find(letters, offset + 1)

    def pause_after(self, word: int) -> Pause:
        """What follows a word: a stop that ends a sentence or clause, a comma or dash, or neither."""
        following = word + 1
        if following == self.speech_range[word].stop:
            return "stop"
        end = self.columns[following] if following < self.line_range[word].stop else None
        marks = set(self.line[word].text[self.columns[word] : end])
        return "stop" if marks & set(".?!;:") else "comma" if marks & set(",—") else "none"

    def phrase_from(self, start: int, fewest: int = 1) -> range:
        """At least `fewest` words, if the speech has them, and on to a pause, so as not to end in mid-phrase.

        That is the first stop. If that is far off, it is the last comma in reach, best at a line's end.
        """
        speech_end = self.speech_range[start].stop
        commas: list[int] = []
        for end in range(min(start + fewest, speech_end), speech_end):
            if commas and end - start > LONG_PHRASE:
                line_ends = [at for at in commas[1:] if at == self.line_range[at].start]
                return range(start, (line_ends or commas)[-1])
            if (pause := self.pause_after(end - 1)) == "stop":
                return range(start, end)
            if pause == "comma":
                commas.append(end)
        return range(start, speech_end)

    def span(self, words: range) -> list[int]:
        return [self.positions[words.start], self.positions[words.stop - 1] + 1]

    def quote(self, words: range) -> str:
        """These words as printed, with a slash at each break between lines of verse."""
        quoted = ""
        start = words.start
        while start < words.stop:
            line, whole = self.line[start], self.line_range[start]
            stop = min(words.stop, whole.stop)
            left = 0 if start == whole.start else self.columns[start]
            if left and line.text[left - 1] == "'":
                left -= 1
            right = len(line.text) if stop == whole.stop else self.columns[stop]
            piece = line.text[left:right]
            if stop < whole.stop:
                piece = piece.removesuffix(" '").rstrip(" -")
            if quoted:
                quoted += " " if line.kind == "prose" else " / "
            quoted += piece
            start = stop
        return quoted


@cache
def word_index() -> WordIndex:
    return WordIndex(play())
