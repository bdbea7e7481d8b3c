"""Draws a sample of the labels of whom a line is about, for a model to judge, and scores its answers.

    python -m bench.labels draw about SEED SAMPLE.txt KEY.json
    python -m bench.labels score KEY.json ANSWERS.txt

docs/benchmarks/referee.md gives the method.
"""

import random
from collections.abc import Iterator

from bench.samples import Item, main
from revels.play import CHARACTERS, Character, Line, play, speaker_name

SIZE = 200
CONTROLS = 50
"""Pairs that are not labelled, mixed in so that a judge who always says yes is found out."""
AROUND = 3
INSTRUCTION = """\
Each item shows a line of The Tempest, marked >>, among its neighbours, and names a character.
Would a reader of the marked line, in its place, say that it is about that character? It is if the line itself
tells something of them (what they are, do or feel, or what is done to them), whether it calls them by name,
"thou" or "he". It is not enough that they are listening, or that the lines round it are about them.
Answer each item on a row of its own, with its number and yes or no: "17 no"."""


def _item(line: Line, name: Character, group: str) -> Item:
    lines = play().lines
    at = lines.index(line)
    near = (one for one in lines[max(0, at - AROUND) : at + AROUND + 1] if one.scene == line.scene)
    rows = (f"{'>>' if one is line else '  '} {speaker_name(one.speakers)}: {one.text}" for one in near)
    text = "\n".join((f"About {name.capitalize()}?", *rows))
    return Item(f"{line.id} {name}", text, "yes" if name in line.about else "no", group)


def draw(rng: random.Random) -> Iterator[Item]:
    pairs = [(line, name) for line in play().lines for name in CHARACTERS if name not in line.by]
    labelled = [pair for pair in pairs if pair[1] in pair[0].about]
    others = [pair for pair in pairs if pair[0].about and pair[1] not in pair[0].about]
    yield from (_item(*pair, "labels") for pair in rng.sample(labelled, SIZE))
    yield from (_item(*pair, "controls") for pair in rng.sample(others, CONTROLS))


if __name__ == "__main__":
    main({"about": (draw, INSTRUCTION)})
