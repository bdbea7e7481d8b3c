"""X7 and X8: getting the right characters on stage for the plot's next speech."""

from revels.bots.exiles import agenda
from revels.bots.exiles.memory import Memory
from revels.bots.exiles.wording import Given
from revels.games.contract import Json
from revels.games.exiles import course, scenes
from revels.games.exiles.course import Beat
from revels.games.exiles.plots.model import HERO, SIDES, Speech
from revels.games.exiles.script import name_of
from revels.games.exiles.state import Ref


def _name(memory: Memory, who: str) -> str:
    return who.title() if who in SIDES else memory.story.plot.islanders[who]


def player_of(memory: Memory, who: str) -> str | None:
    """The seat that has this character on stage."""
    if who == HERO:
        return next(iter(memory.heroes), None)
    number = scenes.find_npc(memory.state, _name(memory, who))
    parts = memory.state.stage.items()
    return next(
        (seat for seat, role in parts if number is not None and role.part == Ref("npc", "", number)), None
    )


def _is_free(memory: Memory, who: str) -> bool:
    """Whether the part is for the bots: no person is playing it, and no hero has its name."""
    heroes = {scenes.npc_key(name_of(memory.state, seat)) for seat in memory.state.heroes}
    taken = who != HERO and scenes.npc_key(_name(memory, who)) in heroes
    return not taken and player_of(memory, who) not in memory.people


def beats(memory: Memory) -> list[Beat]:
    """What is left of the act for the bots. An aftermath belongs to the scene of its conflict."""
    short = memory.state.options.short
    return [
        beat
        for beat in course.beats(memory.story, memory.act)
        if not beat.speech
        or (
            not (short and beat.speech.optional)
            and (memory.fought_here or not beat.aftermath)
            and _is_free(memory, beat.speech.who)
        )
    ]


def scene_aim(memory: Memory, beat: Beat) -> str:
    """Notes in a line which of the plot's scenes it belongs to."""
    return f"scene_{next(n for n, each in enumerate(memory.story.plot.scenes) if each is beat.scene)}"


def beats_here(memory: Memory) -> list[Beat]:
    """A scene on stage plays one of the plot's. In a short play it plays the whole act."""
    due = beats(memory)
    begun = any("!scene_" in line.stock[0] for line in memory.scene if line.stock)
    if memory.state.options.short or not due:
        return due
    here = due[0].aftermath or not begun or memory.did_here(scene_aim(memory, due[0]))
    return [beat for beat in due if here and beat.scene is due[0].scene]


def shift(memory: Memory, beat: Beat) -> Json | None:
    """A short play's one scene moves on to the place for which the next speech or quarrel was written."""
    aim = scene_aim(memory, beat)
    moving = memory.plotted and memory.state.options.short and not beat.aftermath and not memory.did_here(aim)
    if not moving or not any(line.stock and "!scene_" in line.stock[0] for line in memory.scene):
        return None
    words = {"text": f"The scene shifts. {beat.scene.where}", "stock": f"!{aim}", "passage": aim}
    return npc_exit(memory) or {"seat": memory.bots[0], "move": "direct", **words}


def npc_exit(memory: Memory) -> Json | None:
    state = memory.state
    seat = next((seat for seat in state.stage if seat in memory.bots and not state.plays_hero(seat)), None)
    return {"seat": seat, "move": "exit"} if seat else None


def hero_entrance(memory: Memory, seat: str | None = None) -> Json | None:
    """Of this bot's hero, or of any."""
    state = memory.state
    for each in [seat] if seat else memory.bots:
        if each in state.stage and not state.plays_hero(each):
            return {"seat": each, "move": "exit"}
        if not scenes.bar_enter(state, each):
            return {"seat": each, "move": "enter"}
    return None


def _npc_entrance(memory: Memory, who: str) -> Json | None:
    state = memory.state
    assert state.scene
    wings = [seat for seat in memory.bots if seat not in state.stage]
    if leaving := npc_exit(memory):
        return leaving
    if wings:
        barred = scenes.bar_enter_as(state, wings[0])
        return (
            hero_entrance(memory) if barred else {"seat": wings[0], "move": "enter", "as": _name(memory, who)}
        )
    # With nobody in the wings, a hero must go off to come back as someone else.
    others_stay = sum(map(state.plays_hero, state.stage)) > 1
    return {"seat": memory.heroes[-1], "move": "exit"} if memory.heroes and others_stay else None


def perform(memory: Memory, beat: Beat, speech: Speech) -> Json | None:
    """The next move toward this speech."""
    seat = player_of(memory, speech.who)
    if speech.who == HERO and (leaving := npc_exit(memory)):
        return leaving
    if seat is None:
        return hero_entrance(memory) if speech.who == HERO else _npc_entrance(memory, speech.who)
    # A speech that recalls a choice is for the person who made it.
    choosers = (memory.story.by.get(name) for name in (*speech.after, *speech.when))
    chooser = next(
        (each for each in choosers if each and each in memory.people and memory.state.plays_hero(each)), None
    )
    if not (to := chooser or agenda.hearer(memory, seat)):
        return hero_entrance(memory)
    topic = agenda.greeting(memory, seat, to, idly=False).then(scene_aim(memory, beat), Given(speech.says))
    replies = course.replies_to(memory.story, speech, memory.act)
    offered = [{"id": memory.name_of(reply), "text": reply.text} for reply in replies]
    return agenda.say(memory, seat, to, topic, passage=memory.name_of(speech), replies=offered)
