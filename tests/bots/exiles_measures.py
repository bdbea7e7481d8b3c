"""What the benchmark and the tests measure in a play, from its moves and not from the bots' own reckoning."""

from collections import Counter
from functools import partial

from revels.bots.exiles.quarrels import prospect
from revels.games.exiles import GAME, story
from revels.games.exiles.plots.model import SIDES, Stake
from revels.games.exiles.script import render
from revels.games.exiles.state import AMANDA
from revels.games.exiles.views import line_view
from tests.bots.exiles_play import Play, played

WORDS_A_MINUTE, SECONDS_A_TAP = 200, 2


def steps(play):
    """Each move, with the states before and after it."""
    state = GAME.begin(play.table.header)
    for move in play.table.moves:
        before, state = state, GAME.apply(state, move)
        yield before, move, state


def _is_true(part, told):
    facts = all(told.facts[fact] in values for fact, values in part.when.items())
    return facts and set(part.after) <= told.marks and not set(part.unless) & told.marks


def audit(play):
    counts, settled = Counter(), {}
    for before, move, after in steps(play):
        told, act = before.story, before.act.number
        for name in (getattr(move, "passage", None), getattr(move, "reply", None)):
            if told and (part := told.plot.named.get(name)):
                counts["passages"] += 1
                counts["false"] += not _is_true(part, told)
        if move.move == "dispute" and move.seat in play.bots:
            stake = told and told.plot.named.get(move.stake)
            counts["refought"] += isinstance(stake, Stake) and settled.get(stake.fact, 0) >= act
            if move.target in play.people:
                counts["challenges"] += 1
                counts["winnable"] += prospect(before, move.seat, move.target, move.gift) != "challenger"
        if (fight := after.conflict) and fight.winner and fight.stake:
            settled[fight.stake.fact] = 5 if fight.paid else act
        counts["met"] |= all(map(after.plays_hero, after.seats))
    counts["islander"] = any(npc.said for npc in list(play.state.cast)[AMANDA + 1 :])
    return counts


def shapes(play):
    """For each scene: how many heroes come on, which kinds of NPC, and whether there is a fight."""
    scenes = {}
    for _, _, state in steps(play):
        if state.scene:
            _, others, fight = scenes.get(state.scene.opening, (0, frozenset(), False))
            npcs = {
                "ruler" if r.part.number <= AMANDA else "islander"
                for r in state.stage.values()
                if not r.is_hero
            }
            scenes[state.scene.opening] = (
                len(state.scene.entered),
                others | npcs,
                fight or bool(state.conflict),
            )
    return list(scenes.values())


def _shown(state, since):
    """The words that the person's screen has gained since that state: script, Chorus, choices and ending."""
    view = GAME.view(state, "person0")
    lines = [line_view(state, line) for line in state.script.before(len(state.script), 3)]
    texts = [
        words
        for line in lines
        if line["id"] > since.moves
        for words in (line["speaker"], line["note"], line["text"], line["want"], *line["news"])
    ]
    for opening in view["story"]["openings"][len(since.openings) :]:
        texts += [opening["chorus"], opening["news"], opening["question"]]
    if state.question != since.question:
        texts += [reply["text"] for reply in view["replies"]]
    texts += [f"{each['label']} {each['text']}" for each in view["offers"]["answers"]]
    if state.ruler and not since.ruler:
        texts += [render(state, note) for note in story.last_words(state)]
    return sum(len(words.split()) for words in texts if words)


def sitting(play):
    """The words, taps and minutes from Act I to the curtain, for a lone person who reads everything.

    Between two of their taps, the time is that of the reading or of the bots' waits, whichever is longer.
    """
    words, waits = [0], [0]
    for before, move, after in steps(play):
        if not after.openings:
            continue
        # The table's own moves are the person's yes to a proposal, and a bot opens a scene on Go on.
        if move.seat not in play.bots or move.move == "open":
            words, waits = [*words, 0], [*waits, 0]
        words[-1] += _shown(after, before)
        waits[-1] += play.waits.get(after.moves, 0)
    taps = len(words) - 1
    seconds = sum(max(60 * count / WORDS_A_MINUTE, wait) for count, wait in zip(words, waits, strict=True))
    return sum(words), taps, (seconds + taps * SECONDS_A_TAP) / 60


def ending(play):
    return story.crowned_ending(play.state).title


def stake_of(side, play, replies):
    named = play.state.story.plot.named
    return next((each for each in replies if getattr(named.get(each["id"]), "side", None) == side), None)


def in_act_two(side):
    """Takes this side's stake in Act II, and the first or the last of any other replies."""

    def choose(play, replies):
        if play.state.act.number != 2:
            return None
        return stake_of(side, play, replies) or replies[0 if side == "duke" else -1]

    return choose


def opponents(seed, plot, bots=2):
    """How often each bot challenges a person who keeps to one side throughout."""
    fights = played(seed, bots, plot, choose=partial(stake_of, SIDES[seed % 2])).state.results
    return Counter(fight.challenger for fight, _ in fights if fight.defender == "person0")


def later_words(seed, plot, side):
    """The Chorus of Acts III to V, and the ending. The play goes only as far as they are asked for."""
    play = Play(seed, plot=plot, choose=in_act_two(side), earnest=2)
    for act in (3, 4, 5):
        state = play.until(lambda state, act=act: state.act.number == act).state
        yield render(state, state.openings[-1].chorus)
    state = play.until(lambda state: state.ruler).state
    yield from (render(state, note) for note in story.last_words(state))
