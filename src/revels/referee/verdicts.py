"""What the referee says. Verdicts are plain JSON, grouped by when each part may be shown (R7)."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from revels.play.index import word_index
from revels.play.source import play
from revels.play.text import speaker_name
from revels.referee.align import Path
from revels.referee.cleanup import Said

MAX_LENGTH = 2000

Reason = Literal[
    "accepted",
    "empty",
    "too_long",
    "too_short",
    "not_found",
    "crosses_speeches",
    "too_many_slips",
    "wrong_character",
    "last_line",
    "repeated",
    "not_next",
    "unplaced",
]
_RETRY: frozenset[Reason] = frozenset({"empty", "too_long", "last_line", "repeated"})


class Ruling(TypedDict):
    """The decision. It never gives away the sequel or the place."""

    accepted: bool
    reason: Reason
    rule: str
    message: str
    retry: bool
    """The refusal costs nothing: the player may try again."""


class Word(TypedDict):
    """A word as it was said and as the play has it. One side is empty if missing or added."""

    kind: Literal["right", "wrong", "missing", "added"]
    said: str
    text: str


class Match(TypedDict):
    """What was said, laid beside the passage that it was taken for."""

    passage: str
    speaker: str
    speaker_name: str
    words: list[Word]
    slips: int
    allowed: int


class Place(TypedDict):
    line: str
    scene: str
    title: str


class Sequel(TypedDict):
    """The true next line."""

    text: str
    whole: NotRequired[str]
    """The same, run on to the end of its thought. Verdicts stored before 0.3.0 lack it."""
    speaker: str
    speaker_name: str
    place: Place


class Secret(TypedDict):
    """What nobody may see until the target has answered or given up."""

    place: Place
    sequel: Sequel | None
    spans: list[list[int]]
    """Each place where the recited words occur, the one that served first (R4)."""


class RecitationVerdict(TypedDict):
    """`ruling` and `match` may be shown at once. Words not found have no match and no secret."""

    ruling: Ruling
    match: Match | None
    secret: Secret | None


class AnswerVerdict(TypedDict):
    """`match` and `sequel` both hold the next line, so they wait for any appeal (R8)."""

    ruling: Ruling
    match: Match | None
    sequel: Sequel | None


def ruling(reason: Reason, rule: str, message: str) -> Ruling:
    return Ruling(
        accepted=reason == "accepted",
        reason=reason,
        rule=rule,
        message=message,
        retry=reason in _RETRY,
    )


def too_long(rule: str) -> Ruling:
    message = f"That is too long to judge. Give a line or two, within {MAX_LENGTH:,} characters."
    return ruling("too_long", rule, message)


def empty(rule: str) -> Ruling:
    return ruling("empty", rule, "There are no words to judge. Type or say the line.")


def slips_phrase(slips: int) -> str:
    return "one slip" if slips == 1 else f"{slips} slips"


def too_many_slips(slips: int, allowed: int, strict: bool) -> Ruling:
    if strict:
        limit = "strict lines allow none"
    elif allowed:
        limit = f"that many words allow only {'one' if allowed == 1 else allowed}"
    else:
        limit = "it takes six words to earn one"
    return ruling("too_many_slips", "R6", f"Close, but that has {slips_phrase(slips)}, and {limit}.")


def place_of(word: int) -> Place:
    line = word_index().line[word]
    return Place(line=line.id, scene=line.scene, title=play().scene(line.scene).title)


def sequel_words(start: int) -> range:
    """The next line from this word on. If only a word or two are left, the line after is included."""
    index = word_index()
    stop = index.line_range[start].stop
    while stop - start < 3 and stop < index.speech_range[start].stop:
        stop = index.line_range[stop].stop
    return range(start, stop)


def sequel_at(start: int) -> Sequel:
    index = word_index()
    speakers = index.line[start].speakers
    return Sequel(
        text=index.quote(sequel_words(start)),
        whole=index.quote(index.phrase_from(start, len(sequel_words(start)))),
        speaker=speakers[0],
        speaker_name=speaker_name(speakers),
        place=place_of(start),
    )


def match_of(said: Said, path: Path, allowed: int, speaker: str) -> Match:
    index = word_index()
    speakers = index.line[path.j - 1].speakers
    words = [
        Word(
            kind=mark,
            said=" ".join(said.written[ours.start : ours.stop]),
            text=" ".join(index.printed[theirs.start : theirs.stop]),
        )
        for mark, ours, theirs in path.steps()
    ]
    return Match(
        passage=index.quote(path.words),
        speaker=speaker if speaker in speakers else speakers[0],
        speaker_name=speaker_name(speakers),
        words=words,
        slips=path.slips,
        allowed=allowed,
    )
