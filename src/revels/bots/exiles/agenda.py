"""What a bot's character has come on stage to say and do.

In each act one scene is the plot's: its bot argues for a side, and fights for it. The scenes before that
are the heroes' own, and each act gives those a different subject.
"""

from collections.abc import Iterator
from typing import NamedTuple

from revels.bots.exiles import quarrels
from revels.bots.exiles.memory import Memory, pools_of
from revels.bots.exiles.wording import Part, Wording
from revels.games.contract import Json
from revels.games.exiles import conflicts, oaths, scenes
from revels.games.exiles.moves import Tack
from revels.games.exiles.script import line_at
from revels.games.exiles.state import ACTS, hero_of

_SUBJECTS = ("loyalty", "legacy", "exile", "home", "token")
"""By act."""
_WAY_HOME_FROM = 4


class Topic(NamedTuple):
    """Something to say."""

    aims: tuple[str, ...]
    parts: tuple[Part, ...]
    tack: Tack | None = None


def hearer(memory: Memory, seat: str) -> str | None:
    """Whom a bot plays to: a person before a bot, and the one who has had least to do."""
    state = memory.state
    others = [other for other in state.stage if other != seat and not scenes.bar_speak(state, seat, other)]

    def claim(other: str) -> tuple[bool, ...]:
        hero, served = state.plays_hero(other), other in state.act.served
        return hero, other in memory.people, not served

    return max(others, key=claim, default=None)


def leads_the_plot(memory: Memory, seat: str) -> bool:
    """Whether the act's quarrel over the plot falls to this hero, now. It comes last, as a climax."""
    state = memory.state
    if memory.did_here("argues", seat):
        return True
    if memory.did_here("argues") or any(
        quarrels.cause_of(quarrel) for quarrel in memory.quarrels if quarrel.challenge.id > state.act.since
    ):
        return False
    to_come = [bot for bot in scenes.owing(state) if bot in memory.bots and not state.plays_hero(bot)]
    return not to_come and not memory.did_here("quarrel", seat)


def _recollection(memory: Memory, seat: str, to: str) -> Topic | None:
    """The latest thing that the hearer did to this hero, or lost, if that has not been spoken of."""
    state = memory.state
    since = line.id if (line := memory.did(f"recalls_{state.seats.index(to)}", seat)) else 0
    events = [(deed.line, deed.kind) for deed in memory.deeds if (deed.by, deed.to) == (to, seat)]
    events = [(line, kind) for line, kind in events if since < line < memory.scene[0].id]
    if not events:
        return None
    return Topic(("greets", f"recalls_{state.seats.index(to)}"), (f"remembers.{max(events)[1]}",))


def _condolence(memory: Memory, to: str) -> Topic | None:
    """For a price that a person's hero has paid."""
    losses = memory.state.heroes[to].losses if to in memory.people and memory.state.plays_hero(to) else ()
    if losses and not memory.did(aim := f"mourns_{losses[-1].price}"):
        return Topic((aim,), (f"mourns.{conflicts.COSTS[len(losses) - 1][0]}",))
    return None


def _hero_topics(memory: Memory, seat: str, to: str) -> Iterator[Topic]:
    state, (persona, temperament, side) = memory.state, memory.character(seat)
    own, subject = f"hero.{persona}", _SUBJECTS[state.act.number - 1]
    if condolence := _condolence(memory, to):
        yield condolence
    if memory.did_here("quarrel", seat):
        return
    if not memory.did_here("greets", seat):
        if not memory.did("introduces", seat) and persona:
            yield Topic(("greets", "introduces"), (f"{own}.introduces", "greets.stranger"), "ask")
        elif recollection := _recollection(memory, seat, to):
            yield recollection._replace(parts=(*recollection.parts, f"sides.{side}"))
        else:
            yield Topic(("greets",), (f"greets.{temperament}", f"sides.{side}+remarks.{temperament}"))
    if leads_the_plot(memory, seat):
        if not memory.did_here("argues", seat):
            plea = quarrels.plot_pools(memory, f"for_{side}.plea")
            yield Topic(("argues",), (plea, "presses"), "threaten" if temperament == "fiery" else "plead")
    elif not memory.did_here("confides", seat) and state.plays_hero(to):
        # What it has to say of its own Loyalty or Legacy would be untrue once that was lost.
        lost = subject in [cost for cost, _, _ in conflicts.COSTS[: state.heroes[seat].paid]]
        confession = (f"regrets.{subject}",) if lost else (f"{own}.{subject}", f"confides.{subject}")
        yield Topic(("confides",), (confession, (f"asks.{subject}", "asks.anything")), "confide")


