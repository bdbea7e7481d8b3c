"""What each seat may send now."""

from revels.games.contract import Json
from revels.games.gambit import guessing, tricks
from revels.games.gambit.requests import requestable
from revels.games.gambit.state import State


def legal(state: State, seat: str) -> list[Json]:
    """An aside is listed only while play waits for it, so that a seat with moves is always wanted."""
    if state.request and (guesser := guessing.awaited(state)):
        return [{"seat": seat, "move": "guess"}] if seat == guesser else []
    if state.phase == "over" or seat != state.turn:
        return []
    if state.phase == "play":
        return [{"seat": seat, "move": "play", "card": tricks.playable(state)}]
    decline = {"seat": seat, "move": "pass"}
    if state.held:
        return [decline, {"seat": seat, "move": "appeal"}]
    if state.phase != "trade":
        return [{"seat": seat, "move": state.phase}, decline]
    asks: list[Json] = [
        {"seat": seat, "move": "trade", "target": target, "give": list(state.won[state.turn]), "take": take}
        for target, take in requestable(state, state.turn).items()
    ]
    return [*asks, decline]
