"""All the bots at one table: the next move of any of them, from casting to the epilogues."""

from revels.bots.exiles import briefing, quarrels, speaking
from revels.bots.exiles.casting import casting
from revels.bots.exiles.memory import Memory
from revels.bots.exiles.scene import MOST_IN_A_ROW, PATIENCE, in_scene, soon, unless_a_person_does
from revels.bots.exiles.wording import Wording
from revels.bots.protocol import Improviser, Intent, Situation
from revels.bots.writer import Writer
from revels.games.contract import Json
from revels.games.exiles import ending, scenes


def _opening(memory: Memory, seat: str) -> Json:
    state = memory.state
    # The last bot to open a scene in an act has the quarrel over the plot, and so opens where that is.
    pools = ["setting"]
    if set(scenes.owing(state)) & set(memory.bots) <= {seat}:
        pools.insert(0, f"{memory.plot}.setting")
    return {"seat": seat, "move": "open", **Wording(memory, seat).surely(pools).fields()}


def _between_scenes(memory: Memory) -> Intent | None:
    """X5 and X9. A bot opens a scene only if the act needs one, and the people may always get in first."""
    state, situation = memory.state, memory.situation
    for seat in memory.bots:
        if memory.in_a_row(seat) < MOST_IN_A_ROW and (move := quarrels.loss(memory, seat)):
            return soon(memory, move)
    if situation.voting:
        return None
    if not scenes.bar_end_act(state):
        proposal = {"seat": memory.bots[0], "move": "end_act"}
        return None if situation.answered else Intent(proposal, 3, yields=True)
    able = [seat for seat in memory.bots if not scenes.bar_open(state, seat)]
    owing = scenes.owing(state)
    if not able:
        return None
    seat = memory.rng.choice([seat for seat in able if seat in owing] or able)
    if seat in owing or not owing:
        # Before the first scene, people are reading their Exiles, and may want another.
        intent = unless_a_person_does(memory, _opening(memory, seat))
        return intent if state.begun else Intent(intent.move, PATIENCE / 2, yields=True)
    return None


def _crowning(memory: Memory) -> Intent | None:
    """X24: whoever won on stage. The hero who won it for them joins the line, and so do their own bots."""
    state, situation = memory.state, memory.situation
    if situation.voting or situation.answered:
        return None
    seat = memory.bots[0]
    ruler, champion = quarrels.ruler(memory)
    ruler = ruler or memory.character(seat).side
    loyal = [
        bot for bot in memory.bots if memory.character(bot).side == ruler and not ending.claims(state, bot)
    ]
    line = [each for each in state.seats if each in (champion, *loyal[:1]) and state.in_play(each)]
    return Intent({"seat": seat, "move": "crown", "ruler": ruler, "line": line}, 3, yields=True)


def _epilogue(memory: Memory) -> Intent | None:
    state = memory.state
    for seat in memory.bots:
        if seat in memory.situation.stand_ins or ending.bar_epilogue(state, seat) or not state.in_play(seat):
            continue
        character = memory.character(seat)
        fate = "returns" if state.heroes[seat].redeemed_by else "stays"
        cause = "backed" if character.side == state.ruler else "opposed"
        parts = f"epilogue.{cause}", (f"hero.{character.persona}.{fate}", "epilogue.anyone")
        return soon(
            memory, {"seat": seat, "move": "epilogue", **Wording(memory, seat).surely(*parts).fields()}
        )
    return None


class ExilesBots(Improviser):
    def intent(self, situation: Situation) -> Intent | None:
        memory = Memory(situation)
        if not memory.bots:
            return None
        if move := speaking.reworded(memory):
            return Intent(move, 0.3)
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
        return intent.move | {"text": text} if text else intent.move


BOT = ExilesBots()
