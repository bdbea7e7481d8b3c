"""A bot's answers: to a reply, to a question about a fact, to any other speech, and to a line not liked."""

from revels.bots.exiles import agenda
from revels.bots.exiles.agenda import Topic
from revels.bots.exiles.memory import Memory, pools_of
from revels.bots.exiles.pleading import REFUSAL
from revels.bots.exiles.stock import CONFIDENCES
from revels.bots.exiles.wording import Given, Part, Wording
from revels.games.contract import Json
from revels.games.exiles import dialogue, facts, scenes, stock
from revels.games.exiles.plots.model import HERO, Answer, Reply, Stake
from revels.games.exiles.script import line_at
from revels.games.exiles.state import Line, Ref, Story, hero_of

_SPARE: dict[str, tuple[Part, ...]] = {
    "scene": ("setting",),
    "aside": ("muses",),
    "loss": ("loss.anything",),
    "epilogue": ("epilogue.anyone",),
    "direction": ("way_home",),
}


def _small_talk(memory: Memory, seat: str) -> Part:
    return f"remarks.{memory.voice(seat)}+remarks.anyone"


def unanswered(memory: Memory) -> tuple[str, Line] | None:
    """A bot that has been spoken to and has said nothing since, and the words.

    A speech to nobody in particular is for the bot that spoke last. Of a bot's, only a reply is answered.
    """
    state = memory.state
    waiting: dict[str, Line] = {}
    last = None
    for line in memory.scene:
        if line.stock and line.speaker:
            # What was said to nobody in particular stays answered when its answerer has left the stage.
            answers = "!answers" in line.stock[0].split()
            waiting = {s: each for s, each in waiting.items() if s != line.seat and (each.to or not answers)}
            last = line.seat
        sworn = line.kind == "oath" and line.seat in memory.people
        if (
            not (line.kind == "speech" or sworn)
            or line.seat not in state.stage
            or (line.stock and not line.reply)
        ):
            continue
        # A plea's reply is answered in the course of the quarrel.
        if line.reply == REFUSAL["id"] or isinstance(memory.named(line.reply), Stake):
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


def _who(memory: Memory, seat: str) -> str | None:
    state = memory.state
    return HERO if state.plays_hero(seat) else facts.character(state, state.stage[seat].part)


def owning_up(memory: Memory, seat: str, to: str) -> Json | None:
    """For a lie of this character's, once the truth is out."""
    story, who = memory.state.story, _who(memory, seat)
    for lie in story.plot.answers if story else ():
        if (
            story
            and lie.found
            and who in lie.who
            and {name := story.plot.name_of(lie), lie.about} <= story.marks
        ):
            told = [line for line in memory.lines if line.passage in (name, f"{name}.found")]
            if told and told[-1].passage == name and told[-1].speaker == memory.state.stage[seat].part:
                topic = Topic(("owns_up",), (Given(lie.found),))
                return agenda.say(memory, seat, to, topic, passage=f"{name}.found")
    return None


def _known_answer(memory: Memory, story: Story, who: str | None, fact: str) -> Answer | None:
    return next(
        (
            each
            for each in story.plot.answers
            if each.about == fact
            and who in each.who
            and memory.act in each.act
            and facts.may_say(story, each, memory.act)
            and not (each.found and facts.is_public(story, fact))
        ),
        None,
    )


def _inform(memory: Memory, story: Story, seat: str, heard: Line, fact: str) -> Json:
    """What the character knows of a fact, or the lie that the plot gives them."""
    who, about = _who(memory, seat), story.plot.facts[fact]
    if confession := owning_up(memory, seat, heard.seat):
        return confession
    found = _known_answer(memory, story, who, fact)
    question = dialogue.still_open(memory.state, facts.enacted(story, found) if found else story)
    again = ("resumes",) if question and (question.asker, question.hearer) == (seat, heard.seat) else ()
    parts: tuple[Part, ...]
    if found:
        name = story.plot.name_of(found)
        parts = ("repeats", Given(found.says)) if name in story.marks else (Given(found.says),)
        return agenda.say(memory, seat, heard.seat, Topic(("answers",), (*parts, *again)), passage=name)
    voice = HERO if who == HERO else memory.voice(seat)
    if facts.is_public(story, fact) and (not about.secret or who in (HERO, *about.knows)):
        words = facts.sentence(story, fact)
        parts = f"knows.{voice}", Given(f"“{words}”" if memory.royal(seat) else words)
    else:
        parts = ("withholds" if who in about.knows else f"ignorant.{voice}",)
    return agenda.say(
        memory, seat, heard.seat, Topic(("answers",), (*parts, *again)), passage=f"{fact}.answer"
    )


def answer(memory: Memory, seat: str, heard: Line) -> Json:
    state, story, to = memory.state, memory.state.story, heard.seat
    if isinstance(reply := memory.named(heard.reply), Reply):
        topic = Topic(("answers",), (Given(reply.answer),))
        return agenda.say(memory, seat, to, topic, passage=f"{heard.reply}.answer")
    if heard.reply in CONFIDENCES:
        return agenda.say(memory, seat, to, Topic(("answers",), (heard.reply,)))
    if story and heard.asked and heard.asked in story.plot.facts:
        return _inform(memory, story, seat, heard, heard.asked)
    manner = heard.tack or "plain"
    parts: list[Part] = [(f"replies.{memory.voice(seat)}.{manner}", f"replies.anyone.{manner}")]
    if heard.kind == "oath":
        parts = ["replies.sworn" if heard.asks == "oath" else "replies.refused"]
    fresh = Wording(memory, seat, state.stage[to].part).fresh(*parts).text
    if state.question and (state.question.asker, state.question.hearer) == (seat, to):
        parts.append("insists")
    # It would be tactless to change the subject after a confidence or a plea.
    elif not fresh or (
        manner not in ("confide", "plead") and heard.kind != "oath" and memory.rng.random() < 0.5
    ):
        parts.append(_small_talk(memory, seat))
    return agenda.say(memory, seat, to, Topic(("answers",), tuple(parts)))


def reworded(memory: Memory) -> Json | None:
    """Other words from the same pools, or failing that from those that suit any moment."""
    state = memory.state
    for line in (line_at(state, number) for number in sorted(state.rewording)):
        if line.writer not in memory.bots or stock.bar_reword(line):
            continue
        challenge = next(
            (e for e in reversed(memory.lines) if e.kind == "challenge" and e.id <= line.id), None
        )
        slots: dict[str, Ref] = {"me": line.speaker or hero_of(line.seat)}
        to = line.to or next((ref for ref in line.note if isinstance(ref, Ref) and ref != slots["me"]), None)
        if challenge and line.kind in ("conflict", "tie", "price", "outcome"):
            challenger, defender = (ref for ref in challenge.note if isinstance(ref, Ref))
            to, own = (defender, challenger) if line.seat == challenge.seat else (challenger, defender)
            slots |= {"winner": to, "loser": own, "want": Ref("want", number=challenge.id)}
        wording = Wording(memory, line.seat, to, **slots)
        pools = [pool for pool in pools_of(line) if pool[0] != "!" and not pool.endswith("want")]
        words = wording.fresh(*pools)
        if not words.text:
            spare = (
                (_small_talk(memory, line.seat),) if line.kind == "speech" else _SPARE.get(line.kind, pools)
            )
            words = wording.surely(*spare)
        if words.text in ("", line.text):
            words = wording.surely("remarks.anyone", "remarks.anyone")
        return {"seat": line.seat, "move": "amend", "line": line.id, **words.fields()}
    return None
