"""What was played aloud or skipped, and can still be written down, even after the curtain."""

from collections.abc import Iterator, Sequence

from revels.games.contract import Json
from revels.games.exiles.conflicts import COSTS
from revels.games.exiles.edits import bar_amend
from revels.games.exiles.script import name_of, render, text_of
from revels.games.exiles.shapes import Blank
from revels.games.exiles.state import Asks, Line, State

_QUESTIONS: dict[Asks, str] = {
    "exile": "Why were they exiled?",
    "setting": "Where and when was this scene?",
    "summary": "What happened in this scene?",
    "want": "What did the challenger want?",
    "outcome": "How did the conflict end?",
    "loss": "How did it happen?",
    "oath": "What were the words?",
    "way_home": "How was the Exile undone?",
    "death": "How did it happen?",
}


def _fillings(state: State, line: Line, seats: Sequence[str]) -> Iterator[tuple[str, Json]]:
    """Each question that a line leaves open, with the move that answers it."""
    for seat in filter(state.heroes.__contains__, seats):
        for (cost, _, fate), loss in zip(COSTS, state.heroes[seat].losses, strict=False):
            if loss.price == line.id and loss.told is None:
                question = f"{name_of(state, seat)}’s {cost.title()} {fate}. How?"
                yield question, {"seat": seat, "move": "loss", "cost": cost}
    if line.asks is None or (line.want if line.asks == "want" else line.text):
        return
    part = {"part": "want"} if line.asks == "want" else {}
    if seat := next((seat for seat in seats if not bar_amend(state, seat, line)), ""):
        yield _QUESTIONS[line.asks], {"seat": seat, "move": "amend", "line": line.id, **part}


def blanks(state: State, seats: Sequence[str]) -> list[Blank]:
    """Those that any of these seats may fill, in the order of the play."""
    seats = [seat for seat in seats if seat in state.seats and seat not in state.away]
    exiles = {hero.exile for hero in state.heroes.values()}
    found: list[Blank] = []
    setting = challenge = ""
    written_out = offered = False
    for line in state.script:
        about = render(state, line.note)
        if line.kind == "scene":
            setting, written_out, offered = f"{text_of(state, line)} {about}".strip(), False, False
        elif line.kind == "challenge":
            challenge = about
        elif line.kind == "speech" and line.text:
            written_out = True
        if (
            (line.asks == "exile" and line.id not in exiles)
            or (line.asks == "summary" and written_out)
            or (line.kind == "grace" and offered)
        ):
            continue
        offered = offered or (line.asks == "way_home" and line.kind != "grace")
        about = setting if line.asks == "summary" else challenge if line.asks == "outcome" else about
        found += (
            Blank(line=line.id, act=line.act, scene=line.scene, about=about, question=question, move=move)
            for question, move in _fillings(state, line, seats)
        )
    return found
