"""Which bot does what next while a scene is open, and how long it first leaves to the people."""

from collections.abc import Iterator

from revels.bots.exiles import agenda, quarrels, speaking, staging
from revels.bots.exiles.agenda import Topic
from revels.bots.exiles.memory import Memory
from revels.bots.exiles.pleading import Quarrel
from revels.bots.exiles.wording import Wording
from revels.bots.protocol import Intent
from revels.games.contract import Json
from revels.games.exiles import scenes
from revels.games.exiles.course import Beat
from revels.games.exiles.state import ACTS

BREATH, PAUSE, PATIENCE = 1, 8, 40
"""Waits, in multiples of the table's pace."""
_CHARACTERS_READ = 25
"""In one such wait."""


def soon(memory: Memory, move: Json) -> Intent:
    """Once there has been time to read what the last bot said."""
    last = memory.lines[-1]
    unread = len(last.text or "") if last.stock and move["move"] != "done" else 0
    return Intent(move, BREATH + unread / _CHARACTERS_READ)


def unless_a_person_does(memory: Memory, move: Json) -> Intent:
    return Intent(move, soon(memory, move).pause + PAUSE, yields=True)


def _after_waiting(move: Json, pause: float = PATIENCE) -> Intent:
    return Intent(move, pause, yields=True, impatient=True)


def _owed(memory: Memory) -> Iterator[Json]:
    """What a bot has been asked for, or must own up to."""
    state = memory.state
    if spoken_to := speaking.unanswered(memory):
        yield speaking.answer(memory, *spoken_to)
    if state.conflict:
        if state.conflict.asked in memory.bots:
            yield quarrels.answer(memory, state.conflict)
        return
    if (question := state.question) and question.hearer in memory.bots:
        reply = memory.rng.choice(question.replies)
        yield {
            "seat": question.hearer,
            "move": "speak",
            "reply": reply.id,
            "stock": "!replies",
            "passage": "reply",
        }
    for seat in memory.bots:
        if seat in state.demands:
            cautious = memory.voice(seat) in ("grave", "fiery") or seat in memory.situation.stand_ins
            kind = "refuse" if cautious else "swear"
            words = Wording(memory, seat, state.demands[seat].part).surely(f"oath.{kind}")
            yield {"seat": seat, "move": kind, **words.fields()}
        if move := quarrels.loss(memory, seat):
            yield move
        if number := agenda.broken_oath(memory, seat):
            yield {"seat": seat, "move": "forsworn", "oath": number, "how": "broken"}


def _second_hero(memory: Memory) -> Intent | None:
    """X6. If a bot has opened the scene, the place is kept for a person."""
    state = memory.state
    assert state.scene
    wings = [seat for seat in state.present_heroes() if seat not in state.scene.entered]
    opener = memory.scene[0].seat
    # Each hero has one soliloquy, at some point after we have met them.
    unheard = memory.did("introduces", opener) and not memory.did("muses", opener)
    musing = unheard and state.scene.opening % 2 and not state.options.short
    if musing and opener in memory.heroes and len(memory.scene) == 1:
        words = Wording(memory, opener).fresh(f"hero.{memory.character(opener).persona}.muses+muses")
        if words.text:
            return soon(memory, {"seat": opener, "move": "aside", **words.fields("muses")})
    bots = [seat for seat in wings if seat in memory.bots]
    if not bots:
        return None
    move = {"seat": memory.rng.choice(bots), "move": "enter"}
    if not any(seat in memory.people for seat in wings):
        return soon(memory, move)
    return _after_waiting(move) if opener in memory.bots else unless_a_person_does(memory, move)


def _confiding(memory: Memory) -> Json | None:
    """One confidence a scene, and none in the quarrel's."""
    if memory.did_here("confides") or memory.did_here("pleads") or memory.fought_here:
        return None
    for seat in memory.heroes:
        if (to := agenda.hearer(memory, seat)) and (move := agenda.confidence(memory, seat, to)):
            return staging.npc_exit(memory) or move
    return None


def _prelude(memory: Memory, due: list[Beat]) -> Json | None:
    """Before anyone else comes, the heroes greet each other, and in some scenes confide."""
    if not memory.heroes or any(line.stock and line.kind == "speech" for line in memory.scene):
        return None
    if not all(map(memory.state.plays_hero, memory.state.stage)):
        return None
    seat, early = memory.heroes[0], memory.act > 1 and memory.scene[0].id % 2 and all(b.speech for b in due)
    if early and (move := _confiding(memory)):
        return move
    to, speaks_first = agenda.hearer(memory, seat), not due[0].speech or due[0].speech.who == "hero"
    return agenda.small_talk(memory, seat, to) if to and not speaks_first else None


