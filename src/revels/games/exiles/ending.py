"""X24 and X25: the crown, the epilogues, and who has won."""

from revels.games.contract import Outcome
from revels.games.errors import Refusal
from revels.games.exiles.bars import Bar, require, unless_playing
from revels.games.exiles.moves import Crown, Epilogue
from revels.games.exiles.script import in_words, listed, name_of, write
from revels.games.exiles.state import AMANDA, DUKE, Note, Ref, State, hero_of


def ruler_part(ruler: str) -> Ref:
    return Ref("npc", number=DUKE if ruler == "duke" else AMANDA)


def crown(state: State, move: Crown) -> State:
    if state.phase == "over":
        require(state, unless_playing(state))
    if state.phase != "crowning":
        raise Refusal("X24", "The ruler is named after Act V, or once no hero lives.")
    if not all(map(state.in_play, move.line)):
        raise Refusal("X24", "Only the play's heroes can stand in the ducal line.")
    line = tuple(seat for seat in state.seats if seat in move.line)
    note: Note = (
        ruler_part(move.ruler),
        " keeps the crown." if move.ruler == "duke" else " takes the crown.",
    )
    if line:
        note = (*note, " In the ducal line: ", *listed(map(hero_of, line)), ".")
    state = state._replace(
        phase="over", ruler=move.ruler, ducal_line=line, scene=None, stage={}, demands={}, question=None
    )
    return write(state, move.seat, "crown", *note)


def bar_epilogue(state: State, seat: str) -> Bar:
    if state.phase != "over":
        return Refusal("X24", "Epilogues are spoken once the ruler has been named.")
    return Refusal("X24", "You have spoken your epilogue.") if seat in state.epilogues else None


def epilogue(state: State, move: Epilogue) -> State:
    require(state, bar_epilogue(state, move.seat))
    state = state._replace(epilogues=state.epilogues | {move.seat})
    return write(state, move.seat, "epilogue", text=move.text, speaker=hero_of(move.seat))


def claims(state: State, seat: str) -> list[str]:
    """X25: each ground on which this hero wins, if the play ends as things stand."""
    if not state.in_play(seat) or state.heroes[seat].fallen:
        return []
    hero = state.heroes[seat]
    best = max(rival.divine for s, rival in state.heroes.items() if state.in_play(s) and not rival.fallen)
    grounds = []
    if hero.redeemed_by:
        grounds.append(f"was redeemed by {name_of(state, hero.redeemed_by)}")
    if seat in state.ducal_line:
        grounds.append("stands in the ducal line")
    if hero.divine == best:
        grounds.append(f"has the best Divine ({best})")
    return grounds


def verdict(state: State, seat: str) -> str:
    """Why a hero has won or lost."""
    name = name_of(state, seat)
    if grounds := claims(state, seat):
        return f"{name} {in_words(grounds)}."
    if state.heroes[seat].fallen:
        return f"{name} paid every price and is fallen."
    return f"{name} has no way home, no place in the ducal line, and less Divine than another."


def outcome(state: State) -> Outcome | None:
    if state.phase != "over":
        return None
    winners = tuple(seat for seat in state.seats if claims(state, seat))
    return Outcome(winners, " ".join(verdict(state, seat) for seat in winners) or "Every hero is fallen.")
