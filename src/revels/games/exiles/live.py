"""A live table: whom play waits for, and which moves go to a vote, go stale or can be taken back."""

from collections.abc import Sequence

from revels.games.contract import TABLE, Motion, Submission, TableContext, Wait
from revels.games.errors import Refusal
from revels.games.exiles import facts, heroes, scenes, story
from revels.games.exiles import moves as m
from revels.games.exiles.attendance import WAIVERS
from revels.games.exiles.bars import allows
from revels.games.exiles.edits import striking
from revels.games.exiles.ending import ruler_part
from revels.games.exiles.oaths import divine_after, oath_numbered
from revels.games.exiles.rules import RULE_NUMBERS, Decision, apply, check_player
from revels.games.exiles.script import in_words, name_of, words_of
from revels.games.exiles.state import State, numeral


def submit(state: State, move: m.AnyMove, context: TableContext) -> Submission:
    check_player(state, move.seat)
    if isinstance(move, m.StrikeWords | m.Attendance | m.OfferWayHome | m.RejectWayHome | m.Avoid):
        raise Refusal(RULE_NUMBERS.get(move.move), "That move is the table's own, and cannot be sent.")
    worded = isinstance(move, m.Speak) and (move.reply or move.about)
    if isinstance(move, m.Speak | m.Aside | m.Direct | m.Amend | m.Epilogue) and not (move.text or worded):
        raise Refusal(None, "Write something first.")
    if move.seat not in context.bots and _only_for_bots(move):
        raise Refusal(None, "Only a bot sends “done”, “passage”, “quotes” or “replies”.")
    _check_name(state, move)
    if isinstance(move, m.SetPlot):
        move = move.model_copy(update={"plot_file": move.plot and story.source_of(move.plot)})
    if isinstance(move, m.SetFact) and move.fact not in facts.known(state, move.seat):
        raise Refusal(None, "You can propose to change only a fact that you know.")
    if isinstance(move, m.Objection):
        apply(state, move)
        question = f"{name_of(state, move.seat)} objects that a line ascribes a base act to them. Strike it?"
        return Submission((move,), Motion(question, (striking(state, move.line),)))
    confession = isinstance(move, m.Forsworn) and oath_numbered(state, move.oath).seat == move.seat
    if confession or not isinstance(move, Decision | m.Forsworn):
        return Submission((move,))
    decision = move.model_copy(update={"seat": TABLE})
    apply(state, decision)
    if not isinstance(decision, m.Redeem):
        return Submission(motion=Motion(_question(state, decision), (decision,)))
    rescuer, hero = decision.rescuer, decision.hero
    question = f"Has {name_of(state, rescuer)} found {name_of(state, hero)} a way home?"
    # One person need not be shown their own words before they vote.
    if not decision.text or (context.people == 1 and not decision.stock):
        return Submission(motion=Motion(question, (decision,), consent=hero))
    offer = m.OfferWayHome(**decision.model_dump(exclude={"move"}) | {"seat": move.seat})
    wordless = m.Redeem(seat=TABLE, rescuer=rescuer, hero=hero)
    rejection = m.RejectWayHome(seat=TABLE, hero=hero)
    return Submission((offer,), Motion(question, (wordless,), (rejection,), consent=hero))


def _only_for_bots(move: m.AnyMove) -> bool:
    return isinstance(move, m.Done) or any(
        getattr(move, field, 0) for field in ("passage", "quotes", "replies")
    )


def _check_name(state: State, move: m.AnyMove) -> None:
    """No two characters share a name. Old records may break this, so `apply` lets it pass."""
    if isinstance(move, m.Enter) and move.npc and scenes.find_npc(state, move.npc) is None:
        names = (name_of(state, seat) for seat in state.heroes)
        if scenes.npc_key(move.npc) in map(scenes.npc_key, names):
            raise Refusal("X7", "That is a hero’s name. Give the character another.")
    elif isinstance(move, m.CreateHero | m.RewriteSheet):
        renamed = move.name != name_of(state, move.seat)
        others = {scenes.npc_key(name_of(state, seat)) for seat in state.heroes if seat != move.seat}
        if renamed and (scenes.npc_key(move.name) in others or scenes.find_npc(state, move.name) is not None):
            raise Refusal("X3", "Another character has that name. Give your hero another.")


