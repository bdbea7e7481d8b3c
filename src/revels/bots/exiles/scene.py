"""Which bot does what next while a scene is open, and how long it first leaves to the people."""

from collections.abc import Iterator

from revels.bots.exiles import agenda, quarrels, speaking
from revels.bots.exiles.agenda import Topic
from revels.bots.exiles.memory import Memory, other_side
from revels.bots.exiles.stock import SIDES, Side
from revels.bots.exiles.wording import Wording
from revels.bots.protocol import Intent
from revels.games.contract import Json
from revels.games.exiles import scenes
from revels.games.exiles.script import name_of
from revels.games.exiles.state import ACTS, Ref, hero_of

MOST_IN_A_ROW = 2
BREATH, PAUSE, PATIENCE = 1, 8, 40
"""Waits, in multiples of the table's pace."""
_CHARACTERS_READ = 45
"""In one such wait."""


def soon(memory: Memory, move: Json) -> Intent:
    """Once there has been time to read what the last bot said."""
    last = memory.lines[-1]
    return Intent(move, BREATH + (len(last.text or "") / _CHARACTERS_READ if last.stock else 0))


def unless_a_person_does(memory: Memory, move: Json) -> Intent:
    return Intent(move, soon(memory, move).pause + PAUSE, yields=True)


def _after_waiting(move: Json, pause: float = PATIENCE) -> Intent:
    return Intent(move, pause, yields=True, impatient=True)


def _may_say(memory: Memory, seat: str) -> bool:
    return memory.in_a_row(seat) < MOST_IN_A_ROW


def _owed(memory: Memory) -> Iterator[Intent]:
    """What a bot has been asked for, or must own up to."""
    state = memory.state
    if (spoken_to := speaking.unanswered(memory)) and _may_say(memory, spoken_to[0]):
        yield soon(memory, speaking.answer(memory, *spoken_to))
    if state.conflict:
        if state.conflict.asked in memory.bots:
            yield soon(memory, quarrels.answer(memory, state.conflict))
        return
    for seat in memory.bots:
        if seat in state.demands:
            cautious = memory.voice(seat) in ("grave", "fiery") or seat in memory.situation.stand_ins
            kind = "refuse" if cautious else "swear"
            words = Wording(memory, seat, state.demands[seat].part).surely(f"oath.{kind}")
            yield soon(memory, {"seat": seat, "move": kind, **words.fields()})
        if _may_say(memory, seat) and (move := quarrels.loss(memory, seat)):
            yield soon(memory, move)
        if number := agenda.broken_oath(memory, seat):
            yield soon(memory, {"seat": seat, "move": "forsworn", "oath": number, "how": "broken"})


def _second_hero(memory: Memory) -> Intent | None:
    """X6. If a bot has opened the scene, the place is kept for a person."""
    state = memory.state
    assert state.scene
    wings = [seat for seat in state.present_heroes() if seat not in state.scene.entered]
    opener = memory.scene[0].seat
    if opener in memory.bots and opener in state.stage and len(memory.scene) == 1:
        persona = memory.character(opener).persona
        words = Wording(memory, opener).fresh(f"hero.{persona}.muses+muses")
        # Not every scene begins with a soliloquy.
        if words.text and state.scene.opening % 2 and memory.did("introduces", opener):
            return soon(memory, {"seat": opener, "move": "aside", **words.fields()})
    bots = sorted((seat for seat in wings if seat in memory.bots), key=lambda seat: seat in state.act.served)
    if not bots:
        return None
    move = {"seat": bots[0], "move": "enter"}
    if not any(seat in memory.people for seat in wings):
        return soon(memory, move)
    return _after_waiting(move) if opener in memory.bots else unless_a_person_does(memory, move)


