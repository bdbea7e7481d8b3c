"""A game in words."""

from collections.abc import Iterator, Sequence
from functools import reduce

from revels.games.exiles.moves import AnyMove, ExilesHeader
from revels.games.exiles.rules import apply, begin
from revels.games.exiles.state import numeral
from revels.games.exiles.views import line_view


def describe(header: ExilesHeader, moves: Sequence[AnyMove]) -> Iterator[str]:
    state = reduce(apply, moves, begin(header))
    for line in (line_view(state, each) for each in state.script):
        words = "(struck)" if line["struck"] else line["text"].replace("\n", " / ")
        if line["kind"] == "scene":
            yield f"Act {numeral(line['act'])}, Scene {line['scene']}. {words}".rstrip()
            yield line["note"]
            continue
        if words and line["speaker"]:
            manner = " (aside)" if line["kind"] == "aside" else f" (to {line['to']})" if line["to"] else ""
            words = f"{line['speaker']}{manner}: {words}"
        want = line["want"] and f" Wanted: {line['want']}"
        news = "".join(f" Now true: {fact}" for fact in line["news"])
        if told := f"{line['note']}{want} {words}{news}".strip():
            yield told
