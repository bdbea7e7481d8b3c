"""X10 to X17: naming a conflict, answering one, weighing a tie's price, and telling a loss."""

from revels.bots.exiles.memory import Memory
from revels.bots.exiles.stock import NO_PLOT
from revels.bots.exiles.wording import Given, Part, Wording
from revels.games.contract import Json
from revels.games.exiles import conflicts, ending, facts
from revels.games.exiles.legal import attack_gifts
from revels.games.exiles.options import Gift
from revels.games.exiles.plots.model import Stake
from revels.games.exiles.state import ACTS, Conflict, Ref, State, hero_of

_FOR_CHALLENGER = ("defender", "challenger_pays", "tie", "challenger")
"""The worst first."""
_AGAINST_A_BOT = {"defender": 1.0, "challenger_pays": 0.1, "tie": 1.0, "challenger": 2.0}
_AGAINST_A_PERSON = {"defender": 1.0, "challenger_pays": 0.1, "tie": 1.5, "challenger": 0.03}
"""A bot likes a close fight, since a tie is where the game bites, and one that leaves the person a choice."""
_READY_TO_PAY = {"fiery": 0.6, "grave": 0.3, "gentle": 0.2, "sly": 0.1}


def prospect(state: State, seat: str, target: str, gift: Gift) -> conflicts.Result:
    """Against the best answer."""
    results = (conflicts.weigh(state, seat, target, gift, answer)[0] for answer in conflicts.answers_to(gift))
    return min(results, key=_FOR_CHALLENGER.index)


def _may_pay(memory: Memory, seat: str) -> bool:
    """X17: the third price loses the game. And a person's hero is not a stand-in's to spend."""
    return memory.state.heroes[seat].paid < 2 and seat not in memory.situation.stand_ins


def _gift(memory: Memory, seat: str, target: str, *, softly: bool) -> Gift:
    appetite = _AGAINST_A_PERSON if target in memory.people else _AGAINST_A_BOT

    def appeal(gift: Gift) -> float:
        result = prospect(memory.state, seat, target, gift)
        if result in ("tie", "challenger_pays") and not _may_pay(memory, seat):
            return 1e-9
        keenness = 1e-4 if softly and result != "defender" else 1.0
        # A grudge makes it fight to win, but the last act is the person's to decide.
        if result == "challenger" and target in memory.people:
            keenness *= 0.01 if memory.act == ACTS else 10 if memory.regard(seat, target) < -1 else 1
        keenness *= 0.2 if memory.did(f"fights_with_{gift}", seat) else 1
        return appetite[result] * keenness * (memory.state.score(hero_of(seat), gift) + 0.1)

    gifts = attack_gifts(memory.state)
    return memory.rng.choices(gifts, [appeal(gift) for gift in gifts])[0]


def challenge(memory: Memory, seat: str, target: str, stake: Stake, *, softly: bool = False) -> Json:
    """`softly` is for a bargain, which a bot resists with a gift that can be beaten."""
    gift = _gift(memory, seat, target, softly=softly)
    words = Wording(memory, seat, memory.state.stage[target].part).surely(f"attack.{gift}")
    wanted = {"stake": stake.id} if memory.plotted else {"want": stake.text, "passage": memory.name_of(stake)}
    return {
        "seat": seat,
        "move": "dispute",
        "target": target,
        "gift": gift,
        **wanted,
        **words.fields("fights", f"fights_with_{gift}"),
    }


def _cause(memory: Memory, conflict: Conflict) -> Stake | None:
    """What a defending bot's side wants of the fact that is at stake. An islander has no side."""
    seat, state = conflict.defender, memory.state
    side = memory.character(seat).side if state.plays_hero(seat) else memory.royal(seat)
    stakes = (conflict.stake, *facts.counter_stakes(state, conflict))
    return next((each for each in stakes if each and side and each.side == side), None)


def _sympathises(memory: Memory, conflict: Conflict) -> bool:
    """Whether the defender is a bot that wants the challenger's stake too, and so hardly resists."""
    cause = conflict.asked == conflict.defender and _cause(memory, conflict)
    return bool(cause) and cause is conflict.stake


def _defend(memory: Memory, conflict: Conflict) -> Json:
    state, seat = memory.state, conflict.defender

    def harm(answer: Gift) -> int:
        result, _, _ = conflicts.weigh(state, conflict.challenger, seat, conflict.gift, answer)
        return ("defender", "tie", "challenger_pays", "challenger").index(result)

    gift = (max if _sympathises(memory, conflict) else min)(conflicts.answers_to(conflict.gift), key=harm)
    pool = "guards" if gift == "blade" and memory.royal(seat) else gift
    words = Wording(memory, seat, hero_of(conflict.challenger)).fresh(f"defence.{pool}")
    cause = _cause(memory, conflict)
    return {"seat": seat, "move": "defend", "gift": gift, "stake": cause and cause.id, **words.fields()}


def _would_pay(memory: Memory, conflict: Conflict) -> bool:
    """X25: not if that throws away its only claim to win. Otherwise temperament and grudges decide."""
    state, seat = memory.state, conflict.asked
    rival = conflict.defender if seat == conflict.challenger else conflict.challenger
    # A challenger is asked first, and paying at once would take the choice from a person.
    deferring = seat == conflict.challenger and rival in memory.people
    if deferring or _sympathises(memory, conflict) or not _may_pay(memory, seat):
        return False
    hero = state.heroes[seat]
    poorer = state.with_hero(seat, hero._replace(divine=max(0, hero.divine - 1)))
    if ending.claims(state, seat) and not ending.claims(poorer, seat):
        return False
    readiness = _READY_TO_PAY[memory.character(seat).temperament] - 0.1 * memory.regard(seat, rival)
    # The last quarrel decides who rules, and so who stands in the ducal line.
    return memory.rng.random() < readiness + 0.2 * (memory.act == ACTS)


def gained(memory: Memory, conflict: Conflict) -> Stake | None:
    """The winner's stake, in the table's plot or the bots' own."""
    if not (plain := memory.plain_stake(conflict)) or conflict.winner == conflict.challenger:
        return plain or conflict.gained
    return next(
        each for each in NO_PLOT.stakes if each.fact == plain.fact and each.side not in (None, plain.side)
    )


def _narrate(memory: Memory, conflict: Conflict) -> Json:
    assert conflict.winner and conflict.answer
    state, seat = memory.state, conflict.asked
    parts = {"winner": state.stage[conflict.winner].part, "loser": state.stage[seat].part}
    wording = Wording(memory, seat, None, want=Ref("want", number=conflict.line), **parts)
    granted, stake = conflict.winner == conflict.challenger, gained(memory, conflict)
    result: Part = Given(stake.won) if stake else "outcome.granted" if granted else "outcome.denied"
    words = wording.surely(f"outcome.{conflict.gift if granted else conflict.answer}", result)
    return {"seat": seat, "move": "narrate", **words.fields(), "passage": stake and f"{stake.id}.won"}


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
    words = Wording(memory, seat, me=hero_of(seat)).surely((f"hero.{persona}.loses_{cost}", f"loss.{cost}"))
    return {"seat": seat, "move": "loss", "cost": cost, **words.fields()}
