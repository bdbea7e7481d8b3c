"""A Monte Carlo search: imagine the hidden cards, try each move, and play the game out.

Try it with `revels arena examples.search:agent --against greedy --deals 20`.
"""

from random import Random

import revels
from revels.agents import canny

WORLDS = 4
"""Deals imagined for each move. More is stronger, and slower."""
RIVALS = 2
"""Moves that are tried beside the one that `canny` would make."""
TURNS_AHEAD = 8
"""Of Act III, after which a game is judged as it stands."""
FAILURE = 0.3


def agent(view, moves, rng):
    usual = canny(view, moves, rng)
    others = [move for move in moves if move != usual and worth_trying(move)]
    candidates = [usual, *rng.sample(others, min(RIVALS, len(others)))]
    if len(candidates) == 1:
        return usual
    # In imagined games nobody recites: requests fail by chance.
    view = {**view, "options": {**view["options"], "recitation": "off"}}
    totals = [0.0] * len(candidates)
    for _ in range(WORLDS):
        seed = rng.getrandbits(32)
        game = revels.from_view(view, seed)
        # Every move meets the same cards and the same luck, so that a few worlds can tell them apart.
        for n, move in enumerate(candidates):
            totals[n] += play_out(game, move, view["turns"] + TURNS_AHEAD, Random(seed))
    return candidates[totals.index(max(totals))]


def worth_trying(move):
    """Swapping two cards of one suit changes next to nothing."""
    return move["move"] != "trade" or move["give"][1] != move["take"][1]


def play_out(game, move, last_turn, rng):
    """What a move comes to for its player: 1 for a win, and a little for a near miss."""
    seat = move["seat"]
    while True:
        if move["move"] == "trade" and rng.random() < FAILURE:
            move = {"move": "pass"}
        game = game.apply(move)
        view = game.view(game.turn)
        if game.over or view["turns"] >= last_turn:
            break
        move = canny(view, game.legal_moves(game.turn), rng)
    trades_off = view["players"][game.seats.index(seat)]["distance"]
    return 1 if seat in view["safe"] else 0 if trades_off is None else 0.5 / (1 + trades_off)
