"""A bot hero's own business, which is no part of the plot: greetings, confidences, oaths and ways home."""

from typing import NamedTuple

from revels.bots.exiles.memory import Memory, pools_of
from revels.bots.exiles.stock import CONFIDENCES
from revels.bots.exiles.wording import Part, Wording
from revels.games.contract import Json
from revels.games.exiles import conflicts, oaths, reckoning, scenes
from revels.games.exiles.script import line_at
from revels.games.exiles.state import ACTS, Ref, hero_of

_SUBJECTS = ("loyalty", "legacy", "exile", "home", "token")
"""By act."""
_WAY_HOME_FROM = 4


class Topic(NamedTuple):
    """Something to say."""

    aims: tuple[str, ...] = ()
    parts: tuple[Part, ...] = ()
    want: Ref | None = None
    """A challenge that it quotes."""

    def then(self, aim: str, *parts: Part) -> "Topic":
        return self._replace(aims=(*self.aims, aim), parts=(*self.parts, *parts))


def say(memory: Memory, seat: str, to: str, topic: Topic, **fields: object) -> Json:
    slots = {"want": topic.want} if topic.want else {}
    words = Wording(memory, seat, memory.state.stage[to].part, **slots).surely(*topic.parts)
    return {"seat": seat, "move": "speak", "to": to, **words.fields(*topic.aims), **fields}


def hearer(memory: Memory, seat: str) -> str | None:
    """Whom a bot plays to: a hero, a person before a bot, and the one who has had least to do."""
    state = memory.state
    others = [other for other in state.stage if other != seat and not scenes.bar_speak(state, seat, other)]

    def claim(other: str) -> tuple[bool, bool, int]:
        replied = max((line.id for line in memory.lines if line.seat == other and line.reply), default=0)
        return other in memory.people, other not in state.act.served, -replied

    return max(filter(state.plays_hero, others), key=claim, default=None)


def _own_win(memory: Memory, to: str) -> Topic | None:
    """What the hearer has won in their own words, in an earlier scene."""
    state = memory.state
    for each in reckoning.struggles(state, to):
        earlier = each.line < memory.scene[0].id
        if each.won and not each.stake and earlier and not memory.did(aim := f"recalls_line_{each.line}"):
            return Topic((aim,), ("remembers.won",), Ref("want", number=each.line))
    return None


def _recollection(memory: Memory, seat: str, to: str) -> Topic | None:
    """The latest thing that the hearer did to this hero, unless it has beaten them since. Each comes once."""
    since = max((d.line for d in memory.deeds if (d.kind, d.by, d.to) == ("beaten", seat, to)), default=0)
    earlier = [d for d in memory.deeds if (d.by, d.to) == (to, seat) and since < d.line < memory.scene[0].id]
    if not earlier:
        return None
    kind = max(earlier, key=lambda deed: deed.line).kind
    aim = f"recalls_{kind}_{memory.state.seats.index(to)}"
    return None if memory.did(aim, seat) else Topic((aim,), (f"remembers.{kind}",))


def greeting(memory: Memory, seat: str, to: str, *, idly: bool = True) -> Topic:
    """How a hero's first speech in a scene begins. With `idly`, it greets even with nothing to recall."""
    if memory.did_here("greets", seat) or not memory.state.plays_hero(seat):
        return Topic()
    persona, temperament, _ = memory.character(seat)
    if persona and not memory.did("introduces", seat):
        return Topic(("greets", "introduces"), (f"hero.{persona}.introduces",))
    # It is too late for a greeting once they have stood through other business together.
    if any(line.kind == "speech" and line.id > memory.state.stage[seat].since for line in memory.scene):
        return Topic()
    idle = Topic(parts=(f"greets.{temperament}",) if idly else ())
    return (_own_win(memory, to) or _recollection(memory, seat, to) or idle).then("greets")


def small_talk(memory: Memory, seat: str, to: str) -> Json | None:
    """A greeting that leads to nothing more."""
    topic, side = greeting(memory, seat, to, idly=not memory.plotted), memory.character(seat).side
    if "introduces" in topic.aims:
        topic = topic.then("meets", "greets.stranger")
    elif topic.parts and not memory.plotted:
        topic = topic.then("sides", f"sides.{side}")
    return say(memory, seat, to, topic) if topic.parts else None


def confidence(memory: Memory, seat: str, to: str) -> Json | None:
    """Once an act, a hero tells something of their own, and asks the same of the hearer."""
    state, subject = memory.state, _SUBJECTS[memory.act - 1]
    if state.options.short or memory.did("confides", seat, since=state.act.since):
        return None
    if any((deed.kind, deed.by, deed.to) == ("rebuffed", to, seat) for deed in memory.deeds):
        return None

    def has_lost(hero: str) -> bool:
        return subject in [cost for cost, _, _ in conflicts.COSTS[: state.heroes[hero].paid]]

    own = f"hero.{memory.character(seat).persona}.{subject}"
    confession = (f"regrets.{subject}",) if has_lost(seat) else (own, f"confides.{subject}")
    topic = greeting(memory, seat, to, idly=False)
    if topic.parts or any(line.kind == "speech" for line in memory.scene):
        topic = topic.then("lull", "lulls")
    topic = topic.then("confides", confession)
    asking = "loss" if has_lost(to) else subject
    if to not in memory.people or memory.did(aim := f"asks_{asking}_{state.seats.index(to)}"):
        return say(memory, seat, to, topic)
    replies = [{"id": name, "text": each.text} for name, each in CONFIDENCES.items() if f".{asking}." in name]
    topic = topic.then(aim, f"asks.{asking}.says")
    return say(memory, seat, to, topic, passage=f"asks.{asking}", replies=replies)


