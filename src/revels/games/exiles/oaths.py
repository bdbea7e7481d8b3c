"""X20 to X23: oaths, being forsworn, and finding a fellow hero a way home."""

from revels.games.contract import TABLE
from revels.games.errors import Refusal
from revels.games.exiles.bars import Bar, require, unless_on_stage, unless_playing
from revels.games.exiles.moves import (
    DemandOath,
    Forsworn,
    OfferWayHome,
    Redeem,
    RefuseOath,
    RejectWayHome,
    Swear,
)
from revels.games.exiles.script import listed, name_of, write
from revels.games.exiles.state import Note, Oath, Ref, Role, State, hero_of


def below(state: State, seat: str, divine: int) -> list[str]:
    """The other seats on stage whose characters have less Divine."""
    return [s for s, role in state.stage.items() if s != seat and state.score(role.part, "divine") < divine]


def bar_swear(state: State, seat: str) -> Bar:
    if bar := unless_on_stage(state, seat, "X20"):
        return bar
    if not state.plays_hero(seat):
        return Refusal("X20", "Only a hero may swear an oath.")
    if len(state.stage) < 2:
        return Refusal("X20", "An oath is sworn before another character on stage.")
    return None


def _answered(state: State, seat: str) -> State:
    return state._replace(demands={hero: by for hero, by in state.demands.items() if hero != seat})


def swear(state: State, move: Swear) -> State:
    require(state, bar_swear(state, move.seat))
    divine = state.heroes[move.seat].divine
    hearers = tuple(state.stage[seat].part for seat in below(state, move.seat, divine))
    floor = max((state.score(part, "divine") for part in hearers), default=None)
    oath = Oath(state.moves, move.seat, divine, hearers, floor)
    state = _answered(state, move.seat)._replace(oaths=state.oaths.appended(oath))
    part = hero_of(move.seat)
    belief: Note = (", and ", *listed(hearers), " must believe it.") if hearers else (".",)
    return write(
        state, move.seat, "oath", part, " swears an oath", *belief, text=move.text, speaker=part, asks="oath"
    )


def believers(state: State, oath: Oath) -> list[str]:
    """X20: who must believe it now. It binds for its own scene, those who enter later too."""
    if oath.found or state.scene is None or oath.line < state.scene.opening:
        return []
    lower = below(state, oath.seat, oath.divine)
    return [seat for seat, role in state.stage.items() if seat in lower or role.part in oath.hearers]


def bar_demand(state: State, seat: str, target: str) -> Bar:
    if bar := unless_on_stage(state, seat, "X21"):
        return bar
    if not state.plays_hero(target):
        return Refusal("X21", "An oath can be demanded only of a hero on stage.")
    if target not in below(state, seat, state.score(state.stage[seat].part, "divine")):
        return Refusal("X21", "You may demand an oath only of a hero with lower Divine.")
    if target in state.demands:
        return Refusal("X21", f"An oath has been demanded of {name_of(state, target)} already.")
    return None


def demand(state: State, move: DemandOath) -> State:
    require(state, bar_demand(state, move.seat, move.target))
    part = state.stage[move.seat].part
    state = state._replace(demands={**state.demands, move.target: Role(part, state.moves)})
    note = (part, " demands an oath of ", hero_of(move.target), ".")
    return write(state, move.seat, "oath", *note, text=move.text, speaker=part)


def refuse(state: State, move: RefuseOath) -> State:
    require(state, unless_playing(state))
    if move.seat not in state.demands:
        raise Refusal("X21", "Nobody has demanded an oath of you.")
    part = hero_of(move.seat)
    state = _answered(state, move.seat)
    return write(state, move.seat, "oath", part, " will not swear.", text=move.text, speaker=part)


