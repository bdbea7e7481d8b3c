"""Every game, by name. Adding a game changes no other file of the server."""

from typing_extensions import TypedDict

from revels.games import exiles, gambit
from revels.games.contract import Game, Json, ScriptedGame
from revels.games.errors import Malformed

GAMES: dict[str, Game] = {}
BOT_PATHS: dict[str, str] = {}
"""Where each game's `revels.bots.Bot` is, as "module:name". Bots import games, so games only name them."""


def register(game: Game, *, bot: str | None = None) -> None:
    if game.stand_ins and bot is None:
        raise ValueError(f"{game.title} has stand-ins, so it needs a bot.")
    GAMES[game.name] = game
    if bot:
        BOT_PATHS[game.name] = bot


register(gambit.GAME, bot="revels.bots.gambit.player:BOT")
register(exiles.GAME, bot="revels.bots.exiles.player:BOT")


def game_named(name: object) -> Game:
    if isinstance(name, str) and name in GAMES:
        return GAMES[name]
    raise Malformed(f"“{str(name)[:40]}” is not a game: choose {' or '.join(GAMES)}.")


class GameFacts(TypedDict):
    """What a client needs to know of a game before it has the game's own screens."""

    name: str
    title: str
    tagline: str
    rule_letter: str
    characters: list[str]
    """The fixed seats, clockwise. Without any, each player brings a seat."""
    fewest: int
    most: int
    secret: bool
    """Whether a seat's view is hidden from the others."""
    bots: bool
    """Whether bots can play it."""
    stand_ins: bool
    """Whether a bot plays every empty seat, and that of anyone who is away."""
    script: bool
    """Whether its players write a script, from which words can be struck."""
    acts: int
    presets: dict[str, Json]


def facts_of(game: Game) -> GameFacts:
    return {
        "name": game.name,
        "title": game.title,
        "tagline": game.tagline,
        "rule_letter": game.rule_letter,
        "characters": list(game.characters),
        "fewest": game.seat_range[0],
        "most": game.seat_range[1],
        "secret": game.secret,
        "bots": game.name in BOT_PATHS,
        "stand_ins": game.stand_ins,
        "script": isinstance(game, ScriptedGame),
        "acts": game.acts,
        "presets": {name: options.as_json() for name, options in game.presets.items()},
    }
