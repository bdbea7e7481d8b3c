import io
import json
import zipfile

import pytest

import revels
from revels.puzzles.collection import puzzles
from revels.puzzles.progress import SAME_SEAT
from revels.puzzles.tries import winning_move
from tests.evening import refusal
from tests.harness import guest
from tests.players.people import link_of, sign_in
from tests.store.services import sql


def solve(person, number):
    """Plays as a program would, on its own copy of the game. Gives that game."""
    game, moves = revels.read_record(person.ask("GET", f"/api/puzzles/{number}")["record"]), []
    while True:
        moves.append(winning_move(puzzles()[number - 1], moves).as_json())
        tried = person.ask("POST", f"/api/puzzles/{number}/tries", {"moves": moves})
        assert tried["right"]
        for move in (moves[-1], *tried["replies"]):
            game = game.apply(move)
        if tried["solved"]:
            return game


def wrong_move(person, number):
    game = revels.read_record(person.ask("GET", f"/api/puzzles/{number}")["record"])
    right = winning_move(puzzles()[number - 1], []).as_json()
    return next(move for move in game.legal_moves() if move != right)


@pytest.mark.parametrize("number", [1, 100, 200])
def test_a_program_with_no_cookie_solves_a_puzzle_on_its_record(server, number):
    program = guest(server)
    puzzle = program.ask("GET", f"/api/puzzles/{number}")
    start = revels.read_record(puzzle["record"])
    assert (start.turn, start.options["recitation"]) == (puzzle["seat"], "off")
    view = solve(program, number).view()
    assert puzzle["seat"] in view["safe"]
    assert (view["tricks"], view["turns"]) == (12, 0)
    assert not program.cookies


def test_a_trade_from_before_the_puzzle_is_never_shown(server):
    number = next(n for n, puzzle in enumerate(puzzles(), 1) if "/" in puzzle.moves.split()[-1])
    program, move = guest(server), winning_move(puzzles()[number - 1], []).as_json()
    first = program.ask("GET", f"/api/puzzles/{number}")["frame"]
    second = program.ask("POST", f"/api/puzzles/{number}/tries", {"moves": [move]})["frames"][0]
    assert first["view"]["request"] is second["view"]["request"] is None


def test_a_wrong_move_is_answered_by_the_defence_that_beats_it(server):
    program = guest(server)
    puzzle, wrong = program.ask("GET", "/api/puzzles/100"), wrong_move(program, 100)
    tried = program.ask("POST", "/api/puzzles/100/tries", {"moves": [wrong]})
    assert (tried["right"], tried["solved"]) == (False, False)
    assert tried["refutation"][: 1 + len(tried["replies"])] == [wrong, *tried["replies"]]
    game = revels.read_record(puzzle["record"])
    for move in tried["refutation"]:
        game = game.apply(move)
    assert game.view()["tricks"] == 12
    assert puzzle["seat"] not in game.view()["safe"]
    assert tried["reason"].startswith("Trick ")
    assert (
        "No move wins"
        in refusal(program.post("/api/puzzles/100/hints", json={"moves": [wrong]}), 422, "illegal")["message"]
    )


@pytest.mark.parametrize("number", [0, -1, 100_000])
def test_a_puzzle_that_is_not_there_is_refused_with_the_numbers_that_are(server, number):
    assert (
        "from 1 to" in refusal(guest(server).get(f"/api/puzzles/{number}"), 404, "no_such_puzzle")["message"]
    )


@pytest.mark.parametrize(
    ("move", "code", "rule", "cause"),
    [
        ({"move": "play", "card": "ZZ"}, "malformed", None, "card"),
        ({}, "malformed", None, "“move” is missing"),
        ({"move": "play", "card": "KC"}, "illegal", "G3", "does not hold"),
        ({"move": "pass"}, "illegal", "G6", "play a card"),
        ({"move": "finish"}, "illegal", None, "play a card, trade or pass"),
        ({"seat": "nobody", "move": "play", "card": "KC"}, "illegal", None, "not a seat"),
    ],
)
def test_a_bad_move_is_refused_with_its_cause(server, move, code, rule, cause):
    error = refusal(guest(server).post("/api/puzzles/1/tries", json={"moves": [move]}), 422, code, rule)
    assert cause in error["message"]


def browser(server):
    person = guest(server)
    assert person.get("/puzzles", follow_redirects=True).url.path == "/puzzles/1"
    return person


def own(person):
    return person.ask("GET", "/api/you/puzzles")


def miss(person, number):
    person.ask("POST", f"/api/puzzles/{number}/tries", {"moves": [wrong_move(person, number)]})


def test_a_solution_leads_to_a_harder_puzzle_and_a_miss_or_a_hint_to_an_easier(server):
    ann, served = browser(server), [1]
    for _ in range(3):
        solve(ann, served[-1])
        served.append(own(ann)["next"])
    miss(ann, served[-1])
    solve(ann, served[-1])
    served.append(own(ann)["next"])
    ann.ask("POST", f"/api/puzzles/{served[-1]}/hints", {"moves": []})
    served.append(own(ann)["next"])
    assert served == pytest.approx([1, 21, 40, 58, 32, 8], abs=SAME_SEAT)
    assert [own(ann)[count] for count in ("tried", "solved", "first_time")] == [5, 4, 3]
    assert ann.get("/puzzles").headers["location"] == f"puzzles/{served[-1]}"


def test_puzzles_are_merged_downloaded_and_erased_with_their_player(own_app):
    phone, laptop = browser(own_app), browser(own_app)
    miss(phone, 1)
    solve(laptop, 1)
    miss(laptop, 2)
    miss(laptop, 3)
    solve(phone, 3)
    sign_in(laptop, link_of(phone), merge=True)
    assert [own(phone)[count] for count in ("tried", "solved", "first_time")] == [3, 2, 0]
    kept = json.loads(
        zipfile.ZipFile(io.BytesIO(phone.get("/api/you/download").content)).read("puzzles.json")
    )
    assert [result["solved"] for result in kept] == [True, False, True]
    phone.ask("DELETE", "/api/you")
    assert sql(own_app.database, "SELECT * FROM puzzle_results") == []