def _royal_wanted(memory: Memory) -> Side | None:
    """Whoever has won the crown, or else one who has not been seen in this act."""
    state = memory.state
    on_stage = {memory.royal(seat) for seat in state.stage}
    if agenda.decided(memory):
        ruler = quarrels.ruler(memory)[0]
        if ruler not in on_stage and not memory.did("finale"):
            return ruler
    leads = _bot_heroes(memory)
    first = memory.character(leads[0]).side if leads else SIDES[state.act.number % 2]
    last_act = {side: state.cast[SIDES.index(side)].last_act for side in (first, other_side(first))}
    unseen = [side for side, act in last_act.items() if not act]
    # X9: the play cannot end without them.
    if state.act.number == ACTS and unseen:
        return unseen[0]
    if any(on_stage) or agenda.decided(memory) or _npc_has_come(memory):
        return None
    return next(iter(unseen or [side for side, act in last_act.items() if act < state.act.number]), None)


def _npc_has_come(memory: Memory) -> bool:
    entrances = (line.note[1] for line in memory.scene if line.kind == "entrance")
    return any(isinstance(part, Ref) and part.what == "npc" for part in entrances)


def _entrance(memory: Memory) -> Json | None:
    state = memory.state
    assert state.scene
    wings = [seat for seat in memory.bots if seat not in state.stage]
    winding_up = memory.did_here("parts") and state.act.number < ACTS
    if winding_up or not any(map(state.plays_hero, state.stage)):
        return None
    owing = [seat for seat in scenes.owing(state) if seat in wings and seat not in state.scene.entered]
    # Many bots share scenes, or an act would need one for each bot.
    if len(owing) > 1 and len(_bot_heroes(memory)) < 2:
        return {"seat": owing[0], "move": "enter"}
    if wings and not scenes.bar_enter_as(state, wings[0]) and (royal := _royal_wanted(memory)):
        return {"seat": wings[0], "move": "enter", "as": royal.title()}
    return None


def _islander(memory: Memory) -> Json | None:
    """One of the plot's own people, who looks in on a quiet scene, once an act."""
    state = memory.state
    wings = [seat for seat in memory.bots if seat not in state.stage]
    busy = any(memory.did_here(aim) for aim in ("argues", "quarrel", "parts"))
    if busy or not wings or memory.did("gossips", since=state.act.since) or agenda.decided(memory):
        return None
    if not _bot_heroes(memory) or not all(map(state.plays_hero, state.stage)):
        return None
    name = Wording(memory, wings[0]).fresh(f"{memory.plot}.islander.name").text
    taken = scenes.npc_key(name) in (scenes.npc_key(name_of(state, hero)) for hero in state.heroes)
    if not name or taken or scenes.bar_enter_as(state, wings[0], scenes.find_npc(state, name)):
        return None
    return {"seat": wings[0], "move": "enter", "as": name}


def _has_spoken(memory: Memory, seat: str) -> bool:
    since = memory.state.stage[seat].since
    return any(line.seat == seat and line.to and line.id > since for line in memory.scene)


def _exit(memory: Memory) -> Json | None:
    """A bot's NPC goes once the people have turned to someone else, or to make way for another."""
    state = memory.state
    needed = _royal_wanted(memory) and all(seat in state.stage for seat in memory.bots)
    last = next((line for line in reversed(memory.scene) if line.seat in memory.people), None)
    demanding = [by.part for by in state.demands.values()]
    for seat, role in state.stage.items():
        if seat not in memory.bots or role.is_hero or role.part in demanding:
            continue
        done = _has_spoken(memory, seat)
        ignored = done and last and last.kind == "speech" and not memory.in_a_row(seat)
        stays = state.act.number == ACTS and memory.royal(seat)
        if (needed and (done or agenda.decided(memory))) or (ignored and not stays):
            return {"seat": seat, "move": "exit"}
    return None


def _awaits_reply(memory: Memory, seat: str) -> bool:
    """Whether the bot has put something to a person, who has done nothing since."""
    last = next((line for line in reversed(memory.scene) if line.seat == seat and line.stock), None)
    asked = last and last in [memory.did_here(aim, seat) for aim in ("greets", "argues", "confides")]
    return bool(asked and memory.attended and memory.in_a_row(seat))


