"""Turns a game's script into a play, which `revels.records.playscript` writes to a file."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain

from revels.games.contract.playscript import Act, Block, Direction, Persona, Play, Scene, Speech
from revels.games.exiles.script import in_words, name_of, text_at
from revels.games.exiles.shapes import ScriptLine
from revels.games.exiles.state import AMANDA, DUKE, State, numeral
from revels.games.exiles.views import curtain, line_view

_ROYALS = {DUKE: "ruler of the isle", AMANDA: "his daughter, who would have his crown"}


@dataclass(frozen=True)
class _Entrance:
    name: str


def play_of(state: State, players: Mapping[str, str]) -> Play:
    over = state.phase == "over"
    acts = ("One Act", "Two Acts", "Three Acts", "Four Acts", "Five Acts")[state.act.number - 1]
    return Play(
        title=text_at(state, state.title) or "The Exiles",
        subtitle=f"A Play in {acts}" if over else "A Play in the Making",
        personae=tuple(_personae(state, players)),
        blocks=tuple(_entering_together(_blocks(state))),
        closing="Finis" if over else "To be continued",
    )


def _personae(state: State, players: Mapping[str, str]) -> Iterator[Persona]:
    for seat in state.seats:
        if hero := state.heroes.get(seat):
            gifts = f"Blade {hero.blade}, Policy {hero.policy}, Temper {hero.temper}, Divine {hero.divine}"
            sheet = {
                "Exile": " ".join(text_at(state, hero.exile).split()),
                "Loyalty": hero.loyalty,
                "Legacy": hero.legacy,
                "Token": hero.token,
                "Gifts at the last" if state.phase == "over" else "Gifts": gifts,
            }
            written = tuple((label, words) for label, words in sheet.items() if words)
            yield Persona(name_of(state, seat), "an exile", players.get(seat, ""), written)
    for number, npc in enumerate(state.cast):
        yield Persona(npc.name, _ROYALS.get(number, ""))


def _entering_together(blocks: Iterator[Block | _Entrance]) -> Iterator[Block]:
    names: list[str] = []
    for block in chain(blocks, [None]):
        if isinstance(block, _Entrance):
            names.append(block.name)
            continue
        if names:
            yield Direction(f"Enter {in_words(names)}.")
            names = []
        if block:
            yield block


def _blocks(state: State) -> Iterator[Block | _Entrance]:
    act, epilogue = 0, False
    for line in (line_view(state, each) for each in state.script):
        if line["kind"] in ("book", "curtain"):
            continue
        if line["kind"] == "epilogue":
            if line["text"] and not epilogue:
                epilogue = True
                yield Act("Epilogue")
        elif line["act"] != act:
            act = line["act"]
            yield Act(f"Act {numeral(act)}")
        yield from _line(line)
    if call := curtain(state):
        yield Act("The Curtain Call")
        for verdict in sorted(call["verdicts"], key=lambda each: not each["won"]):
            why, won = verdict["why"], verdict["won"]
            yield Direction(f"{why.removesuffix('.')}, and so wins." if won else why, won)


def _line(line: ScriptLine) -> Iterator[Block | _Entrance]:
    kind, note, text = line["kind"], line["note"], line["text"]
    if kind == "scene":
        yield Scene(f"Scene {line['scene']}", text)
    elif kind == "challenge":
        note = f"{note} {text}".strip()
    elif text and line["speaker"]:
        manner = "aside" if kind == "aside" else f"to {line['to']}" if line["to"] else ""
        yield Speech(line["speaker"], manner, text)
    elif text:
        yield Direction(text)
    if kind in ("scene", "entrance"):
        yield _Entrance(note.removeprefix("Enter ").removesuffix("."))
    elif note:
        yield Direction(note, kind in ("price", "forsworn", "grace", "death", "crown"))
