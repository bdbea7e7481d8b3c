"""X10 to X17: conflicts, ties and what winning them costs."""

from typing import Literal

from revels.games.errors import Refusal
from revels.games.exiles import directions, facts
from revels.games.exiles.bars import Bar, require, unless_on_stage, unless_playing
from revels.games.exiles.moves import Ascend, Cost, Decline, Defend, Dispute, Narrate, TellLoss
from revels.games.exiles.options import Gift
from revels.games.exiles.script import playing, write
from revels.games.exiles.state import Conflict, Defeat, LineKind, Loss, Note, Ref, State, hero_of

COSTS: tuple[tuple[Cost, Gift, str], ...] = (
    ("loyalty", "divine", "is betrayed"),
    ("legacy", "divine", "is shown to be a lie"),
    ("token", "temper", "is lost"),
)
"""X16, in order: what is given up, the gift that drops, and what becomes of it."""

Result = Literal["challenger", "defender", "challenger_pays", "tie"]


def _fallen(state: State, seat: str) -> bool:
    return state.plays_hero(seat) and state.heroes[seat].fallen


def weigh(state: State, challenger: str, defender: str, gift: Gift, answer: Gift) -> tuple[Result, int, int]:
    """Who wins if this gift meets this answer, and the two scores. "tie" leaves it to the two heroes."""
    attack = state.score(state.stage[challenger].part, gift)
    defence = state.score(state.stage[defender].part, answer)
    result: Result
    if attack != defence:
        result = "challenger" if attack > defence else "defender"
    elif _fallen(state, challenger):
        result = "defender"
    elif _fallen(state, defender):
        result = "challenger"
    else:
        result = "tie" if state.plays_hero(defender) else "challenger_pays"
    return result, attack, defence


def answers_to(gift: Gift) -> tuple[Gift, ...]:
    """X11."""
    return (gift,) if gift == "temper" else (gift, "temper")


def bar_dispute(state: State, seat: str) -> Bar:
    if bar := unless_on_stage(state, seat, "X10"):
        return bar
    if not state.plays_hero(seat):
        return Refusal("X10", "Only a hero may name a conflict.")
    if state.conflict:
        return Refusal("X10", "One conflict must finish before another is named.")
    if len(state.stage) < 2:
        return Refusal("X10", "A conflict needs another character on stage.")
    return None


def dispute(state: State, move: Dispute) -> State:
    require(state, bar_dispute(state, move.seat))
    if move.target == move.seat or move.target not in state.stage:
        raise Refusal("X10", "Name a character on stage whom another seat plays.")
    if move.gift not in state.options.attack_gifts:
        raise Refusal("X10", f"At this table, {move.gift.title()} cannot name a conflict.")
    stake = facts.stake_named(state, move.stake) if move.stake else None
    given = stake.text if stake and not move.want else ""
    conflict = Conflict(state.moves, move.seat, move.target, move.gift, "defend", move.target, stake=stake)
    hero, target = hero_of(move.seat), state.stage[move.target].part
    return write(
        _with_conflict(state._replace(question=None), conflict),
        move.seat,
        "challenge",
        *(hero, " challenges ", target, f" with {move.gift.title()}."),
        text=move.text,
        speaker=hero,
        want=move.want or given,
        given=given,
        asks="want",
        direction=directions.challenge(state, move.gift, hero, target),
    )


def _with_conflict(state: State, conflict: Conflict | None) -> State:
    return state._replace(conflict=conflict, conflict_since=state.moves)


def _awaiting(state: State, seat: str, step: str, rule: str, nothing: str, duty: str) -> Conflict:
    require(state, unless_playing(state))
    conflict = state.conflict
    if conflict is None or conflict.step != step:
        raise Refusal(rule, nothing)
    if seat != conflict.asked:
        raise Refusal(rule, f"It is for {playing(state, conflict.asked)} to {duty}.")
    return conflict


def defend(state: State, move: Defend) -> State:
    conflict = _awaiting(state, move.seat, "defend", "X11", "There is no challenge to answer.", "answer")
    if move.gift not in answers_to(conflict.gift):
        choices = " or ".join(gift.title() for gift in answers_to(conflict.gift))
        raise Refusal("X11", f"Answer {conflict.gift.title()} with {choices}.")
    result, attack, defence = weigh(state, conflict.challenger, move.seat, conflict.gift, move.gift)
    counter = facts.counter_stake(state, conflict, move.stake)
    conflict = conflict._replace(answer=move.gift, scores=(attack, defence), counter=counter)
    note: Note = (
        state.stage[move.seat].part,
        f" answers with {move.gift.title()}, {defence} against {attack}. ",
    )
    kind: LineKind = "conflict"
    ending: Note
    direction: Note | None = None
    if result == "tie":
        state = _with_conflict(state, conflict._replace(step="tie", asked=conflict.challenger))
        kind, ending = "tie", ("Neither gives ground.",)
    elif result == "challenger_pays":
        kind, (state, ending) = "price", _pay_and_win(state, conflict, conflict.challenger)
    else:
        winner = conflict.challenger if result == "challenger" else move.seat
        state = _won(state, conflict, winner)
        ending = (state.stage[winner].part, " prevails.")
        loser = move.seat if winner != move.seat else conflict.challenger
        direction = directions.victory(state, state.stage[winner].part, state.stage[loser].part)
        if attack == defence:
            ending = ("The fallen win no ties: ", *ending)
    speaker = state.stage[move.seat].part
    cause: Note = (speaker, f" resists, meaning {counter.aim}. ") if counter else ()
    if counter and counter is conflict.stake:
        cause = (speaker, " wants the same, and disputes only who shall do it. ")
    direction = (*cause, *(direction or ending))
    return write(state, move.seat, kind, *note, *ending, text=move.text, speaker=speaker, direction=direction)


