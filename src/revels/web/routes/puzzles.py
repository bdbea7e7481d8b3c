"""Gambit's puzzles."""

from typing import Annotated, Any

from fastapi import Depends, Request
from fastapi.responses import HTMLResponse, RedirectResponse
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from revels.games.contract import Json
from revels.games.gambit.cast import NAME, Seat
from revels.puzzles import progress
from revels.puzzles.collection import Puzzle, puzzles
from revels.puzzles.frames import PuzzleFrame, frame
from revels.puzzles.tries import Try, judge, winning_move
from revels.records.jsonl import write_record
from revels.web.asking import Asker, Asking
from revels.web.callers import cookie, set_device_cookie
from revels.web.dependencies import Database, Who, Workers
from revels.web.errors import Problem
from revels.web.page import page
from revels.web.routing import Router, accepts

router = Router(tags=["puzzles"])


class PuzzleShown(TypedDict):
    number: int
    of: int
    """How many there are."""
    seat: Seat
    difficulty: int
    """It never falls as the number rises."""
    record: str
    """A game under the printed rules with no lines, which stops where `seat` is to move."""
    frame: PuzzleFrame


class PuzzleMoves(BaseModel):
    moves: Annotated[
        list[dict[str, Any]],
        Field(max_length=20, fail_fast=True, description="The solver's own moves so far, as in a record."),
    ]


class PuzzleTry(TypedDict):
    right: bool
    """Whether the solver still wins against any defence."""
    solved: bool
    replies: list[Json]
    """The others' moves since the solver's last, up to the solver's next turn or the end of the tricks."""
    refutation: list[Json]
    """Unless `right`: the first wrong move, and all four seats' play from there to the end of the tricks."""
    reason: str | None
    """The refutation in words, or how the puzzle was won."""
    frames: list[PuzzleFrame]
    """After each move of the refutation, or else after the last move and each reply."""


class OwnPuzzles(TypedDict):
    next: int
    of: int
    tried: int
    solved: int
    first_time: int
    """Solved with no wrong move and no hint."""


async def get_puzzle(number: int) -> Puzzle:
    if not 1 <= number <= len(puzzles()):
        raise Problem(404, "no_such_puzzle", f"The puzzles are numbered from 1 to {len(puzzles())}.")
    return puzzles()[number - 1]


Numbered = Annotated[Puzzle, Depends(get_puzzle)]


@router.get("/api/puzzles/{number}")
async def read_puzzle(number: int, puzzle: Numbered) -> PuzzleShown:
    """The last tricks of a game. One first move puts `seat` among the winners when the tricks end."""
    return {
        "number": number,
        "of": len(puzzles()),
        "seat": puzzle.seat,
        "difficulty": puzzle.difficulty,
        "record": write_record(puzzle.record),
        "frame": frame(puzzle.state, puzzle.seat),
    }


def _told(puzzle: Puzzle, tried: Try) -> PuzzleTry:
    states = [step.after for step in tried.refutation or tried.steps] or [tried.state]
    return {
        "right": tried.right,
        "solved": tried.solved,
        "replies": [step.move.as_json() for step in tried.steps[1:]],
        "refutation": [step.move.as_json() for step in tried.refutation],
        "reason": tried.reason,
        "frames": [frame(state, puzzle.seat) for state in states],
    }


async def _record(ask: Asker, puzzle: Puzzle, *, solved: bool) -> None:
    """Nothing is kept for a caller who is no player and has no cookie."""
    if ask.who.player or cookie(ask.request):
        await ask.write(lambda tx: progress.record(tx.db, ask.player(tx), puzzle, tx.now, solved=solved))


@router.post("/api/puzzles/{number}/tries")
@accepts(values=300)
async def try_puzzle(ask: Asking, lanes: Workers, puzzle: Numbered, body: PuzzleMoves) -> PuzzleTry:
    """Judges the solver's moves so far. The same moves always get the same replies."""
    told = await lanes.hints.run(lambda: _told(puzzle, judge(puzzle, body.moves)))
    if told["solved"] or not told["right"]:
        await _record(ask, puzzle, solved=told["solved"])
    return told


@router.post("/api/puzzles/{number}/hints")
@accepts(values=300)
async def puzzle_hint(ask: Asking, lanes: Workers, puzzle: Numbered, body: PuzzleMoves) -> Json:
    """A move that wins, after the solver's moves so far. It counts as a miss."""
    move = await lanes.hints.run(lambda: winning_move(puzzle, body.moves))
    await _record(ask, puzzle, solved=False)
    return move.as_json()


@router.get("/api/you/puzzles")
async def own_puzzles(who: Who, store: Database) -> OwnPuzzles:
    """How the caller has done, and the puzzle that suits them next."""
    results = await store.query(lambda db: progress.results_of(db, who.player))
    return {
        "next": progress.next_number(results),
        "of": len(puzzles()),
        "tried": len(results),
        "solved": sum(result.solved for result in results),
        "first_time": sum(result.first_time for result in results),
    }


@router.get("/puzzles", include_in_schema=False)
async def next_puzzle_page(who: Who, store: Database) -> RedirectResponse:
    number = (await own_puzzles(who, store))["next"]
    return RedirectResponse(f"puzzles/{number}", 303, {"Cache-Control": "no-store"})


@router.get("/puzzles/{number:int}", include_in_schema=False)
async def puzzle_page(request: Request, number: int, puzzle: Numbered) -> HTMLResponse:
    description = f"You are {NAME[puzzle.seat]}, and every hand is face up. One card wins. Which?"
    shown = await read_puzzle(number, puzzle)
    response = page(request, "puzzle", title=f"Gambit puzzle {number}", description=description, data=shown)
    set_device_cookie(request, response)
    return response