def _question(state: State, move: m.AnyMove) -> str:
    match move:
        case m.Forsworn():
            oath = oath_numbered(state, move.oath)
            return (
                f"Was oath {move.oath}, sworn by {name_of(state, oath.seat)}, {move.how}? "
                f"Their Divine would be {divine_after(state, oath, move.how)}."
            )
        case m.Crown():
            heirs = [name_of(state, seat) for seat in state.seats if seat in move.line] or ["no hero"]
            return (
                f"Crown {words_of(state, ruler_part(move.ruler))}, with {in_words(heirs)} in the ducal line?"
            )
        case m.SetPlot():
            plot = story.plot_named(move.plot, move.plot_file)
            return f"Take up the plot “{plot.title}”?" if plot else "Go on without the plot?"
        case m.SetFact():
            return f"Shall this be true? {facts.voted_sentence(state, move)}"
        case m.Waive():
            return f"This once, let {WAIVERS[move.rule]} ({move.rule})?"
    return f"End Act {numeral(state.act.number)}?"


def waits(state: State) -> list[Wait]:
    """The most pressing first. A scene that is simply being played waits for nobody."""
    if state.conflict:
        return [Wait(state.conflict.asked, "turn", state.conflict_since)]
    since: dict[str, int] = {}
    if state.phase == "casting":
        since = {seat: 0 for seat in state.seats if seat not in state.heroes}
        for seat, hero in state.heroes.items():
            if hero.exile is None:
                for writer in heroes.exile_writers(state, seat):
                    since.setdefault(writer, hero.sheet)
    elif state.phase == "play":
        since = {seat: by.since for seat, by in state.demands.items()}
        if state.question:
            since[state.question.hearer] = state.question.line
        if state.scene is None:
            openers = [s for s in state.present_heroes() if allows(state, scenes.bar_open(state, s))]
            owing = [seat for seat in scenes.owing(state) if seat in openers]
            wanted = owing or (openers if scenes.bar_end_act(state) else [])
            since = dict.fromkeys(wanted, state.stage_since)
        elif scenes.lacks_second_hero(state):
            wings = [seat for seat in state.present_heroes() if seat not in state.scene.entered]
            wings.sort(key=lambda seat: seat in state.act.served)
            since |= dict.fromkeys(wings, state.stage_since)
    return [Wait(seat, "turn", moves) for seat, moves in since.items() if seat not in state.away]


def awaits_proposal(state: State) -> bool:
    """The act can end (X9), or the ruler is to be named (X24)."""
    return state.phase == "crowning" or allows(state, scenes.bar_end_act(state))


def prompted_at(state: State, move: m.AnyMove) -> int:
    """Speech answers no prompt, and so never goes stale, unless it is a reply."""
    match move:
        case m.Speak() if move.reply and state.question:
            return state.question.line
        case m.Defend() | m.Ascend() | m.Decline() | m.Narrate():
            return state.conflict_since
        case m.Dispute():
            # The outcome that was shown belongs to the character whom the target played at the time.
            target = state.stage.get(move.target)
            return max(state.conflict_since, target.since if target else 0)
        case m.Enter() | m.CloseScene():
            return state.scene.opening if state.scene else 0
        case m.Exit():
            return state.stage[move.seat].since if move.seat in state.stage else 0
        case m.RefuseOath():
            return state.demands[move.seat].since if move.seat in state.demands else 0
        case m.SetFact():
            return state.story.since if state.story else 0
        case m.EndAct() | m.Waive():
            return state.act.since
    return 0


def rewind(moves: Sequence[m.AnyMove], seats: frozenset[str]) -> int:
    """Back to before the person's last move, or the table's last decision if that came later."""
    for index in reversed(range(len(moves))):
        move = moves[index]
        if isinstance(move, m.StrikeWords):
            raise Refusal(None, "Words have been struck since your last move, and a strike is never undone.")
        if move.seat in seats or (
            move.seat == TABLE and not isinstance(move, m.Attendance | m.Avoid | m.SetPlot)
        ):
            return index
    raise Refusal(None, "You have made no move to take back.")
