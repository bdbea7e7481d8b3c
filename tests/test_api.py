import re
from pathlib import Path
from random import Random

import pytest

import revels

ROOT = Path(__file__).parent.parent


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_in_the_manual_run(page, tmp_path, monkeypatch):
    blocks = re.findall(r"^```python\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.DOTALL | re.MULTILINE)
    assert blocks or "python.md" not in page
    monkeypatch.chdir(tmp_path)
    for block in blocks:
        exec(compile(block, page, "exec"), {})


def test_every_legal_move_applies_and_leaves_the_earlier_game_as_it_was():
    game, rng = revels.start(seed=1, recitation="off"), Random(1)
    while not game.over:
        before, moves = game.record(), game.legal_moves()
        following = [game.apply(move) for move in rng.sample(moves, min(len(moves), 3))]
        assert {move["seat"] for move in moves} == {game.turn}
        assert game.record() == before
        game = following[0]
    assert (game.turn, game.legal_moves()) == (None, [])
    with pytest.raises(revels.Refusal, match="over"):
        game.apply({"move": "pass"})
    with pytest.raises(ValueError, match="over"):
        game.bot_move()


def test_a_game_with_lines_is_recorded_with_its_verdicts_and_read_back(tmp_path):
    game = revels.start(seed=3)
    while not game.over:
        assert game.bot_move(seed=1) == game.bot_move(seed=1)
        game = game.apply(game.bot_move(seed=1))
    lines = [move for move in game.moves if move["move"] == "recite"]
    assert lines
    assert all(move["accepted"] is True for move in lines)
    (tmp_path / "game.jsonl").write_text(game.record(), "utf-16")
    for source in (game.record(), game.record().encode(), tmp_path / "game.jsonl"):
        again = revels.read_record(source)
        assert (again.moves, again.winners, again.over) == (game.moves, game.winners, True)


def test_a_view_holds_one_hand_and_is_the_callers_own_to_change():
    game = revels.start(seed=2, preset="balanced", act3_turns=9)
    assert (game.options["act3_turns"], game.options["empty_pile_wins"]) == (9, False)
    assert game.view()["hand"] == []
    game.view("ariel")["hand"].clear()
    assert len(game.view("ariel")["hand"]) == 12
    assert not any(f"'{card}'" in repr(game.view("ariel")) for card in game.view("miranda")["hand"])


def test_exiles_is_played_through_the_same_calls():
    game = revels.start("exiles", seats=["ann", "ben", "cat"])
    gifts = {"blade": 1, "policy": 2, "temper": 3, "divine": 4, "loyalty": "", "legacy": "", "token": ""}
    for seat in game.seats:
        game = game.apply({"seat": seat, "move": "create", "name": seat.title(), **gifts})
    for seat in game.seats:
        game = game.apply(next(move for move in game.legal_moves(seat) if move["move"] == "exile"))
    game = game.apply({"seat": "ann", "move": "open", "text": "A heath."})
    assert revels.read_record(game.record()).view("ann") == game.view("ann")
    with pytest.raises(ValueError, match="no bots"):
        game.bot_move()


@pytest.mark.parametrize(
    ("attempt", "error", "cause"),
    [
        (lambda game: game.apply({"move": "play", "card": "2C"}), revels.Refusal, "G2"),
        (lambda game: game.apply({"move": "play", "card": "11X"}), revels.Malformed, "not a card"),
        (lambda game: game.apply("KC"), revels.Malformed, "move"),
        (lambda game: game.apply({"seat": "table", "move": "offer", "lines": []}), revels.Malformed, "live"),
        (lambda game: game.view("gonzalo"), revels.Malformed, "not a seat"),
        (lambda game: game.bot_move(4), ValueError, "1, 2 or 3"),
        (lambda game: revels.start("chess"), revels.Malformed, "not a game"),
        (lambda game: revels.start(trumps=True), revels.Malformed, "trumps"),
        (lambda game: revels.start(preset="wild"), revels.Malformed, "printed and balanced"),
        (lambda game: revels.start(seats=["ann"]), revels.Malformed, "always"),
        (lambda game: revels.start("exiles"), (revels.Malformed, revels.Refusal), "(?i)seats|three"),
        (lambda game: revels.read_record(game.record() + "{}"), revels.RecordError, "Line 2"),
        (lambda game: revels.read_record("game.jsonl"), revels.RecordError, "pathlib.Path"),
    ],
)
def test_bad_input_names_its_cause(attempt, error, cause):
    with pytest.raises(error, match=cause):
        attempt(revels.start(seed=0))
