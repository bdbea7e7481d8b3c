"""A whole game, kept as it was first recorded and told. A change to either is a change to the rules."""

from pathlib import Path

from revels.games.gambit import GAME
from revels.records.jsonl import read_record, write_record

HERE = Path(__file__).parent
RECORD = (HERE / "golden.jsonl").read_text("utf-8")


def test_the_golden_game_is_told_as_ever_and_written_back_unchanged():
    record = read_record(RECORD)
    assert GAME.outcome(record.state).winners == ("prospero", "ariel")
    assert (
        list(GAME.describe(record.header, record.moves))
        == (HERE / "golden.txt").read_text("utf-8").splitlines()
    )
    written = write_record(record)
    assert written.splitlines()[1:] == RECORD.splitlines()[1:]
    assert read_record(written).header == record.header


def test_g9_without_its_verdicts_the_referee_reaches_the_same_end():
    bare = RECORD.replace(', "accepted": true', "")
    assert "accepted" in RECORD
    assert "accepted" not in bare
    assert read_record(bare).state.won == read_record(RECORD).state.won


def test_a_record_may_stop_in_the_middle_of_a_trick():
    record = read_record("\n".join(RECORD.splitlines()[:3]))
    assert list(GAME.describe(record.header, record.moves))[-2:] == [
        "Trick 1, so far: Caliban K♣, Prospero 10♣.",
        "It is Miranda’s turn to play a card.",
    ]
    assert GAME.report(record.state) == {
        "legal": [{"seat": "miranda", "move": "play", "card": ["3C", "9C", "JC"]}],
        "won": {"prospero": [], "miranda": [], "ariel": [], "caliban": []},
    }
