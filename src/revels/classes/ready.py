"""The ready lessons. docs/lessons.md gives each one's fifty minutes."""

from typing import NamedTuple

from revels.classes.lesson import Choices


class ReadyLesson(NamedTuple):
    title: str
    summary: str
    choices: Choices


READY = {
    "first-lines": ReadyLesson(
        "First lines",
        "Miranda’s Gambit with lines from Act 1, picked from a list. Nobody needs to know the play.",
        Choices(
            game="gambit",
            preset="balanced",
            options={"recitation": "prompted"},
            aids={"last_act": 1},
            settings={"level": 1, "line_clock": 60},
            same_deal=True,
        ),
    ),
    "by-heart": ReadyLesson(
        "By heart",
        "A Gambit tournament on the lines that they have learnt, with the same deals at every table.",
        Choices(
            game="gambit",
            preset="balanced",
            options={"recitation": "by_heart"},
            settings={"hints": False, "line_clock": 120},
            same_deal=True,
        ),
    ),
    "own-play": ReadyLesson(
        "A play of their own",
        "Exiles, spoken round the table from a drawn plot, and then five questions on The Tempest.",
        Choices(game="exiles", options={"plot": "draw"}, settings={"meeting": "room"}),
    ),
}
