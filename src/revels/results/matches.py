"""A match: a game in each character. Games 1 to 4 of a series are its first match, 5 to 8 its second."""

from collections.abc import Mapping, Sequence

from typing_extensions import TypedDict

from revels.bots.protocol import Scorecard
from revels.tables.model.summary import Summary
from revels.tables.model.table import Table


class Standing(TypedDict):
    """One chair at the table, which plays the next character in each game."""

    chair: int
    """From 1, by its character in the series' first game. It never changes."""
    seat: str
    """Its character in the game that was asked about."""
    names: list[str]
    """Whoever has played in it; none for a bot."""
    scores: list[int | None]
    """For each finished game; null for one that has no scores."""
    total: int
    wins: int
    place: int
    """By total, and then by wins. Chairs that are level share one."""


class MatchStandings(TypedDict):
    length: int
    played: int
    """Games finished, as far as the one that was asked about."""
    standings: list[Standing]


def games_of_match(table: Table, series: Sequence[Summary]) -> list[Summary]:
    """The finished ones, as far as this table's."""
    earlier = table.earlier_games
    first = earlier - earlier % len(table.game.characters) + 1
    return [game for game in series if first <= game["number"] <= earlier + 1 and game["over"]]


def match(table: Table, games: Sequence[Summary], cards: Mapping[str, Scorecard]) -> MatchStandings:
    cast, standings = table.game.characters, list[Standing]()
    for chair, seat in enumerate(cast):
        parts = [
            (game, cast[(chair - (table.earlier_games + 1 - game["number"])) % len(cast)]) for game in games
        ]
        scores = [cards[game["id"]]["scores"][part] if game["id"] in cards else None for game, part in parts]
        seats = (each for game, part in parts for each in game["seats"] if each["id"] == part)
        standings.append(
            {
                "chair": (chair - table.earlier_games) % len(cast) + 1,
                "seat": seat,
                "names": list(dict.fromkeys(name for each in seats for name in each["played_by"])),
                "scores": scores,
                "total": sum(score or 0 for score in scores),
                "wins": sum(part in game["winners"] for game, part in parts),
                "place": 0,
            }
        )
    for own in standings:
        own["place"] = 1 + sum(
            (each["total"], each["wins"]) > (own["total"], own["wins"]) for each in standings
        )
    return {
        "length": len(cast),
        "played": len(games),
        "standings": sorted(standings, key=lambda s: s["place"]),
    }
