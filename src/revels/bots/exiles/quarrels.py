"""X10 to X17: picking a fight, answering one, weighing a tie's price, and telling a loss."""

from revels.bots.exiles.memory import Memory, Quarrel, other_side
from revels.bots.exiles.stock import NO_PLOT, Side
from revels.bots.exiles.wording import Wording
from revels.games.contract import Json
from revels.games.exiles import conflicts, ending
from revels.games.exiles.legal import attack_gifts
from revels.games.exiles.options import Gift
from revels.games.exiles.script import line_at, playing
from revels.games.exiles.state import ACTS, Conflict, State, hero_of

_FOR_CHALLENGER = ("defender", "challenger_pays", "tie", "challenger")
"""The worst first."""
_APPETITE = {"defender": 2, "challenger_pays": 1, "tie": 5, "challenger": 2}
"""A bot likes a close fight, since a tie is where the game bites."""
_READY_TO_PAY = {"fiery": 0.6, "grave": 0.3, "gentle": 0.2, "sly": 0.1}
_LEADING_GIFTS = ("blade", "policy")


def _prospect(state: State, seat: str, target: str, gift: Gift) -> conflicts.Result:
    """Against the best answer."""
    results = (conflicts.weigh(state, seat, target, gift, answer)[0] for answer in conflicts.answers_to(gift))
    return min(results, key=_FOR_CHALLENGER.index)


def _may_pay(memory: Memory, seat: str) -> bool:
    """X17: the third price loses the game. And a person's hero is not a stand-in's to spend."""
    return memory.state.heroes[seat].paid < 2 and seat not in memory.situation.stand_ins


def _gift(memory: Memory, seat: str, target: str, *, to_win: bool, weighty: bool) -> Gift:
    def appeal(gift: Gift) -> float:
        prospect = _prospect(memory.state, seat, target, gift)
        if prospect in ("tie", "challenger_pays") and not _may_pay(memory, seat):
            return 1e-9
        keenness: float = 4 if to_win and prospect == "challenger" else 1
        # A challenger may be made to pay for a tie, which a petty quarrel is not worth.
        keenness *= 1 if weighty or prospect != "tie" else 0.1
        keenness *= memory.state.score(hero_of(seat), gift) ** 2 + 0.1
        return _APPETITE[prospect] * keenness * (2 if gift in _LEADING_GIFTS else 1)

    gifts = attack_gifts(memory.state)
    return memory.rng.choices(gifts, [appeal(gift) for gift in gifts])[0]


def plot_pools(memory: Memory, name: str) -> tuple[str, str]:
    """This act's in the plot, and then those that suit any plot."""
    return f"{memory.plot}.{name}", f"plot.{NO_PLOT}.{memory.state.act.number}.{name}"


def challenge(memory: Memory, seat: str, target: str, *, over_the_plot: bool) -> Json:
    state = memory.state
    gift = _gift(memory, seat, target, to_win=memory.regard(seat, target) < 0, weighty=over_the_plot)
    wording = Wording(memory, seat, state.stage[target].part)
    side = memory.character(seat).side
    want = wording.fresh(plot_pools(memory, f"for_{side}.want")) if over_the_plot else None
    aims = ["quarrel", f"for_{side}"] if want and want.text else ["quarrel"]
    want = want if want and want.text else wording.surely("want")
    words = wording.surely(f"attack.{gift}")
    fields = words._replace(stock=f"{words.stock} {want.stock}").fields(*aims)
    return {"seat": seat, "move": "dispute", "target": target, "gift": gift, "want": want.text, **fields}


def cause_of(quarrel: Quarrel) -> Side | None:
    """The side that the challenger fought for, if the quarrel was over the plot."""
    aims = quarrel.challenge.stock[0].split() if quarrel.challenge.stock else ()
    return "duke" if "!for_duke" in aims else "amanda" if "!for_amanda" in aims else None


