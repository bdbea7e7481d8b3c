"""A bot's speeches: answers, what it came to say, and other words for a line that was not liked."""

from revels.bots.exiles import agenda
from revels.bots.exiles.agenda import Topic
from revels.bots.exiles.memory import Memory, pools_of
from revels.bots.exiles.wording import Part, Wording, Words
from revels.games.contract import Json
from revels.games.exiles import scenes, stock
from revels.games.exiles.script import line_at, words_of
from revels.games.exiles.state import Line

_SPARE: dict[str, tuple[Part, ...]] = {
    "scene": ("setting",),
    "aside": ("muses",),
    "loss": ("loss.anything",),
    "epilogue": ("epilogue.anyone",),
    "direction": ("way_home",),
}


def speech(memory: Memory, seat: str, to: str, words: Words, topic: Topic) -> Json:
    return {"seat": seat, "move": "speak", "to": to, "tack": topic.tack, **words.fields(*topic.aims)}


def say(memory: Memory, seat: str, to: str, topic: Topic) -> Json:
    wording = Wording(memory, seat, memory.state.stage[to].part)
    words = wording.fresh(*topic.parts)
    return speech(
        memory, seat, to, words if words.text else wording.surely(*_small_talk(memory, seat)), topic
    )


def _small_talk(memory: Memory, seat: str) -> tuple[Part, Part]:
    voice = memory.voice(seat)
    return (f"remarks.{voice}", "remarks.anyone"), "asks.anything"


def unanswered(memory: Memory) -> tuple[str, Line] | None:
    """A bot that has been spoken to and has said nothing since, and the words.

    A speech to nobody in particular is for the bot that spoke last. Bots do not answer each other's answers.
    """
    state = memory.state
    waiting: dict[str, Line] = {}
    last = None
    for line in memory.scene:
        if line.stock:
            waiting.pop(line.seat, None)
            last = line.seat if line.speaker else last
        sworn = line.kind == "oath" and line.seat in memory.people
        if not (line.kind == "speech" or sworn) or line.seat not in state.stage:
            continue
        if line.stock and (not line.tack or "!answers" in line.stock[0]):
            continue
        able = [
            seat
            for seat, role in state.stage.items()
            if seat in memory.bots
            and role.since < line.id
            and line.to in (None, role.part)
            and not scenes.bar_speak(state, seat, line.seat)
        ]
        if able:
            waiting[last if last in able else able[0]] = line
    return next(iter(waiting.items()), None)


def answer(memory: Memory, seat: str, heard: Line) -> Json:
    """A response to the speech's tack, and then whatever the character has next to say."""
    state, voice, to = memory.state, memory.voice(seat), heard.seat
    manner = heard.tack or "plain"
    response: Part = (f"replies.{voice}.{manner}", f"replies.anyone.{manner}")
    if heard.kind == "oath":
        response = "replies.sworn" if heard.asks == "oath" else "replies.refused"
    topic = agenda.topic(memory, seat, to) if to in memory.people else None
    wording = Wording(memory, seat, state.stage[to].part)
    if topic:
        words = wording.surely(response, *topic.parts)
    else:
        words = wording.fresh(response)
        # It would be tactless to change the subject after a confidence or a plea.
        if not words.text or (manner not in ("confide", "plead") and memory.rng.random() < 0.7):
            words = wording.surely(response, _small_talk(memory, seat)[0])
        if not words.text:
            words = wording.surely(response, *_small_talk(memory, seat))
    aims = ("answers", *(topic.aims if topic else ()))
    return speech(memory, seat, to, words, Topic(aims, ()))


def reworded(memory: Memory) -> Json | None:
    """Other words from the same pools, or failing that from those that suit any moment."""
    state = memory.state
    for line in (line_at(state, number) for number in sorted(state.rewording)):
        if line.writer not in memory.bots or stock.bar_reword(line):
            continue
        quarrel = next((each for each in reversed(memory.quarrels) if each.challenge.id <= line.id), None)
        slots = {"me": words_of(state, line.speaker)} if line.speaker else {}
        to = line.to
        if quarrel and line.kind not in ("speech", "aside", "direction", "scene", "epilogue"):
            challenger = quarrel.challenge.speaker
            to = quarrel.defender if line.seat == quarrel.challenge.seat else challenger
            if line.kind == "outcome" and challenger:
                loser = challenger if quarrel.winner == quarrel.defender else quarrel.defender
                slots |= {"winner": words_of(state, quarrel.winner), "loser": words_of(state, loser)}
        wording = Wording(memory, line.seat, to, **slots)
        pools = [pool for pool in pools_of(line) if pool[0] != "!" and not pool.endswith("want")]
        words = wording.fresh(*pools)
        if not words.text:
            spare = _small_talk(memory, line.seat) if line.kind == "speech" else _SPARE.get(line.kind, pools)
            words = wording.surely(*spare)
        words = words if words.text else wording.surely("remarks.anyone", "remarks.anyone")
        return {"seat": line.seat, "move": "amend", "line": line.id, **words.fields()}
    return None
