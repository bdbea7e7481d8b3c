"""The play as Fountain, which screenwriting programs read.

Every element is forced with its leading mark, so a player's line in capitals is never taken for a
character or a scene heading. Readers agree on no escape but `\\*`, so the other marks are
disarmed with a character that takes up no room, or next to none.
"""

import re
from collections.abc import Iterator

from revels.games.contract.playscript import Act, Direction, Play, Scene, Speech

_JOINER, _HAIR_SPACE = "\u2060", "\u200a"
_NOTE = re.compile(r"\[(?=\[)|\](?=\])")
_UNDERLINE = re.compile(r"_(?=\S.*_)")
# screenplain marks emphasis with these private characters as it parses.
_RESERVED = re.compile("[\ue700-\ue706]")


def _plain(text: str) -> str:
    text = _RESERVED.sub("\ufffd", text).replace("*", "\\*")
    return _UNDERLINE.sub(f"_{_HAIR_SPACE}", _NOTE.sub(rf"\g<0>{_JOINER}", text))


def _action(text: str) -> str:
    return "\n".join(f"!{line}" for line in _plain(text).split("\n"))


def _dialogue(speech: Speech) -> str:
    # A closing caret would set this speech beside the one before.
    name = _plain(speech.speaker.upper()) + (_JOINER if speech.speaker.endswith("^") else "")
    manner = [f"({_plain(speech.manner)})"] if speech.manner else []
    lines = [_JOINER + line if line[0] in "(~" else line for line in _plain(speech.text).split("\n")]
    return "\n".join([f"@{name}", *manner, *lines])


def _paragraphs(play: Play) -> Iterator[str]:
    page = [f"Title: {_plain(play.title)}", f"Credit: {play.subtitle}"]
    if players := dict.fromkeys(persona.player for persona in play.personae if persona.player):
        page.append(f"Authors: {_plain(', '.join(players))}")
    yield "\n".join(page)
    yield "# Dramatis Personae"
    yield "> DRAMATIS PERSONAE <"
    for persona in play.personae:
        player = persona.player and f"played by {persona.player}"
        entry = ", ".join(filter(None, (persona.name, persona.about, player)))
        yield _action("\n".join([entry, *(f"{label}: {words}" for label, words in persona.sheet)]))
    if play.argument:
        yield from ("> THE ARGUMENT <", _action(play.argument))
    act = ""
    for block in play.blocks:
        match block:
            case Act():
                # A section only outlines the script, so the centred line is what prints.
                act = block.title.upper()
                yield from ("===", f"# {block.title}", f"> {act} <")
            case Scene():
                yield f".{act}, {block.title.upper()}"
                if block.setting:
                    yield _action(block.setting)
            case Direction():
                yield _action(block.text)
            case Speech(action=True):
                yield _action(f"{block.speaker.upper()}: {block.text}")
            case Speech():
                yield _dialogue(block)
    yield f"> {play.closing.upper()} <"


def as_fountain(play: Play) -> Iterator[str]:
    for number, paragraph in enumerate(_paragraphs(play)):
        yield f"\n{paragraph}\n" if number else f"{paragraph}\n"