def victor(quarrel: Quarrel) -> Side | None:
    if (side := cause_of(quarrel)) is None or quarrel.loser is None:
        return None
    return other_side(side) if quarrel.loser == quarrel.challenge.seat else side


def _defend(memory: Memory, conflict: Conflict) -> Json:
    state, seat = memory.state, conflict.defender

    def harm(answer: Gift) -> int:
        result, _, _ = conflicts.weigh(state, conflict.challenger, seat, conflict.gift, answer)
        return ("defender", "tie", "challenger_pays", "challenger").index(result)

    gift = min(conflicts.answers_to(conflict.gift), key=harm)
    move: Json = {"seat": seat, "move": "defend", "gift": gift}
    # It may have to tell the outcome next.
    if memory.in_a_row(seat):
        return move
    pool = "guards" if gift == "blade" and memory.royal(seat) else gift
    return move | Wording(memory, seat, hero_of(conflict.challenger)).fresh(f"defence.{pool}").fields()


def _would_pay(memory: Memory, conflict: Conflict) -> bool:
    """X25: not if that throws away its only claim to win. Otherwise temperament and grudges decide."""
    state, seat = memory.state, conflict.asked
    if not _may_pay(memory, seat):
        return False
    hero = state.heroes[seat]
    poorer = state.with_hero(seat, hero._replace(divine=max(0, hero.divine - 1)))
    if ending.claims(state, seat) and not ending.claims(poorer, seat):
        return False
    rival = conflict.defender if seat == conflict.challenger else conflict.challenger
    readiness = _READY_TO_PAY[memory.character(seat).temperament] - 0.1 * memory.regard(seat, rival)
    # The last quarrel decides who rules, and so who stands in the ducal line.
    readiness += 0.2 * (state.act.number == ACTS)
    # A challenger is asked first. Paying at once takes the choice from the defender, so seldom from a person.
    return memory.rng.random() < readiness * (
        0.3 if seat == conflict.challenger and rival in memory.people else 1
    )


def _narrate(memory: Memory, conflict: Conflict) -> Json:
    assert conflict.winner and conflict.answer
    state, seat = memory.state, conflict.asked
    names = {"winner": playing(state, conflict.winner), "loser": playing(state, seat)}
    wording = Wording(memory, seat, None, **names).quoting(want=line_at(state, conflict.line).want)
    granted = conflict.winner == conflict.challenger
    result = ["outcome.granted" if granted else "outcome.denied"]
    if side := victor(memory.quarrels[-1]._replace(loser=seat)):
        result[:0] = plot_pools(memory, f"for_{side}.won")
    gift = conflict.gift if granted else conflict.answer
    words = wording.surely(f"outcome.{gift}", result)
    return {"seat": seat, "move": "narrate", **words.fields()}


def answer(memory: Memory, conflict: Conflict) -> Json:
    """The move of the bot that the conflict is waiting for."""
    if conflict.step == "defend":
        return _defend(memory, conflict)
    if conflict.step == "tie":
        return {"seat": conflict.asked, "move": "ascend" if _would_pay(memory, conflict) else "decline"}
    return _narrate(memory, conflict)


def loss(memory: Memory, seat: str) -> Json | None:
    """X16: how a price that the bot has paid was lost."""
    if seat in memory.situation.stand_ins or not (untold := conflicts.untold(memory.state, seat)):
        return None
    cost, persona = untold[0], memory.character(seat).persona
    words = Wording(memory, seat).surely((f"hero.{persona}.loses_{cost}", f"loss.{cost}"))
    return {"seat": seat, "move": "loss", "cost": cost, **words.fields()}


def ruler(memory: Memory) -> tuple[Side | None, str | None]:
    """The side that won the last quarrel over the plot, and the hero who won it for them."""
    decisive = next((quarrel for quarrel in reversed(memory.quarrels) if victor(quarrel)), None)
    return (victor(decisive), decisive.winner.seat or None) if decisive else (None, None)
