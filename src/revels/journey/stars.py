"""A stage's three stars: for winning, for following its lines, and for a feat from its story."""

from revels.games.gambit import guessing
from revels.games.gambit.cards import FERDINAND, NAPLES, SUIT_NAMES, counted, printed
from revels.games.gambit.cast import GATHERERS, NAME, SUIT
from revels.games.gambit.passages import cue_named
from revels.games.gambit.state import State
from revels.journey.stages import Stage

STARS = 3
CLEARED = 1
"""The first star’s bit."""
_NAMED = {FERDINAND: "Ferdinand", NAPLES: "the King of Naples"}


def earned(stage: Stage, state: State) -> int:
    """Of a finished game, as a bit for each star, the lowest first. A loss earns none."""
    if stage.seat not in state.winners:
        return 0
    tried = [attempt.followed for attempt in guessing.attempts(state, stage.seat)]
    followed = bool(tried) and 4 * sum(tried) >= 3 * len(tried)
    return CLEARED | followed << 1 | _did_feat(stage, state) << 2


def listed(stars: int) -> list[bool]:
    return [bool(stars >> star & 1) for star in range(STARS)]


def _did_feat(stage: Stage, state: State) -> bool:
    feat, seat = stage.feat, stage.seat
    if feat.holds:
        return feat.holds in state.won[seat]
    if feat.gathers:
        return sum(card[1] == SUIT[seat] for card in state.won[seat]) >= feat.gathers
    if feat.robs:
        return any((one.by, one.target, one.result) == (seat, feat.robs, "made") for one in state.requests)
    if feat.by_heart:
        given = {one.line.text for one, followed in guessing.attempts(state, seat) if followed and one.line}
        return sum(cue_named(name).text in given for name in stage.by_heart) >= feat.by_heart
    return len(state.winners) > 1 if feat.shares else state.ferdinand


def terms(stage: Stage) -> list[str]:
    """What each star asks, in words."""
    return [
        _win_terms(stage),
        "Win, and give the next line rightly three times in four.",
        f"{stage.feat.text}: win {_feat_terms(stage)}.",
    ]


def _win_terms(stage: Stage) -> str:
    rules, suit = stage.rules, SUIT_NAMES[SUIT[stage.seat]]
    tricks = counted(rules.least_tricks, "trick") if rules.least_tricks > 1 else "one trick"
    if stage.seat not in GATHERERS:
        goal = f"take {tricks} or more, and end with no {suit}s among your won cards"
    else:
        goal = f"end with {rules.suit_target} or more {suit}s among your won cards, or nothing but {suit}s"
    alone = " It counts only as your own turn ends, after the tricks, and only one player wins."
    sudden = " The game ends with the last trick and its trade."
    return f"Win: {goal}.{alone if rules.sole_winner else ''}{'' if rules.act3_turns else sudden}"


def _feat_terms(stage: Stage) -> str:
    feat = stage.feat
    if feat.holds:
        return f"with {_NAMED.get(feat.holds, 'one card')}, {printed(feat.holds)}, among your won cards"
    if feat.gathers:
        return f"with {feat.gathers} or more {SUIT_NAMES[SUIT[stage.seat]]}s"
    if feat.robs:
        return f"after getting a card from {NAME[feat.robs]}"
    if feat.by_heart:
        return f"after following {counted(feat.by_heart, 'line')} by heart, counting those that you recite"
    if feat.shares:
        return "together with another player"
    return f"after Ferdinand, {printed(FERDINAND)}, has reached Miranda’s won cards"
