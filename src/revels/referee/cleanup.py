"""What a player typed or said, as words, less whatever is not meant as part of the line."""

import re
from dataclasses import dataclass

from revels.play.index import word_index
from revels.play.words import WORD, Token, lower_words, tidy, token

_DIRECTION = re.compile(r"[\[{][^\[\]{}]*[\]}]|\((?:aside|within|sings|to [A-Z])[^()]*\)", re.IGNORECASE)
_LINE_NUMBER = re.compile(r"\bFTLN \d+|(?<=\s\s)\d+[ \t\r]*$|\(?\b\d\.\d\.\d[\d-]*\)?", re.MULTILINE)
_THOUSANDS = re.compile(r"(?<=\d),(?=000)")
_TAG = re.compile(r"\W*(\w{3,})\s*[.:]")
# Longer than any run of the play's words that someone might type without a space.
_LONGEST_WORD = 80


@dataclass(frozen=True, slots=True)
class Said:
    written: list[str]
    tokens: list[Token]


def _words(text: str) -> Said:
    return Said(WORD.findall(text), [token(w[:_LONGEST_WORD]) for w in lower_words(text)])


def _name_length(text: str, said: Said) -> int:
    """How many of the first words are a speaker's name: "Ariel", "Pros." or a pair."""
    speakers = word_index().speakers
    words = [word.letters for word in said.tokens[:3]]
    if words[0] in speakers:
        if words[1:2] == ["and"] and words[-1] in speakers:
            return 3
        return 2 if words[1:2] in (["sings"], ["says"], ["miranda"]) else 1
    tag = _TAG.match(text)
    return int(bool(tag and any(name.startswith(words[0]) for name in speakers)))


def interpretations(text: str) -> list[Said]:
    """Each way to take the text: as it stands, and without a name in front or a direction.

    A line may itself begin with a name, so the referee tries them all. Empty if it has no word.
    """
    text = _THOUSANDS.sub("", _LINE_NUMBER.sub(" ", tidy(text)))
    found = []
    for version in dict.fromkeys((text, _DIRECTION.sub(" ", text))):
        said = _words(version)
        if said.tokens:
            found.append(said)
            if name := _name_length(version, said):
                skips = (skip for skip in sorted({1, name}) if skip < len(said.tokens))
                found += (Said(said.written[skip:], said.tokens[skip:]) for skip in skips)
    return found
