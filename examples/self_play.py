"""A small policy that learns by playing itself, with NumPy alone: REINFORCE with a learned baseline.

`python examples/self_play.py --preset balanced` writes policy.npy in the working folder. Then try it with
`revels arena examples.self_play:agent --against greedy --preset balanced`.
"""

import argparse
from functools import cache

import numpy as np

from revels.batch import Games, actions, observation

HIDDEN, ACTIONS, INPUTS = 64, 99, 177
LONGEST = 100
"""Steps after which a training game counts as lost by everyone."""
RATE, CURIOSITY = 0.004, 0.01

# Each character has a network of its own. Its last output is the baseline: the chance of winning from here.
NETWORK = np.dtype([("hidden", "f4", (INPUTS, HIDDEN)), ("out", "f4", (HIDDEN, ACTIONS + 1))])


def features(seen):
    """Fewer and plainer numbers than the observation's: a won card matters only by its suit."""
    n = len(seen)
    piles = (seen[:, 48:240].reshape(-1, 12) @ np.ones(12, "f4")).reshape(n, 16)
    own = piles.reshape(n, 4, 4)[np.arange(n), seen[:, 640:644].argmax(axis=1)]
    trick = seen[:, 240:432].reshape(n, 4, 48).sum(axis=1)
    parts = [
        seen[:, :48],
        trick,
        trick.sum(axis=1, keepdims=True) == np.arange(4),
        piles / 6,
        own.sum(axis=1, keepdims=True) > 4 * np.arange(6),
        (own[:, :, None] > np.array([0, 1, 2, 4])).reshape(n, 16),
        seen[:, 624:],
        seen[:, :48].sum(axis=1, keepdims=True) / 12,
        np.ones((n, 1)),
    ]
    return np.concatenate(parts, axis=1, dtype="f4")


def think(network, inputs, masks):
    hidden = np.maximum(inputs @ network["hidden"], 0)
    out = hidden @ network["out"]
    logits = out[:, :ACTIONS] + (masks - np.float32(1)) * 60
    chances = np.exp(logits - logits.max(axis=1, keepdims=True)) * masks
    return hidden, chances / chances.sum(axis=1, keepdims=True), out[:, ACTIONS]


def gradient(network, inputs, masks, chosen, won):
    """Toward choices that did better than the baseline, with a little pull toward trying everything."""
    hidden, chances, baseline = think(network, inputs, masks)
    advantage, surprise = (won - baseline)[:, None], -np.log(chances + 1e-9)
    toward = np.eye(ACTIONS, dtype="f4")[chosen] - chances
    variety = chances * (surprise - (chances * surprise).sum(axis=1, keepdims=True))
    out = np.hstack([advantage * toward + CURIOSITY * variety, advantage / 2]) / len(won)
    return {"hidden": inputs.T @ (out @ network["out"].T * (hidden > 0)), "out": hidden.T @ out}


def play(games, networks, rng):
    """One game in each slot. Gives each seat's real choices, and whether it went on to win."""
    seen, masks, seats = games.reset()
    playing, won, steps = np.ones(len(games), bool), np.zeros((len(games), 4), "f4"), [[], [], [], []]
    for _ in range(LONGEST):
        chosen, choosing = masks.argmax(axis=1), np.flatnonzero(playing & (masks.sum(axis=1) > 1))
        inputs = features(seen[choosing])
        for seat in np.unique(seats[choosing]):
            own = seats[choosing] == seat
            slots = choosing[own]
            running = think(networks[seat], inputs[own], masks[slots])[1].cumsum(axis=1)
            chosen[slots] = (running > rng.random((len(slots), 1)) * running[:, -1:]).argmax(axis=1)
            steps[seat].append((inputs[own], masks[slots], chosen[slots], slots))
        seen, masks, seats, rewards, done = games.step(chosen)
        won[playing] += rewards[playing]
        playing &= ~done
    for seat in range(4):
        *choices, slots = map(np.concatenate, zip(*steps[seat], strict=True))
        yield *choices, won[slots, seat]


def train(preset="printed", rounds=170, size=512, seed=0):
    rng, games = np.random.default_rng(seed), Games(size, seed, preset)
    networks, mean, square = (np.zeros(4, NETWORK) for _ in range(3))
    networks["hidden"] = rng.normal(0, 0.1, networks["hidden"].shape)
    for done in range(rounds):
        rate = RATE * min(1, (done + 1) / 10) * (1 - done / rounds)
        for seat, choices in enumerate(list(play(games, networks, rng))):
            for some in np.array_split(rng.permutation(len(choices[0])), 8):
                for name, slope in gradient(networks[seat], *(each[some] for each in choices)).items():
                    # Adam, with the warm-up above in place of its correction.
                    mean[name][seat] += 0.1 * (slope - mean[name][seat])
                    square[name][seat] += 0.01 * (slope**2 - square[name][seat])
                    networks[name][seat] += rate * mean[name][seat] / (np.sqrt(square[name][seat]) + 1e-6)
    return networks


@cache
def trained():
    return np.load("policy.npy")


def agent(view, moves, rng):
    seen, choices = observation(view), actions(moves)
    mask = np.isin(np.arange(ACTIONS), list(choices))
    chances = think(trained()[seen[640:644].argmax()], features(seen[None]), mask[None])[1]
    return choices[chances.argmax()]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--preset", default="printed", choices=["printed", "balanced"])
    parser.add_argument("--rounds", type=int, default=170)
    parser.add_argument("--size", type=int, default=512, help="games in a round")
    parser.add_argument("--seed", type=int, default=0)
    np.save("policy.npy", train(**vars(parser.parse_args())))
