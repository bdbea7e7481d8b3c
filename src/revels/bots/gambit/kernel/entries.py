"""The kernel's ways in. `revels.bots.gambit.loader` compiles each for its signature, or loads it."""

from typing import Any

from numba import boolean, float32, float64, from_dtype, int8, int64, types

from revels.bots.gambit.kernel import batch, games, layout, playout, rules, tree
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


@entry
def play_games(positions: Any, house: Any, simulations: Any, requests: Any, room: tuple[Any, ...]) -> None:
    """Plays each dealt position to its end, and counts at `requests[game, requester, target]`."""
    for game in range(len(positions)):
        games.play(positions, game, house, simulations, requests[game], room)


@entry
def count_deals(positions: Any, lacks: Any, pools: Any, splits: Any) -> None:
    """Hides the other hands from the player, as `play_games` does before each search."""
    games.hide(positions[0], lacks, pools, splits)


@entry
def deal_batch(positions: Any, histories: Any, deck: Any) -> None:
    for game in range(len(positions)):
        batch.restart(positions[game], histories[game], deck[0].cards)


@entry
def step_batch(
    positions: Any, histories: Any, house: Any, deck: Any, actions: Any, rewards: Any, done: Any
) -> int:
    """Gives -1; or, having changed nothing, the first game whose action is not legal."""
    for game in range(len(positions)):
        if not batch.is_legal(histories[game], actions[game]):
            return game
    for game in range(len(positions)):
        position = positions[game]
        batch.act(position, histories[game], house[0], actions[game])
        done[game] = over = position.phase == layout.OVER
        for seat in range(4):
            rewards[game, seat] = position.winners >> seat & over
        if over:
            batch.restart(position, histories[game], deck[0].cards)
    return -1


@entry
def observe_batch(
    positions: Any, histories: Any, limit: float, observations: Any, masks: Any, seats: Any
) -> None:
    for game in range(len(positions)):
        batch.observe(positions[game], histories[game], limit, observations[game])
        batch.mask(histories[game], masks[game])
        seats[game] = positions[game].turn


_positions, _rules, _pools, _splits, _edges, _histories = (
    from_dtype(dtype)[::1]
    for dtype in (layout.POSITION, layout.RULES, layout.POOL, layout.SPLIT, layout.EDGE, layout.HISTORY)
)
_ints = int64[::1]
_room = types.Tuple((_positions, _ints, _pools, _splits, _edges, _ints, _ints))  # type: ignore[no-untyped-call]
SIGNATURES: dict[Any, tuple[Any, ...]] = {
    search: (_positions, _rules, _pools, _splits, _ints, int64, int64, _edges, _ints, _ints),
    choices: (_positions, _rules),
    step: (_positions, _rules, int64, int64),
    sample: (_positions, _pools, _splits, _ints),
    random_games: (_positions, _rules, _pools, int64, _ints),
    play_games: (_positions, _rules, _ints, int64[:, :, ::1], _room),
    count_deals: (_positions, _ints, _pools, _splits),
    deal_batch: (_positions, _histories, _pools),
    step_batch: (_positions, _histories, _rules, _pools, _ints, float32[:, ::1], boolean[::1]),
    observe_batch: (_positions, _histories, float64, float32[:, ::1], int8[:, ::1], _ints),
}
