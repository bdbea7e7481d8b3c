"""Writes a seeded sample for a model to judge, with its key in another file, and scores the answers."""

import argparse
import json
import random
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple


class Item(NamedTuple):
    id: str
    text: str
    answer: str
    group: str = "all"


def choices_item(item_id: str, shown: str, choices: list[str], right: str) -> Item:
    rows = (f"  {letter}. {choice}" for letter, choice in zip("ABCD", choices, strict=True))
    return Item(item_id, "\n".join((shown, *rows)), "ABCD"[choices.index(right)])


def write(items: list[Item], instruction: str, sample: Path, key: Path) -> None:
    numbered = (f"{number}. {item.text}" for number, item in enumerate(items, 1))
    sample.write_text("\n\n".join((instruction, *numbered)) + "\n", "utf-8")
    key.write_text(json.dumps([[item.id, item.answer, item.group] for item in items]), "utf-8")


def score(key: Path, answers: Path) -> None:
    """Prints how often the judge agreed with the key. A sample that is not answered in full is refused."""
    expected = json.loads(key.read_text("utf-8"))
    given = {int(n): said for n, said in re.findall(r"(?m)^(\d+)\W+(\w+)", answers.read_text("utf-8"))}
    if missing := [number for number in range(1, len(expected) + 1) if number not in given]:
        raise SystemExit(f"{answers} has no answer to items {missing}.")
    groups: dict[str, list[tuple[str, bool]]] = {}
    for number, (item_id, answer, group) in enumerate(expected, 1):
        groups.setdefault(group, []).append((item_id, given[number].lower() == answer.lower()))
    for group, items in groups.items():
        count = sum(agreed for _, agreed in items)
        print(f"{group}: the judge agrees with the key on {count} of {len(items)} ({count / len(items):.1%})")
        rarer = 2 * count < len(items)
        listed = ", ".join(item_id for item_id, agreed in items if agreed == rarer)
        print("  Agreed on:" if rarer else "  Differed on:", listed)


Draw = Callable[[random.Random], Iterable[Item]]


def main(samples: dict[str, tuple[Draw, str]]) -> None:
    """`samples` has each kind of sample by name: how to draw it, and what the judge is told."""
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    drawing = commands.add_parser("draw")
    drawing.add_argument("kind", choices=samples)
    drawing.add_argument("seed", type=int)
    drawing.add_argument("sample", type=Path)
    drawing.add_argument("key", type=Path)
    scoring = commands.add_parser("score")
    scoring.add_argument("key", type=Path)
    scoring.add_argument("answers", type=Path)
    arguments = parser.parse_args()
    if arguments.command == "score":
        score(arguments.key, arguments.answers)
        return
    (draw, instruction), rng = samples[arguments.kind], random.Random(arguments.seed)
    items = list(draw(rng))
    rng.shuffle(items)
    write(items, instruction, arguments.sample, arguments.key)