def _speech(memory: Memory) -> Json | None:
    """With a person on stage, a bot says one thing and leaves room for a reply."""
    for seat in memory.state.stage:
        if seat not in memory.bots or memory.in_a_row(seat) >= (1 if memory.attended else MOST_IN_A_ROW):
            continue
        if not (to := agenda.hearer(memory, seat)) or not (topic := agenda.topic(memory, seat, to)):
            continue
        # An NPC makes one speech, and keeps the rest for whoever answers it.
        if memory.state.plays_hero(seat) or not _has_spoken(memory, seat) or "finale" in topic.aims:
            return speaking.say(memory, seat, to, topic)
    return None


def _deed(memory: Memory) -> Intent | None:
    """A challenge, an oath or a way home. A person who does not reply is not waited for for ever."""
    state, intents = memory.state, []
    demanded = any(seat in memory.people for seat in state.demands)
    for seat in state.stage:
        if seat not in memory.bots or not _may_say(memory, seat) or not (to := agenda.hearer(memory, seat)):
            continue
        if move := agenda.deed(memory, seat, to):
            early = state.plays_hero(seat) and agenda.topic(memory, seat, to)
            patient = demanded or early or _awaits_reply(memory, seat)
            intents.append(_after_waiting(move) if patient else soon(memory, move))
    return min(intents, key=lambda intent: intent.pause, default=None)


def _ending(memory: Memory) -> Intent | None:
    """The bots have no more to do here. They take their leave, and close only a scene without a person."""
    state, heroes = memory.state, _bot_heroes(memory)
    present = [seat for seat in state.stage if seat in memory.bots]
    # With nobody in the wings, a hero must go off to come back as the Duke or Amanda.
    others_stay = sum(map(state.plays_hero, state.stage)) > 1
    if heroes and others_stay and _royal_wanted(memory) and len(present) == len(memory.bots):
        return unless_a_person_does(memory, {"seat": heroes[0], "move": "exit"})
    if not any(_awaits_reply(memory, seat) for seat in heroes):
        if move := _islander(memory):
            return soon(memory, move)
        over = state.demands or memory.did_here("parts") or memory.did_here("finale")
        for seat in () if over else heroes:
            to = agenda.hearer(memory, seat)
            if to and _may_say(memory, seat) and not agenda.topic(memory, seat, to):
                move = speaking.say(memory, seat, to, _parting(memory, seat))
                return _after_waiting(move) if _gossip_waits(memory) else soon(memory, move)
    if memory.attended:
        return _after_waiting({"seat": present[-1], "move": "exit"}, 2 * PATIENCE) if present else None
    closer = (present or memory.bots)[0]
    if scenes.bar_close(state, closer):
        return None
    return unless_a_person_does(memory, {"seat": closer, "move": "close"})


def _gossip_waits(memory: Memory) -> bool:
    return memory.attended and memory.did_here("gossips") == memory.scene[-1]


def _bot_heroes(memory: Memory) -> list[str]:
    return [seat for seat in memory.state.stage if seat in memory.bots and memory.state.plays_hero(seat)]


def _parting(memory: Memory, seat: str) -> Topic:
    fought = [each for each in memory.quarrels if each.challenge.id > memory.scene[0].id and each.loser]
    mood = None
    if fought and seat in (fought[-1].challenge.seat, fought[-1].defender.seat):
        mood = "won" if fought[-1].winner == hero_of(seat) else "lost"
    confessed = any(line.kind == "forsworn" and line.seat == seat for line in memory.scene)
    first = "after.forsworn" if confessed else f"after.{mood}.{memory.voice(seat)}+after.{mood}.anyone"
    return Topic(("parts",), (first, "parts"))


def in_scene(memory: Memory) -> Intent | None:
    state = memory.state
    if intent := next(_owed(memory), None):
        return intent
    if state.conflict or memory.situation.voting:
        return None
    if scenes.lacks_second_hero(state):
        return _second_hero(memory)
    if move := _speech(memory) or _exit(memory) or _entrance(memory):
        return soon(memory, move)
    return _deed(memory) or _ending(memory)
