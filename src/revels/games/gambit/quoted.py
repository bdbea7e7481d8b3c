"""The lines of the play that a game has put before each seat."""

from revels.games.contract import Quoted
from revels.games.gambit.state import Request, State


def _answered(request: Request) -> bool | None:
    """An answer that only the table allowed is neither right nor wrong."""
    if request.result != "answered":
        return False
    verdict = request.answer.verdict if request.answer else None
    return True if verdict and verdict["ruling"]["accepted"] else None


def quoted(state: State) -> list[Quoted]:
    """Each line that stood, for its requester and then its target. Only the referee can place one."""
    found, resting = [], dict(state.resting)
    for number, request in enumerate(state.requests):
        line = request.line
        if line and line.accepted and line.verdict and (secret := line.verdict["secret"]):
            place, (start, stop) = secret["place"]["line"], secret["spans"][0]
            found.append(Quoted(request.by, place, (start, stop), None))
            if number < resting.get(request.target, number + 1):
                found.append(Quoted(request.target, place, (start, stop), _answered(request)))
    return found
