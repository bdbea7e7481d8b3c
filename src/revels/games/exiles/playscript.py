"""Turns a game's script into a play, which `revels.records.playscript` writes to a file."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain

from revels.games.contract.playscript import Act, Block, Direction, Persona, Play, Scene, Speech
from revels.games.exiles.ending import ruler_part
from revels.games.exiles.moves import Tack
from revels.games.exiles.script import (
    ACTIONS,
    in_words,
    name_of,
    render,
    speaker_of,
    text_at,
    text_of,
    words_of,
)
from revels.games.exiles.state import AMANDA, DUKE, Line, Ref, State, numeral
from revels.games.exiles.story import last_words
from revels.games.exiles.views import curtain

CHORUS = "Chorus"
_TACKS: dict[Tack | None, str] = {
    "plead": "pleading",
    "threaten": "threatening",
    "flatter": "flattering",
    "confide": "in confidence",
    "jest": "in jest",
}
_ROYALS = {DUKE: "ruler of the isle", AMANDA: "his daughter, who would have his crown"}


@dataclass(frozen=True)
class _Entrance:
    name: str


def _has_facts(state: State) -> bool:
    """A record from before plots had facts prints as it always has."""
    return any(opening.plot and opening.plot.facts for opening in state.openings)


def play_of(state: State, players: Mapping[str, str]) -> Play:
    over = state.phase == "over"
    acts = ("One Act", "Two Acts", "Three Acts", "Four Acts", "Five Acts")[state.act.number - 1]
    plot = state.openings[0].plot if state.openings else state.story and state.story.plot
    blocks = _entering_together(_blocks(state))
    return Play(
        title=text_at(state, state.title) or (plot.title if plot else "The Exiles"),
        subtitle=f"A Play in {acts}" if over else "A Play in the Making",
        argument=plot.premise if plot else "",
        personae=tuple(_personae(state, players)),
        blocks=tuple(_speaking_on(blocks) if _has_facts(state) else blocks),
        closing="Finis" if over else "To be continued",
        game="Exiles",
        setting="an island, after a shipwreck",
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
    if any(opening.plot for opening in state.openings):
        yield Persona(CHORUS)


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


def _speaking_on(blocks: Iterator[Block]) -> list[Block]:
    """Makes one speech of those that a character makes in a row."""
    joined: list[Block] = []
    for block in blocks:
        last = joined[-1] if joined else None
        if isinstance(block, Speech) and isinstance(last, Speech) and replace(last, text=block.text) == block:
            joined[-1] = replace(last, text=f"{last.text}\n{block.text}")
        else:
            joined.append(block)
    return joined


def _blocks(state: State) -> Iterator[Block | _Entrance]:
    # A loss may be told long after its price, but is printed beside it.
    losses = {line.about: text_of(state, line) for line in state.script if line.kind == "loss"}
    epilogues = [line for line in state.script if line.kind == "epilogue" and line.text]
    act, refused = 0, _refused_offers(state)
    for line in state.script:
        if line.kind in ("book", "curtain", "loss", "epilogue"):
            continue
        if line.act != act:
            act = line.act
            yield Act(f"Act {numeral(act)}")
            yield from _opening(state, act)
        if line.id in refused:
            yield Direction(f"{render(state, line.note).removesuffix('.')}, but it is not taken up.")
            continue
        yield from _line(state, line)
        if loss := losses.get(line.id):
            yield Direction(loss)
    speech, chorus = last_words(state)
    if speech and state.ruler:
        yield Speech(words_of(state, ruler_part(state.ruler)), "", render(state, speech))
    if chorus:
        yield Speech(CHORUS, "", render(state, chorus))
    if epilogues:
        yield Act("Epilogue")
        yield from (block for line in epilogues for block in _line(state, line))
    if call := curtain(state):
        yield Act("The Curtain Call")
        for verdict in sorted(call["verdicts"], key=lambda each: not each["won"]):
            why, won = verdict["why"], verdict["won"]
            wins = "wins the game" if _has_facts(state) else "wins"
            yield Direction(f"{why.removesuffix('.')}, and so {wins}." if won else why, won)
            if verdict["reckoning"]:
                yield Direction(verdict["reckoning"])


def _opening(state: State, act: int) -> Iterator[Block]:
    if act > len(state.openings):
        return
    opening, before = state.openings[act - 1], state.openings[max(0, act - 2)].plot
    if opening.plot and opening.plot.title != (before and before.title):
        yield Direction(f"The story takes a new course. {opening.plot.premise}")
    if opening.chorus:
        yield Speech(CHORUS, "", render(state, opening.chorus))


def _refused_offers(state: State) -> set[int]:
    """The ways home that the table has not agreed to. Their words tell them as if they had happened."""
    refused: set[int] = set()
    latest: dict[tuple[str, ...], int] = {}
    for line in (line for line in state.script if line.asks == "way_home"):
        heroes = tuple(ref.seat for ref in line.note if isinstance(ref, Ref))
        if line.kind != "grace":
            refused.add(line.id)
            latest[heroes] = line.id
        elif not line.text:
            refused.discard(latest.get(heroes[::-1], 0))
    return refused


def _manner(state: State, line: Line) -> str:
    to = f"to {words_of(state, line.to)}" if line.to else ""
    return "aside" if line.kind == "aside" else ", ".join(filter(None, (to, _TACKS.get(line.tack))))


def _line(state: State, line: Line) -> Iterator[Block | _Entrance]:
    kind, text = line.kind, text_of(state, line)
    note = render(state, line.note if line.direction is None else line.direction)
    if kind == "scene":
        yield Scene(f"Scene {line.scene}", text)
    elif kind == "challenge":
        stop = "" if line.want[-1:] in ".!?" else "."
        yield Direction(f"{note} At stake: {line.want}{stop}" if line.want else note)
        note = ""
    if text and (speaker := speaker_of(line)):
        yield Speech(words_of(state, speaker), _manner(state, line), text, kind in ACTIONS)
    elif text and kind != "scene":
        yield Direction(text)
    if kind == "outcome" and not line.given:
        yield from map(Direction, line.news)
    if kind in ("scene", "entrance"):
        yield _Entrance(note.removeprefix("Enter ").removesuffix("."))
    elif note:
        yield Direction(note, kind in ("price", "forsworn", "grace", "death", "crown"))