def afterword(memory: Memory, *, brief: bool) -> Json | None:
    """One remark on a conflict just fought. With `brief`, only for a price or a broken oath."""
    state, fought = memory.state, memory.fought_here
    if not fought or memory.did("afterword", since=fought.line):
        return None
    for seat in sorted(memory.heroes, key=lambda each: each not in (fought.challenger, fought.defender)):
        to = fought.defender if seat == fought.challenger else fought.challenger
        part: Part
        if fought.paid and fought.winner and fought.winner in memory.people:
            to, part = fought.winner, f"mourns.{fought.paid}"
        elif any(line.kind == "forsworn" and line.seat == seat for line in memory.scene):
            part = "after.forsworn"
        elif (
            brief
            or seat not in (fought.challenger, fought.defender)
            or (fought.paid and seat == fought.winner)
        ):
            continue
        else:
            mood = "won" if seat == fought.winner else "lost"
            part = f"after.{mood}.{memory.voice(seat)}+after.{mood}.anyone"
        if to in state.stage:
            return say(memory, seat, to, Topic(("afterword",), (part,)))
    return None


def way_home(memory: Memory, seat: str) -> Json | None:
    """X23. It raises the bot's own Divine, so even a grudge only puts it off until the last act."""
    state = memory.state
    if memory.act < _WAY_HOME_FROM or memory.did_here("rescues"):
        return None
    for to in sorted(filter(state.plays_hero, state.stage), key=lambda each: each not in memory.people):
        begrudged, aim = (
            memory.regard(seat, to) < -2 and memory.act < ACTS,
            f"rescues_{state.seats.index(to)}",
        )
        if (
            begrudged
            or to in memory.situation.stand_ins
            or memory.did(aim)
            or oaths.bar_redeem(state, seat, to)
        ):
            continue
        causes = pools_of(line_at(state, state.heroes[to].exile or 0))
        remedies = [pool.replace(".cause", ".remedy") for pool in causes]
        words = Wording(memory, seat, hero_of(to)).fresh((*remedies, "way_home"))
        move = {"seat": seat, "move": "redeem", "rescuer": seat, "hero": to, **words.fields("rescues", aim)}
        return move if words.text else None
    return None


def good_news(memory: Memory, seat: str, to: str) -> Json | None:
    """To a hero for whom this one has just found a way home."""
    hero = memory.state.heroes[to]
    if hero.redeemed_by != seat or not memory.did_here("rescues", seat) or memory.did_here("homeward"):
        return None
    return say(memory, seat, to, Topic(("homeward",), ("homeward",)))


def promise(memory: Memory, seat: str, to: str) -> Json | None:
    """X20: never to cross a hearer who has trusted it. The plot will test that. A grave hero makes none."""
    state, (_, temperament, _) = memory.state, memory.character(seat)
    ripe = memory.act in (2, 3) and temperament != "grave" and memory.regard(seat, to) > 1
    if not ripe or memory.did("promises") or seat in memory.situation.stand_ins or to not in memory.people:
        return None
    words = Wording(memory, seat, state.stage[to].part).fresh("oath.promise")
    aims = "promises", f"promises_{state.seats.index(to)}"
    return {"seat": seat, "move": "swear", **words.fields(*aims)} if words.text else None


def broken_oath(memory: Memory, seat: str) -> int | None:
    """X22: the number of a bot's promise, if it has since challenged the one to whom it was made."""
    state, fought = memory.state, memory.fought_here
    if not fought or fought.challenger != seat:
        return None
    sworn = memory.did(f"promises_{state.seats.index(fought.defender)}", seat)
    broken = (n for n, oath in enumerate(state.oaths, 1) if sworn and oath.line == sworn.id < fought.line)
    return next((number for number in broken if not state.oaths[number - 1].found), None)


def demand(memory: Memory, seat: str, to: str) -> Json | None:
    """X21: where no plot gives them business, the Duke and Amanda each try once for a person's oath."""
    royal = memory.royal(seat)
    if (
        memory.plotted
        or not royal
        or memory.act != {"duke": 2, "amanda": 3}[royal]
        or to not in memory.people
    ):
        return None
    if memory.did(f"{royal}_demands") or oaths.bar_demand(memory.state, seat, to):
        return None
    words = Wording(memory, seat, hero_of(to)).fresh(f"demands.{royal}")
    return {"seat": seat, "move": "demand", "target": to, **words.fields(f"{royal}_demands")}
