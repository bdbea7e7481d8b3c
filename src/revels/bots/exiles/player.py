"""All the bots at one table: the next move of any of them, from casting to the epilogues."""

import re

from revels.bots.exiles import briefing, quarrels, speaking, staging
from revels.bots.exiles.casting import casting
from revels.bots.exiles.memory import Memory
from revels.bots.exiles.pleading import Quarrel
from revels.bots.exiles.scene import BREATH, PATIENCE, in_scene, soon, unless_a_person_does
from revels.bots.exiles.wording import Given, Part, Wording
from revels.bots.protocol import Improviser, Intent, Situation
from revels.bots.writer import Writer
from revels.games.contract import Json
from revels.games.exiles import ending, facts, reckoning, scenes, story
from revels.games.exiles.course import Beat

_PLACE = re.compile("[.,:;]")
"""Ends the name of the place in a scene's setting."""
_MOST_SCENES = 6
"""In an act, unless X9 needs more. After that the plot is left for the next act."""


def _opening(memory: Memory, seat: str, due: list[Beat]) -> Json:
    """A scene beyond the plot's own is set where the act's quarrel was."""
    if not due or not memory.plotted:
        story = memory.story
        held = (each for each in story.plot.scenes if each.act == memory.act and facts.holds(story, each))
        places = [each.where for each in held if memory.plotted]
        setting: Part = Given(f"{_PLACE.split(places[-1])[0]}, later.") if places else "setting"
        return {"seat": seat, "move": "open", **Wording(memory, seat).surely(setting).fields("later")}
    aim = staging.scene_aim(memory, due[0])
    return {"seat": seat, "move": "open", "text": due[0].scene.where, "stock": f"!{aim}", "passage": aim}


def _between_scenes(memory: Memory) -> Intent | None:
    """X5 and X9. A bot opens a scene only if the act needs one, and the people may always get in first."""
    state, situation = memory.state, memory.situation
    for seat in memory.bots:
        if move := quarrels.loss(memory, seat):
            return soon(memory, move)
    if situation.voting:
        return None
    may_end, owing, due = not scenes.bar_end_act(state), scenes.owing(state), staging.beats(memory)
    spent = due and not due[0].speech and Quarrel(memory, due[0]).is_spent()
    if spent or state.act.scenes >= _MOST_SCENES or (may_end and state.options.short):
        due = []
    if may_end and not due:
        proposal = {"seat": memory.bots[0], "move": "end_act"}
        return None if situation.answered else Intent(proposal, 0 if situation.alone else 3, yields=True)
    able = [seat for seat in memory.bots if not scenes.bar_open(state, seat)]
    able = [seat for seat in able if seat in owing] or (able if due or not state.act.scenes else [])
    if not able:
        return None
    move = _opening(memory, memory.rng.choice(able), due)
    if situation.alone:
        # Their page holds the bots back until they choose to go on.
        return Intent(move, BREATH, yields=True)
    # Before the first scene, people are reading their Exiles, and may want another.
    return unless_a_person_does(memory, move) if state.begun else Intent(move, PATIENCE / 2, yields=True)


def _crowning(memory: Memory) -> Intent | None:
    """X24: whom the story points to. The hero who won the last quarrel joins the line, and so may a bot."""
    state, situation = memory.state, memory.situation
    if situation.voting or situation.answered:
        return None
    results = ((each, quarrels.gained(memory, each)) for each, _ in reversed(reckoning.recent(state)))
    last, stake = next((result for result in results if result[1]), (None, None))
    favoured = story.ending(state)
    ruler = favoured.ruler if favoured else (stake and stake.side) or memory.character(memory.bots[0]).side
    loyal = [
        bot for bot in memory.bots if memory.character(bot).side == ruler and not ending.claims(state, bot)
    ]
    champion = last.winner if last and stake and stake.side in (ruler, None) else None
    line = [each for each in state.seats if each in (champion, *loyal[:1]) and state.in_play(each)]
    return Intent({"seat": memory.bots[0], "move": "crown", "ruler": ruler, "line": line}, 0, yields=True)


def _epilogue(memory: Memory) -> Intent | None:
    state = memory.state
    for seat in memory.bots:
        if seat in memory.situation.stand_ins or ending.bar_epilogue(state, seat) or not state.in_play(seat):
            continue
        character, fought = memory.character(seat), reckoning.epilogue(state, seat)
        fate = "returns" if state.heroes[seat].redeemed_by else "stays"
        cause = "backed" if character.side == state.ruler else "opposed"
        parts: list[Part] = [Given(fought)] if fought else []
        parts += ["epilogue.turned"] if seat in memory.turncoats else []
        parts += [f"epilogue.{cause}", (f"hero.{character.persona}.{fate}", "epilogue.anyone")]
        words = Wording(memory, seat).surely(*parts)
        return soon(
            memory,
            {"seat": seat, "move": "epilogue", **words.fields(), "passage": (fought and "fought") or None},
        )
    return None


class ExilesBots(Improviser):
    def intent(self, situation: Situation) -> Intent | None:
        memory = Memory(situation)
        if not memory.bots:
            return None
        if move := speaking.reworded(memory):
            return Intent(move, 0.3, unobtrusive=True)
        if intent := casting(memory):
            return intent
        match memory.state.phase:
            case "play":
                return in_scene(memory) if memory.state.scene else _between_scenes(memory)
            case "crowning":
                return _crowning(memory)
            case "over":
                return _epilogue(memory)
        return None

    async def worded(self, situation: Situation, intent: Intent, writer: Writer) -> Json:
        memory = Memory(situation)
        if (speech := briefing.speech_in(memory, intent.move)) is None:
            return intent.move
        reply = await writer.write(*briefing.brief(memory, speech))
        text = briefing.usable(memory, speech, reply or "")
        return intent.move | briefing.with_references(memory.state, text) if text else intent.move


BOT = ExilesBots()