def bar_forsworn(state: State, oath: Oath) -> Bar:
    if state.phase == "over":
        return unless_playing(state)
    if oath.found:
        return Refusal("X22", f"That oath has been found {oath.found} already.")
    if state.heroes[oath.seat].dead:
        return Refusal("X18", "The dead cannot be forsworn.")
    if oath.seat in state.away:
        return Refusal("X22", "The swearer's player is away, and silence never costs a point.")
    return None


def divine_after(state: State, oath: Oath, how: str) -> int:
    """X22."""
    divine = state.heroes[oath.seat].divine - 1
    if how == "false" and oath.floor is not None:
        divine = min(divine, oath.floor)
    return max(0, divine)


def oath_numbered(state: State, number: int) -> Oath:
    if not 1 <= number <= len(state.oaths):
        raise Refusal("X22", f"There is no oath {number}.")
    return state.oaths[number - 1]


def forsworn(state: State, move: Forsworn) -> State:
    oath = oath_numbered(state, move.oath)
    if move.seat not in (TABLE, oath.seat):
        raise Refusal("X22", "Only the swearer may confess, and only the table may find against them.")
    require(state, bar_forsworn(state, oath))
    hero, divine = state.heroes[oath.seat], divine_after(state, oath, move.how)
    state = state.with_hero(oath.seat, hero._replace(divine=divine))
    state = state._replace(oaths=state.oaths.replaced(move.oath - 1, oath._replace(found=move.how)))
    found = " stands forsworn: the oath" if move.seat == TABLE else " confesses that the oath"
    fall = f"Divine falls to {divine}." if divine < hero.divine else "Divine can fall no further."
    note = (hero_of(oath.seat), found, Ref("line", number=oath.line), f" was {move.how}.")
    return write(state, move.seat, "forsworn", *note, f" {fall}", direction=note)


def bar_redeem(state: State, rescuer: str, hero: str) -> Bar:
    if bar := unless_playing(state):
        return bar
    if not state.plays_hero(rescuer):
        return Refusal("X23", "The rescuer must be a living hero on stage.")
    if hero == rescuer:
        return Refusal("X23", "No hero can redeem their own Exile.")
    if not state.in_play(hero):
        return Refusal("X23", "That seat has no hero to bring home.")
    if state.heroes[hero].exiled_by == rescuer:
        return Refusal("X23", "Nobody can redeem the Exile that they wrote.")
    if state.heroes[hero].redeemed_by:
        return Refusal("X23", f"{name_of(state, hero)} has a way home already.")
    if hero in state.away:
        return Refusal("X23", "That hero's player is away, and nobody can consent for them.")
    return None


def offer(state: State, move: OfferWayHome) -> State:
    require(state, bar_redeem(state, move.rescuer, move.hero))
    note = (hero_of(move.rescuer), " offers ", hero_of(move.hero), " a way home.")
    return write(state, move.seat, "direction", *note, text=move.text, asks="way_home")


def reject(state: State, move: RejectWayHome) -> State:
    require(state, unless_playing(state))
    if not state.in_play(move.hero) or state.heroes[move.hero].redeemed_by:
        raise Refusal("X23", "That seat has no hero who is still in exile.")
    note = ("It does not happen so, and ", hero_of(move.hero), " is still in exile.")
    return write(state, move.seat, "book", *note)


def redeem(state: State, move: Redeem) -> State:
    require(state, bar_redeem(state, move.rescuer, move.hero))
    rescuer = state.heroes[move.rescuer]
    state = state.with_hero(move.rescuer, rescuer._replace(divine=rescuer.divine + 1))
    state = state.with_hero(
        move.hero,
        state.heroes[move.hero]._replace(redeemed_by=move.rescuer, changed_at=state.moves, exile_fixed=True),
    )
    rise = f", whose Divine rises to {rescuer.divine + 1}."
    note = (hero_of(move.hero), " is redeemed from exile by ", hero_of(move.rescuer))
    return write(
        state, move.seat, "grace", *note, rise, text=move.text, asks="way_home", direction=(*note, ".")
    )
