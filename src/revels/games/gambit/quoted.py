"""The lines of the play that a game has put before each seat."""

from revels.games.contract import Quoted
from revels.games.gambit.state import State


def quoted(state: State) -> list[Quoted]:
    """Each line that stood, for its requester and then its target. Only the referee can place one."""
    found = []
    for request in state.requests:
        line = request.line
        if line and line.accepted and line.verdict and (secret := line.verdict["secret"]):
            place, (start, stop) = secret["place"]["line"], secret["spans"][0]
            found.append(Quoted(request.by, place, (start, stop), None))
            found.append(Quoted(request.target, place, (start, stop), request.result == "answered"))
    return found
