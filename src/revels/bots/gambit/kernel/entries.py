"""The kernel's ways in. `revels.bots.compiling` compiles each for its signature, or loads it."""

from typing import Any

from numba import from_dtype, int64

from revels.bots.gambit.kernel import layout, playout, rules, tree
from revels.bots.gambit.kernel.bits import entry


@entry
def search(
    positions: Any,
    house: Any,
    pools: Any,
    splits: Any,
    doubts: Any,
    roots: int,
    budget: int,
    edges: Any,
    path: Any,
    wins: Any,
) -> int:
    return tree.grow(positions, house[0], pools, splits, doubts, roots, budget, edges, path, wins)


@entry
def choices(positions: Any, house: Any) -> int:
    """The choices worth searching, as bits."""
    if positions[0].phase == layout.PLAYING:
        return tree.distinct_cards(positions[0])
    return tree.distinct_requests(positions[0], house[0])


@entry
def step(positions: Any, house: Any, target: int, cards: int) -> tuple[int, int, int]:
    """Makes a move. Gives the cards that may then be played, and those that may be asked of each target."""
    position = positions[0]
    rules.advance(position, house[0], target, cards)
    near, far = rules.takeable(position, position.turn + 1), rules.takeable(position, position.turn + 2)
    return rules.playable(position), near, far


@entry
def sample(positions: Any, pools: Any, splits: Any, doubts: Any) -> None:
    """Deals the unseen cards as one simulation would."""
    tree.deal_unseen(positions[0], pools, splits)
    if len(doubts):
        tree.heed_doubts(positions[0], pools, doubts)


@entry
def random_games(positions: Any, house: Any, deck: Any, games: int, endings: Any) -> None:
    """Deals and plays whole games at random, and counts them by their sets of winners."""
    position = positions[1]
    for _ in range(games):
        positions[1] = positions[0]
        playout.deal(position, deck[0].cards)
        playout.play_at_random(position, house[0])
        positions[0].dice = position.dice
        endings[position.winners] += 1


_positions, _rules, _pools, _splits, _edges = (
    from_dtype(dtype)[::1]
    for dtype in (layout.POSITION, layout.RULES, layout.POOL, layout.SPLIT, layout.EDGE)
)
SIGNATURES: dict[Any, tuple[Any, ...]] = {
    search: (_positions, _rules, _pools, _splits, int64[::1], int64, int64, _edges, int64[::1], int64[::1]),
    choices: (_positions, _rules),
    step: (_positions, _rules, int64, int64),
    sample: (_positions, _pools, _splits, int64[::1]),
    random_games: (_positions, _rules, _pools, int64, int64[::1]),
}
