"""What a player typed, pasted or said, as words, without whatever was copied along with the line."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from revels.play.index import word_index
from revels.play.words import WORD, Token, lower_words, spelling, tidy, token

# Longer than any run of the play's words that someone might type without a space.
_LONGEST_WORD = 80

_MARKUP = re.compile(r"</?(?:br|p|i|b|em|strong|span|div|a|sup|blockquote)\b[^<>]*>|\\[nrt]", re.IGNORECASE)
_THOUSANDS = re.compile(r"(?<=\d),(?=000)")
# An editor's letters inside a word: "heaue[n]s".
_SUPPLIED = re.compile(r"(?<=[A-Za-z])\[([a-z]{1,3})\]")
_SPACED_ELISION = re.compile(r"(?<=\w)(?: +' ?|' +)(?=(?:t|s|d|m|ll|ld|st|rt|re|ve)\b(?!'\w))", re.IGNORECASE)

_DIRECTION = re.compile(
    r"[\[{][^\[\]{}]*[\]}]"
    r"|(?i:\((?:aside|within|sing|to |he |she |they |enter|exit|exeunt)[^()]*\))"
    r"|^[^\w\n]*+(?:(?:Re-enter|Enter|Exit|Exeunt)\b[^\n]*(?=\n)|(?:Aside(?: to \w+)?|To [A-Z]{3,})\b)"
    r"|(?:^|(?<=[.:] ))(?i:aside|within|sings|song|burthen|burden)[.:]"
    r"|(?<=[.!?\n])[^\S\n]*+(?:Exit|Exeunt)\b[^\n]*",
    re.MULTILINE,
)

_NUMERAL = r"(?:\d|[iv]{1,3}|one|two|three|four|five)"
_CITATION = re.compile(
    rf"""
    https?://\S+ | www\.\S+
    | \b(?:(?:the\s)?tempest|te?mp)\W{{1,3}}(?=act\s|\d|[iv]{{1,3}}\.)
    | \bact\.?\s?{_NUMERAL}\b | \bsc(?:ene|\.)?\s?{_NUMERAL}\b
    | \b{_NUMERAL}[.,:]\s?(?:[1-3]|i{{1,3}})(?:[.,:]\s?\d+|\b(?<![\s,]i))
    | \bepi(?:logue|l)?\b(?:[.,:\s]{{1,2}}\d[-–\d]*)?
    | \b(?:f?tln|lines?|ll?\.|pp?\.|page)\s?\d+
    | [—–―(~-]\s*(?:from\s)?(?:the\s)?tempest\W*$ | (?-i:The\sTempest|THE\sTEMPEST)
    | (?:\bby\s)?(?:\bwilliam\s|\bw\.\s?)?shakespeare(?:'s)?
    """,
    re.IGNORECASE | re.VERBOSE,
)
# What e-book readers and websites add after a quotation.
_CREDIT = re.compile(r"(?is)(?<=\W)(?:excerpt from|read more at|source:|shakespeare, w).*")
_NUMBER = re.compile(r"\d+(?!\d|(?:st|nd|rd|th)\b)")
_NUMBER_AT_EDGE = re.compile(r"(?m)(?:^|(?<=/))[^\w\n/]*\d[-–\d]*|(?<!\d)\d[-–\d]*+[^\w\n/]*+(?:$|(?=/))")

_PREFIX = re.compile(r"^[^\w\n]*([^\W\d]{2,12})(?:[ \t]*[.:,]|(?<=[A-Z]{2})\b)", re.MULTILINE)
_ATTRIBUTION = re.compile(r"[—–―(~\"”-][\s(]{0,20}+([^\W\d]{2,12})\W*+\Z")
# What is left where a citation stood, so that a name before it can be seen to belong to it: "Ariel 1.2.439".
_CITED = " § "
_CITED_NAME = re.compile(r"\b([^\W\d]{4,12})(?=[\s,.:(·]{1,6}§)")
_OLD_NAMES = ("anthonio", "boteswaine")


@dataclass(frozen=True, slots=True)
class Said:
    written: list[str]
    tokens: list[Token]


def interpretations(text: str) -> list[Said]:
    """Each way to take the text, from as it stands to bare of numbers, citations, directions and names.

    A line may itself hold a number or begin with a name, so the referee tries them all.
    Empty if the text has no word.
    """
    found: dict[tuple[str, ...], Said] = {}
    for version in _versions(text):
        said = Said(WORD.findall(version), [token(word[:_LONGEST_WORD]) for word in lower_words(version)])
        for skip in (0, *_name_lengths(said)):
            if rest := said.tokens[skip:]:
                found.setdefault(tuple(word.word for word in rest), Said(said.written[skip:], rest))
    return list(found.values())


def _versions(text: str) -> Iterator[str]:
    """The text with more removed at each step."""
    text = tidy(_MARKUP.sub("\n", html.unescape(text)))
    text = _SUPPLIED.sub(r"\1", _THOUSANDS.sub("", text))
    yield text
    text = _SPACED_ELISION.sub("'", _CITATION.sub(_CITED, _CREDIT.sub("", text)))
    text = _DIRECTION.sub(" ", _NUMBER_AT_EDGE.sub(" ", text))
    yield text
    yield _without_names(text)
    yield _without_names(_NUMBER.sub(" ", text))


def _without_names(text: str) -> str:
    """Without a speaker's name at the start of a row, credited at the end, or before a citation."""

    def drop(found: re.Match[str]) -> str:
        return " " if spelling(found[1].lower()) in _short_names() else found[0]

    def drop_whole(found: re.Match[str]) -> str:
        return " " if found[1].lower() in word_index().speakers else found[0]

    return _ATTRIBUTION.sub(drop, _PREFIX.sub(drop, _CITED_NAME.sub(drop_whole, text)))


@cache
def _short_names() -> frozenset[str]:
    names = (*word_index().speakers, *_OLD_NAMES)
    return frozenset(spelling(name[:size]) for name in names for size in range(2, len(name) + 1))


def _name_lengths(said: Said) -> tuple[int, ...]:
    """How many of the first words may be a name with no mark after it: "Ariel", "Ariel sings" or a pair."""
    speakers = word_index().speakers
    words = [word.letters for word in said.tokens[:3]]
    if not words or words[0] not in speakers:
        return ()
    if words[1:2] == ["and"] and words[-1] in speakers:
        return 1, 3
    return (1, 2) if words[1:2] in (["sings"], ["song"], ["says"], ["miranda"]) else (1,)
