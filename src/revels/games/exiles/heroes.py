"""X1 to X4: the seats, making heroes and writing their Exiles. X18: death."""

from revels.games.contract import TABLE
from revels.games.errors import Refusal
from revels.games.exiles.bars import Bar, require, unless_alive, unless_playing
from revels.games.exiles.moves import AskAnother, CreateHero, Die, WriteExile
from revels.games.exiles.scenes import offstage
from revels.games.exiles.script import name_of, write
from revels.games.exiles.state import ACTS, Hero, State, hero_of

FEWEST, MOST = 3, 6


def check_seats(seats: tuple[str, ...]) -> None:
    if not FEWEST <= len(seats) <= MOST:
        raise Refusal("X1", f"Exiles takes three to six seats, not {len(seats)}.")
    if len(set(seats)) < len(seats):
        raise Refusal("X1", "Two seats cannot have the same id.")
    if TABLE in seats or not all(seat.strip() for seat in seats):
        raise Refusal("X1", f"A seat's id cannot be blank or “{TABLE}”.")


def neighbour(state: State, seat: str) -> str:
    """X1: the seat on the right hand."""
    return state.seats[state.seats.index(seat) - 1]


def _unless_casting_or_playing(state: State) -> Bar:
    return None if state.phase == "casting" else unless_playing(state)


def bar_create(state: State, seat: str) -> Bar:
    if seat in state.heroes:
        return Refusal("X2", "This seat has made its hero already.")
    if state.late.get(seat, 1) > ACTS:
        return Refusal("X5", "No act is left for a new hero. You may play any other character.")
    return _unless_casting_or_playing(state)


def create(state: State, move: CreateHero) -> State:
    require(state, bar_create(state, move.seat))
    scores = (move.blade, move.policy, move.temper, move.divine)
    if sorted(scores) != [1, 2, 3, 4]:
        raise Refusal("X2", "Give the four gifts the scores 1, 2, 3 and 4, once each.")
    hero = Hero(move.name, *scores, move.loyalty, move.legacy, move.token, sheet=state.moves)
    part = hero_of(move.seat)
    return write(state.with_hero(move.seat, hero), move.seat, "book", part, " is cast away.", names=part)


def exile_writers(state: State, hero: str) -> list[str]:
    """The right-hand neighbour; if they are away, anyone else; if everyone is, the hero's own player."""
    if neighbour(state, hero) not in state.away:
        return [neighbour(state, hero)]
    return [seat for seat in state.seats if seat != hero and seat not in state.away] or [hero]


def bar_exile(state: State, seat: str, hero: str) -> Bar:
    if hero not in state.heroes:
        return Refusal("X4", "That seat has no hero to exile yet.")
    if state.heroes[hero].exile_fixed:
        return Refusal("X4", "An Exile cannot be changed once a scene has opened.")
    if seat not in exile_writers(state, hero):
        return Refusal(
            "X4", f"The Exile of {name_of(state, hero)} is for their right-hand neighbour to write."
        )
    return _unless_casting_or_playing(state)


def exiles_due(state: State, seat: str) -> list[str]:
    wanting = [each for each, hero in state.heroes.items() if hero.exile is None or hero.wants_another]
    return [hero for hero in wanting if not bar_exile(state, seat, hero)]


def exile(state: State, move: WriteExile) -> State:
    require(state, bar_exile(state, move.seat, move.hero))
    hero = state.heroes[move.hero]._replace(exile=state.moves, exiled_by=move.seat, wants_another=False)
    state = state.with_hero(move.hero, hero)
    return write(state, move.seat, "book", hero_of(move.hero), " is exiled.", text=move.text, asks="exile")


def bar_ask_another(state: State, seat: str) -> Bar:
    hero = state.heroes.get(seat)
    if hero is None or hero.exile is None:
        return Refusal("X4", "You have no Exile to send back yet.")
    if hero.exile_fixed:
        return Refusal("X4", "An Exile cannot be changed once a scene has opened.")
    if hero.wants_another:
        return Refusal("X4", "You have asked for another Exile already.")
    return _unless_casting_or_playing(state)


def ask_another(state: State, move: AskAnother) -> State:
    require(state, bar_ask_another(state, move.seat))
    state = state.with_hero(move.seat, state.heroes[move.seat]._replace(wants_another=True))
    return write(state, move.seat, "book", hero_of(move.seat), " asks for another Exile.")


def cast_is_ready(state: State) -> bool:
    """X4. Nobody waits for a hero whose player is away."""
    made = all(seat in state.heroes or seat in state.away for seat in state.seats)
    return made and bool(state.heroes) and all(hero.exile is not None for hero in state.heroes.values())


def bar_die(state: State, seat: str) -> Bar:
    if bar := unless_playing(state) or unless_alive(state, seat, "X18"):
        return bar
    return Refusal("X18", "Nobody dies while a conflict is unfinished.") if state.conflict else None


def die(state: State, move: Die) -> State:
    require(state, bar_die(state, move.seat))
    state = write(state, move.seat, "death", hero_of(move.seat), " dies.", text=move.text, asks="death")
    if state.plays_hero(move.seat):
        state = offstage(state, move.seat)
    state = state.with_hero(
        move.seat, state.heroes[move.seat]._replace(dead=True, changed_at=state.moves, exile_fixed=True)
    )
    if state.living():
        return state
    return state._replace(phase="crowning", stage_since=state.moves)