def _won(state: State, conflict: Conflict, winner: str, paid: Cost | None = None) -> State:
    """The result is settled, so it counts towards the act (X9) even if it is never narrated."""
    parties = (conflict.challenger, conflict.defender)
    loser = parties[parties[0] == winner]
    if state.plays_hero(loser):
        state = state._replace(last_defeat=Defeat(loser, state.stage[winner].part, conflict.line))
    served = state.act.served.union(filter(state.plays_hero, parties))
    state = state._replace(act=state.act._replace(had_conflict=True, served=served))
    conflict = conflict._replace(step="narrate", asked=loser, winner=winner, paid=paid)
    state = state._replace(results=state.results.appended((conflict, state.plays_hero(conflict.defender))))
    return _with_conflict(facts.won(state, conflict), conflict)


def _pay_and_win(state: State, conflict: Conflict, seat: str) -> tuple[State, Note]:
    """X16: the hero pays the next cost, and wins."""
    hero = state.heroes[seat]
    cost, gift, fate = COSTS[hero.paid]
    lower = max(0, getattr(hero, gift) - 1)
    hero = hero._replace(divine=lower) if gift == "divine" else hero._replace(temper=lower)
    hero = hero._replace(losses=(*hero.losses, Loss(state.moves)))
    note: Note = (
        hero_of(seat),
        f" ascends and prevails, at a price: the {cost.title()}",
        Ref(cost, seat),
        f" {fate}.",
    )
    if hero.fallen:
        note = (*note, " ", hero_of(seat), " is fallen.")
    return _won(state.with_hero(seat, hero), conflict, seat, cost), note


def _tied(state: State, seat: str) -> Conflict:
    return _awaiting(state, seat, "tie", "X15", "There is no tie to settle.", "ascend or decline")


def ascend(state: State, move: Ascend) -> State:
    state, note = _pay_and_win(state, _tied(state, move.seat), move.seat)
    return write(state, move.seat, "price", *note)


def decline(state: State, move: Decline) -> State:
    conflict = _tied(state, move.seat)
    part = hero_of(move.seat)
    if move.seat == conflict.challenger:
        state = _with_conflict(state, conflict._replace(asked=conflict.defender))
        return write(state, move.seat, "tie", part, " will not pay the price.")
    if state.options.reluctant_tie == "challenger_yields":
        note: Note = ("Nor will ", part, ". ", hero_of(conflict.challenger), " gives way.")
        return write(_won(state, conflict, move.seat), move.seat, "conflict", *note)
    state, note = _pay_and_win(state, conflict, conflict.challenger)
    return write(state, move.seat, "price", "Nor will ", part, ", and no tie may stand. ", *note)


def narrate(state: State, move: Narrate) -> State:
    conflict = _awaiting(
        state, move.seat, "narrate", "X13", "There is no outcome to tell yet.", "tell the outcome"
    )
    stake = conflict.gained
    news = (facts.sentence(state.story, conflict.stake.fact),) if state.story and conflict.stake else ()
    given = stake.won if stake and stake.won in move.text else ""
    state = _with_conflict(state, None)
    return write(state, move.seat, "outcome", text=move.text, asks="outcome", news=news, given=given)


def untold(state: State, seat: str) -> list[Cost]:
    """The prices that a hero has paid without saying how."""
    losses = state.heroes[seat].losses if seat in state.heroes else ()
    return [cost for (cost, _, _), loss in zip(COSTS, losses, strict=False) if loss.told is None]


def tell_loss(state: State, move: TellLoss) -> State:
    """Nothing waits for this, and it may come at any time after the price."""
    if move.cost not in untold(state, move.seat):
        raise Refusal("X16", f"Your {move.cost.title()} has not been lost, or you have told how already.")
    hero, index = state.heroes[move.seat], [cost for cost, _, _ in COSTS].index(move.cost)
    loss = hero.losses[index]._replace(told=state.moves)
    hero = hero._replace(losses=(*hero.losses[:index], loss, *hero.losses[index + 1 :]))
    note = (hero_of(move.seat), f" tells how the {move.cost.title()} {COSTS[index][2]}.")
    state = state.with_hero(move.seat, hero)
    return write(state, move.seat, "loss", *note, text=move.text, asks="loss", direction=(), about=loss.price)


def withdrawn(state: State, seat: str) -> tuple[State, str]:
    """Ends an absent player's conflict, keeping any result. Returns a sentence for the script too."""
    conflict = state.conflict
    if conflict is None or seat not in (conflict.challenger, conflict.defender):
        return state, ""
    return _with_conflict(
        state, None
    ), " The outcome goes untold." if conflict.winner else " The quarrel is dropped."