def _royal_topics(memory: Memory, seat: str, royal: str) -> Iterator[Topic]:
    speeches = quarrels.plot_pools(memory, royal)
    if decided(memory):
        if quarrels.ruler(memory)[0] == royal and not memory.did("finale"):
            yield Topic(("finale",), (quarrels.plot_pools(memory, f"for_{royal}.finale"), f"thanks.{royal}"))
    elif not memory.did_here(f"{royal}_opens", seat):
        yield Topic((f"{royal}_opens",), (speeches, f"regards.{royal}"), "ask")
    elif not memory.did_here(f"{royal}_goes_on", seat):
        yield Topic((f"{royal}_goes_on",), (memory.rng.choice([speeches, (f"remarks.{royal}", *speeches)]),))


def decided(memory: Memory) -> bool:
    """Whether the last act's quarrel over the plot has been fought."""
    since = memory.state.act.since
    fought = any(quarrels.victor(quarrel) for quarrel in memory.quarrels if quarrel.challenge.id > since)
    return memory.state.act.number == ACTS and fought


def topic(memory: Memory, seat: str, to: str) -> Topic | None:
    """The next thing that the seat's character has to say in this scene."""
    if memory.state.plays_hero(seat):
        return next(_hero_topics(memory, seat, to), None)
    if royal := memory.royal(seat):
        return next(_royal_topics(memory, seat, royal), None)
    if not memory.did_here("gossips", seat):
        return Topic(("gossips",), (quarrels.plot_pools(memory, "islander.says"), "regards.islander"))
    return None


def _way_home(memory: Memory, seat: str) -> Json | None:
    """X23. It raises the bot's own Divine, so even a grudge only puts it off until the last act."""
    state = memory.state
    if state.act.number < _WAY_HOME_FROM or memory.did("rescues", seat, since=state.act.since):
        return None
    for to in sorted(state.stage, key=lambda each: each not in memory.people):
        begrudged = memory.regard(seat, to) < -2 and state.act.number < ACTS
        if begrudged or to in memory.situation.stand_ins or oaths.bar_redeem(state, seat, to):
            continue
        exile = state.heroes[to].exile
        if state.plays_hero(to) and exile:
            remedies = [pool.replace(".cause", ".remedy") for pool in pools_of(line_at(state, exile))]
            words = Wording(memory, seat, hero_of(to)).fresh((*remedies, "way_home"))
            move = {"seat": seat, "move": "redeem", "rescuer": seat, "hero": to, **words.fields("rescues")}
            return move if words.text else None
    return None


def _oath(memory: Memory, seat: str, to: str) -> Json | None:
    """X20: a promise never to cross the hearer. The plot will test it. A grave hero makes none."""
    state, (_, temperament, _) = memory.state, memory.character(seat)
    ripe = state.act.number in (2, 3) and temperament != "grave" and memory.regard(seat, to) >= -1
    if not ripe or memory.did("promises") or seat in memory.situation.stand_ins or to not in memory.people:
        return None
    words = Wording(memory, seat, state.stage[to].part).fresh("oath.promise")
    aims = "promises", f"promises_{state.seats.index(to)}"
    return {"seat": seat, "move": "swear", **words.fields(*aims)} if words.text else None


def broken_oath(memory: Memory, seat: str) -> int | None:
    """X22: the number of a bot's promise, if it has since challenged the one to whom it was made."""
    state = memory.state
    for quarrel in memory.quarrels:
        if quarrel.challenge.seat != seat or not quarrel.defender.seat:
            continue
        promise = memory.did(f"promises_{state.seats.index(quarrel.defender.seat)}", seat)
        for number, oath in enumerate(state.oaths, 1):
            if promise and oath.line == promise.id < quarrel.challenge.id and not oath.found:
                return number
    return None


def _demand(memory: Memory, seat: str, to: str) -> Json | None:
    """X21: the Duke and Amanda each try once for a person's oath."""
    state, royal = memory.state, memory.royal(seat)
    if not royal or state.act.number != {"duke": 2, "amanda": 3}[royal] or to not in memory.people:
        return None
    if memory.did(f"{royal}_demands") or oaths.bar_demand(state, seat, to):
        return None
    words = Wording(memory, seat, hero_of(to)).fresh(f"demands.{royal}")
    return {"seat": seat, "move": "demand", "target": to, **words.fields(f"{royal}_demands")}


def deed(memory: Memory, seat: str, to: str) -> Json | None:
    """What the seat's character means to do in this scene, besides talking."""
    state = memory.state
    if not state.plays_hero(seat):
        return _demand(memory, seat, to)
    if any(memory.did_here(aim, seat) for aim in ("quarrel", "promises")):
        return None
    if leads_the_plot(memory, seat):
        return quarrels.challenge(memory, seat, to, over_the_plot=True)
    owes = seat not in state.act.served
    if move := _way_home(memory, seat) or (None if owes else _oath(memory, seat, to)):
        return move
    restless = memory.regard(seat, to) < -1 or memory.character(seat).temperament == "fiery"
    peaceful = state.conflict_since < memory.scene[0].id and not memory.did_here("rescues")
    if owes or (restless and peaceful and state.act.number < ACTS):
        return quarrels.challenge(memory, seat, to, over_the_plot=False)
    return None
