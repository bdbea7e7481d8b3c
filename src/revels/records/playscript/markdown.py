"""The play as CommonMark."""

import re
from collections.abc import Iterator

from revels.games.contract.playscript import Act, Direction, Play, Scene, Speech

# Marks that mean something anywhere, then those that do only at the start of a line.
_MARKS = re.compile(r"[\\`*_\[\]<>#&~|$]|^[-+=:]", re.MULTILINE)
_NUMBERED = re.compile(r"^(\d+)([.)])", re.MULTILINE)


def _plain(text: str) -> str:
    """Text that reads as it was typed, line breaks and all."""
    return _NUMBERED.sub(r"\1\\\2", _MARKS.sub(r"\\\g<0>", text)).replace("\n", "\\\n")


def _paragraphs(play: Play) -> Iterator[str]:
    yield f"# {_plain(play.title)}"
    yield f"*{play.subtitle}*"
    yield "## Dramatis Personae"
    entries = []
    for persona in play.personae:
        about = f", {persona.about}" if persona.about else ""
        player = f", played by {_plain(persona.player)}" if persona.player else ""
        entries.append(f"- **{_plain(persona.name)}**{about}{player}")
        entries += [f"  - {label}: {_plain(words)}" for label, words in persona.sheet]
    yield "\n".join(entries)
    if play.argument:
        yield from ("## The Argument", _plain(play.argument))
    for block in play.blocks:
        match block:
            case Act():
                yield f"## {block.title}"
            case Scene():
                yield f"### {block.title}"
                if block.setting:
                    yield f"*{_plain(block.setting)}*"
            case Direction():
                yield f"*\\[{_plain(block.text)}\\]*"
            case Speech():
                manner = f" *({_plain(block.manner)})*" if block.manner else ""
                words = f"*\\[{_plain(block.text)}\\]*" if block.action else _plain(block.text)
                yield f"**{_plain(block.speaker)}**{manner}\\\n{words}"
    yield f"*{play.closing}*"


def as_markdown(play: Play) -> Iterator[str]:
    for number, paragraph in enumerate(_paragraphs(play)):
        yield f"\n{paragraph}\n" if number else f"{paragraph}\n"
