"""Judging a recitation for a character (R1, R2, R4 to R6)."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from revels.play.index import word_index
from revels.play.labels import may_claim
from revels.play.text import CHARACTERS, Character, speaker_name
from revels.referee import locate, verdicts
from revels.referee.align import WORDS_PER_SLIP, Path, align, allowance
from revels.referee.cleanup import Said, interpretations
from revels.referee.verdicts import Reason, RecitationVerdict, Ruling, Secret, ruling

ENOUGH_WORDS = 5
FEWEST_WORDS = 2
"""Of a whole line or speech."""
FAIR_LINE = (
    f"{ENOUGH_WORDS} words or more from one speech, or a whole line of at least {FEWEST_WORDS}. "
    f"Forgive one slip in every {WORDS_PER_SLIP} words."
)
"""R1 and R6 in brief, for the printed rules."""

# Only phrases too short to be recited occur more often than this.
_MOST_OCCURRENCES = 12

# Of several ways to take a recitation, the player gets the one that comes first here.
_BEST_FIRST: tuple[Reason, ...] = (
    "accepted",
    "repeated",
    "last_line",
    "wrong_character",
    "too_short",
    "crosses_speeches",
    "too_many_slips",
)
_TOO_SHORT = "That is too short. Give five words or more, or a whole line of at least two."


@dataclass(frozen=True, slots=True)
class _Finding:
    said: Said
    path: Path
    ruling: Ruling

    @property
    def rank(self) -> tuple[int, int]:
        return _BEST_FIRST.index(self.ruling["reason"]), self.path.slips


def judge_recitation(
    character: Character, text: str, *, strict: bool = False, spent: Iterable[Sequence[int]] = ()
) -> RecitationVerdict:
    """Judge any text as a line by or about a character.

    `strict` allows no slips. Words within the `spent` spans of earlier verdicts are refused as
    repeated. Raises ValueError only if the character is not one of the four.
    """
    if character not in CHARACTERS:
        raise ValueError(f"{character!r} is not one of {', '.join(CHARACTERS)}.")
    if len(text) > verdicts.MAX_LENGTH:
        return _unplaced(verdicts.too_long("R1"))
    ways = interpretations(text)
    if not ways:
        return _unplaced(verdicts.empty("R1"))
    used = list(spent)
    findings: list[_Finding] = []
    for search in (_exact_paths, _near_paths):
        for said in ways:
            for path in search(said):
                findings.append(_Finding(said, path, _rule(character, said, path, strict, used)))
        if any(finding.ruling["accepted"] for finding in findings):
            break
    if findings:
        return _verdict(character, findings, strict)
    if len(ways[-1].tokens) < FEWEST_WORDS:
        return _unplaced(ruling("too_short", "R1", _TOO_SHORT))
    return _unplaced(ruling("not_found", "R1", "The referee cannot find that in The Tempest."))


def _unplaced(decision: Ruling) -> RecitationVerdict:
    return RecitationVerdict(ruling=decision, match=None, secret=None)


def _in_one_speech(words: range) -> bool:
    return words.stop <= word_index().speech_range[words.start].stop


def _exact_paths(said: Said) -> Iterator[Path]:
    if len(said.tokens) == 1 and len(said.tokens[0].letters) < 6:
        return
    for words in word_index().find(said.tokens):
        path = align(said.tokens, [words.start], words.stop, 0)
        yield path or Path(0, words.start, words.start).step(len(said.tokens), len(words), "right")


def _near_paths(said: Said) -> Iterator[Path]:
    """Paths near enough to be worth showing, even if they hold too many slips to pass."""
    index, tokens = word_index(), said.tokens
    if len(tokens) < 2:
        return
    spare = min((len(tokens) + 1) // 3, allowance(len(tokens), strict=False) + 5)
    most_slips = spare if len(tokens) > 2 else 0
    for near in locate.nearby(tokens):
        starts = range(max(0, near - 3), min(index.size, near + 4))
        path = align(tokens, starts, index.size, most_slips)
        if not path:
            continue
        if len(tokens) >= ENOUGH_WORDS or not path.slips or _is_whole(path.words):
            yield path
        if not _in_one_speech(path.words):
            # A word or two of a neighbouring speech may pass as slips.
            for speech in dict.fromkeys(index.speech_range[j] for j in path.words):
                inside = range(max(speech.start, starts.start), max(speech.start + 1, starts.stop))
                slips = allowance(len(tokens), strict=False)
                if confined := align(tokens, inside, speech.stop, slips):
                    yield confined


def _is_whole(words: range) -> bool:
    index = word_index()
    return words in (index.line_range[words.start], index.speech_range[words.start])


def _rule(character: Character, said: Said, path: Path, strict: bool, spent: list[Sequence[int]]) -> Ruling:
    index, words, given = word_index(), path.words, len(said.tokens)
    allowed = allowance(given, strict)
    if path.slips > allowed:
        return verdicts.too_many_slips(path.slips, allowed, strict)
    if not _in_one_speech(words):
        message = "That runs from one speech into the next. Keep to a single speech."
        return ruling("crosses_speeches", "R1", message)
    if max(given, len(words)) < ENOUGH_WORDS and not (len(words) >= FEWEST_WORDS and _is_whole(words)):
        return ruling("too_short", "R1", _TOO_SHORT)
    line, name = index.line[words.start], character.capitalize()
    speaker = speaker_name(line.speakers)
    verb = "say" if len(line.speakers) > 1 or speaker in {"Mariners", "Voices"} else "says"
    if character in line.speakers:
        why = f"{speaker} {verb} that"
    elif character in line.by:
        why = f"Some editions give that speech to {name}"
    elif may_claim(character, index.positions[words.start : words.stop]):
        why = f"{speaker} {verb} that to or about {name}"
    else:
        message = f"{speaker} {verb} that, and it is not about {name}."
        return ruling("wrong_character", "R2", message)
    if index.line_range[words.stop - 1].stop == index.size:
        message = "That ends in the play's last line, so nothing follows it. Try another."
        return ruling("last_line", "R5", message)
    start, stop = index.span(words)
    if any(start < span[1] and span[0] < stop for span in spent):
        message = "Those words have already been recited in this game. Try another line."
        return ruling("repeated", "R1", message)
    slips = f", give or take {verdicts.slips_phrase(path.slips)}" if path.slips else ""
    return ruling("accepted", "R2", f"{why}{slips}.")


def _verdict(character: Character, findings: list[_Finding], strict: bool) -> RecitationVerdict:
    index = word_index()
    best = min(findings, key=lambda finding: finding.rank)
    words = best.path.words
    others = (
        finding.path.words
        for finding in findings
        if finding.said is best.said
        and finding.path.slips <= best.path.slips
        and _in_one_speech(finding.path.words)
    )
    has_sequel = index.line_range[words.stop - 1].stop < index.size
    allowed = allowance(len(best.said.tokens), strict)
    return RecitationVerdict(
        ruling=best.ruling,
        match=verdicts.match_of(best.said, best.path, allowed, character),
        secret=Secret(
            place=verdicts.place_of(words.start),
            sequel=verdicts.sequel_at(words.stop) if has_sequel else None,
            spans=[index.span(found) for found in dict.fromkeys((words, *others))][:_MOST_OCCURRENCES],
        ),
    )