def _plot(memory: Memory, due: list[Beat]) -> Json | None:
    beat = due[0]
    if move := staging.shift(memory, beat):
        return move
    if not beat.speech:
        return Quarrel(memory, beat).move()
    seat = staging.player_of(memory, beat.speech.who)
    to = seat and agenda.hearer(memory, seat)
    return (seat and to and speaking.owning_up(memory, seat, to)) or staging.perform(
        memory, beat, beat.speech
    )


def _winding_up(memory: Memory) -> Iterator[Json | None]:
    """The heroes' own business, once the plot has had its turn."""
    state = memory.state
    pairs = [(seat, agenda.hearer(memory, seat)) for seat in state.stage if seat in memory.bots]
    yield from (agenda.demand(memory, seat, to) for seat, to in pairs if to)
    yield from (agenda.good_news(memory, seat, to) for seat, to in pairs if to and seat in memory.heroes)
    yield _confiding(memory)
    for seat, to in pairs:
        if to and seat in memory.heroes and not (memory.act == ACTS and memory.fought_here):
            quiet = not memory.fought_here and not state.options.short
            if move := (quiet and agenda.promise(memory, seat, to)) or agenda.way_home(memory, seat):
                yield staging.npc_exit(memory) or move
            if (
                memory.scene[-1].seat == seat
                and memory.did_here("confides", seat)
                and not (memory.did_here("parts") or memory.fought_here)
            ):
                yield agenda.say(memory, seat, to, Topic(("parts",), ("parts",)))
            # A scene that was opened only for X9 still has something in it.
            if state.act.had_conflict and not any(line.kind == "speech" for line in memory.scene):
                yield agenda.say(memory, seat, to, Topic(("greets",), ("looks_back",)))


def _next(memory: Memory) -> Json | None:
    due = staging.beats_here(memory)
    brief = bool(due) or memory.state.options.short
    if not _aftermath_begun(memory) and (move := agenda.afterword(memory, brief=brief)):
        return move
    if due and (move := _prelude(memory, due) or _plot(memory, due)):
        return move
    return next(filter(None, _winding_up(memory)), None)


def _aftermath_begun(memory: Memory) -> bool:
    fought = memory.fought_here
    return any(fought and line.id > fought.line and "!scene_" in "".join(line.stock) for line in memory.scene)


def _leaving(memory: Memory) -> Intent | None:
    """The bots have no more to do here. They close only a scene without a person."""
    state = memory.state
    present = [seat for seat in state.stage if seat in memory.bots]
    if memory.attended:
        return _after_waiting({"seat": present[-1], "move": "exit"}, 2 * PATIENCE) if present else None
    closer = (present or memory.bots)[0]
    if scenes.bar_close(state, closer):
        return None
    return unless_a_person_does(memory, {"seat": closer, "move": "close"})


def _awaits_person(memory: Memory) -> bool:
    """For a reply or an oath, unless the bots have given up and gone on."""
    state = memory.state
    asked = [by.since for seat, by in state.demands.items() if seat in memory.people]
    asked += [state.question.line] if state.question else []
    since = [line for line in memory.scene if asked and line.id > max(asked) and line.seat in memory.bots]
    return bool(asked) and all(
        " !answers" in f" {''.join(line.stock)}" or line.kind == "loss" for line in since
    )


def in_scene(memory: Memory) -> Intent | None:
    state = memory.state
    assert state.scene
    if owed := next(_owed(memory), None):
        return soon(memory, owed)
    if state.conflict or memory.situation.voting:
        return None
    if scenes.lacks_second_hero(state):
        return _second_hero(memory)
    # The play is a lone person's, so it does not go on while their hero is off stage.
    deserted = memory.situation.alone and not memory.attended and set(memory.people) & set(state.living())
    if state.scene.done or deserted:
        return _leaving(memory)
    move = _next(memory) or {"seat": memory.bots[0], "move": "done"}
    if _awaits_person(memory):
        return _after_waiting(move)
    # A person who is playing an NPC is left room to speak.
    watching = memory.attended and not any(map(state.plays_hero, memory.people))
    return unless_a_person_does(memory, move) if watching else soon(memory, move)
