"""What an act of the plot still has to bring, in order. Bots play it, and people get it as ideas."""

from typing import NamedTuple

from revels.games.exiles import facts
from revels.games.exiles.plots.model import Reply, Scene, Speech, Stake
from revels.games.exiles.state import Story


class Beat(NamedTuple):
    scene: Scene
    speech: Speech | None
    """None for the scene's quarrel."""
    aftermath: bool = False


def replies_to(story: Story, speech: Speech, act: int) -> list[Reply]:
    return [reply for reply in speech.replies if facts.may_say(story, reply, act)]


def stakes_in(story: Story, scene: Scene, act: int) -> list[Stake]:
    return [stake for stake in facts.open_stakes(story, act) if stake.fact == scene.quarrel]


def _fits(story: Story, speech: Speech, act: int) -> bool:
    answerable = not speech.replies or len(replies_to(story, speech, act)) > 1
    return answerable and facts.may_say(story, speech, act)


def beats(story: Story, act: int) -> list[Beat]:
    """As far as the next quarrel. Whatever precedes a speech that is made, or a settled quarrel, is past."""
    due: list[Beat] = []
    for scene in story.plot.scenes:
        if scene.act != act or not facts.holds(story, scene):
            continue
        due += [Beat(scene, speech) for speech in scene.speeches]
        if scene.quarrel and facts.is_settled(story, scene.quarrel, act):
            due = [Beat(scene, speech, aftermath=True) for speech in scene.aftermath]
        elif stakes_in(story, scene, act):
            due.append(Beat(scene, None))
            break
    made = [
        n for n, beat in enumerate(due, 1) if beat.speech and story.plot.name_of(beat.speech) in story.marks
    ]
    return [beat for beat in due[max(made, default=0) :] if not beat.speech or _fits(story, beat.speech, act)]
