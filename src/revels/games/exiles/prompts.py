"""Tells each player what they can do now, and what the act still needs."""

from textwrap import shorten

from revels.games.exiles import ending, heroes, scenes, story
from revels.games.exiles.bars import allows
from revels.games.exiles.script import in_words, name_of, playing, text_at, words_of
from revels.games.exiles.shapes import NeedView
from revels.games.exiles.state import ACTS, Conflict, State, numeral


def prompt(state: State, seat: str | None) -> str:
    if seat in state.away:
        return "You are away, and the play goes on without you. Come back whenever you like."
    if state.phase == "over":
        may_speak = seat is not None and not ending.bar_epilogue(state, seat)
        return "The play is over. You may speak an epilogue." if may_speak else "The play is over."
    if state.phase == "crowning":
        favoured = story.ending(state)
        leaning = favoured and f"The story points to {words_of(state, ending.ruler_part(favoured.ruler))}. "
        return (
            "Who shall rule the isle? "
            + (leaning or "")
            + ("Put it to the table." if seat else "The table is deciding.")
        )
    if state.conflict:
        return _in_conflict(state, state.conflict, seat)
    if seat and seat in state.heroes and not state.begun and (due := heroes.exiles_due(state, seat)):
        return f"Say why {name_of(state, due[0])} was exiled."
    if state.phase == "casting":
        return _casting(state, seat)
    if seat is None:
        if state.scene is None:
            return "The stage is bare, and waits for a scene."
        return (
            shorten(text_at(state, state.scene.opening), 140, placeholder="…") or "The scene is being played."
        )
    return _in_scene(state, seat) if state.scene else _between_scenes(state, seat)


def _casting(state: State, seat: str | None) -> str:
    if seat is not None and seat not in state.heroes:
        return "Make your hero: a noble, shipwrecked and far from home."
    if any(other not in state.heroes and other not in state.away for other in state.seats):
        return "Heroes are still being made."
    unexiled = [name_of(state, other) for other, hero in state.heroes.items() if hero.exile is None]
    return f"Waiting for the Exile of {in_words(unexiled)}." if unexiled else "Waiting for the players."


def _in_conflict(state: State, conflict: Conflict, seat: str | None) -> str:
    asked, mine = playing(state, conflict.asked), seat == conflict.asked
    if conflict.step == "defend":
        challenge = f"{playing(state, conflict.challenger)} challenges you with {conflict.gift.title()}."
        return f"{challenge} How do you answer?" if mine else f"{asked} must answer the challenge."
    if conflict.step == "tie":
        return "A tie. Will you pay to win?" if mine else f"A tie. Will {asked} pay to win?"
    assert conflict.winner
    winner = playing(state, conflict.winner)
    return (
        f"You have lost, so the telling is yours. How does {winner} win?"
        if mine
        else f"{asked} tells how it ends."
    )


def _in_scene(state: State, seat: str) -> str:
    if seat in state.demands:
        return f"{words_of(state, state.demands[seat].part)} demands an oath of you. Swear, or refuse."
    if state.question and state.question.hearer == seat:
        return f"{playing(state, state.question.asker)} waits for your answer."
    if seat not in state.stage:
        as_hero = not scenes.bar_enter(state, seat)
        as_npc = allows(state, scenes.bar_enter_as(state, seat))
        if as_hero and as_npc:
            return "You are in the wings. Enter as your hero, or as anyone else."
        if as_hero:
            return "The scene needs a second hero. Will you enter?"
        if as_npc:
            return "You are in the wings. Enter as the Duke, Amanda, or anyone you invent."
        return "You are in the wings. Once two heroes have met, you may enter as another character."
    if len(state.stage) == 1:
        if scenes.lacks_second_hero(state):
            return "The stage is yours until a second hero enters."
        return "You are alone on stage. Play on, or close the scene."
    if state.scene and state.scene.done:
        return "Speak on, or close the scene."
    if state.plays_hero(seat):
        if state.scene and state.conflict_since > state.scene.opening:
            return "The conflict is settled. Play on, or close the scene."
        return "Speak, name a conflict or swear an oath."
    return f"You are {playing(state, seat)}. Speak to the heroes; they may challenge you."


def _between_scenes(state: State, seat: str) -> str:
    act = f"Act {numeral(state.act.number)}"
    bar = scenes.bar_open(state, seat)
    if allows(state, scenes.bar_end_act(state)):
        return f"{act} can end" + (", or you may open another scene." if allows(state, bar) else ".")
    if not allows(state, bar):
        assert bar
        return bar.message if seat in state.living() else "Wait for a hero to open a scene, then join it."
    if not state.act.scenes:
        return f"{act} begins. Open its first scene, if you dare."
    if seat in scenes.owing(state):
        return f"{act} still needs you. Open a scene."
    return "The stage is bare. Open a scene, or wait for another hero to."


def needs(state: State) -> list[NeedView]:
    """X9."""
    if state.phase != "play":
        return []
    wanted: list[NeedView] = [{"text": "A conflict", "met": state.act.had_conflict}]
    wanted += [
        {"text": f"A scene or a conflict for {name_of(state, seat)}", "met": seat in state.act.served}
        for seat in state.present_heroes()
        if not state.options.short
    ]
    if state.act.number == ACTS:
        wanted += [{"text": f"An entrance for {name}", "met": False} for name in scenes.unseen_royals(state)]
    return wanted


def warning(state: State) -> str | None:
    """X9, from Act III."""
    if state.phase == "play" and state.act.number >= 3 and (unseen := scenes.unseen_royals(state)):
        return f"{in_words(unseen)} must appear before Act V can end."
    return None
