import pytest

AGENTS = """
import json, os, sys

def first(view, moves, rng):
    print("thinking")
    return moves[0]

def chancy(view, moves, rng):
    return rng.choice(moves)

def noting(view, moves, rng):
    with open("seen.jsonl", "a") as file:
        print(json.dumps([view, moves]), file=file)
    return next((move for move in moves if move["move"] == "trade"), moves[0])

def once(fault):
    def agent(view, moves, rng):
        due = view["seat"] == "ariel" and len(view["hand"]) == 7 and view["phase"] == "play"
        return fault(moves) if due else moves[0]
    return agent

def spin(moves):
    # In C, where no signal handler can interrupt it.
    return sum(range(10**15))

def tamper(moves):
    moves[0]["card"] = "2C"
    return moves[0]

raising = once(lambda moves: 1 / 0)
exiting = once(lambda moves: sys.exit(3))
crashing = once(lambda moves: os._exit(7))
hanging = once(spin)
tampering = once(tamper)

def quoting(view, moves, rng):
    if view["phase"] == "recite":
        return {"move": "recite", "text": "We are such stuff as dreams are made on"}
    return moves[0]

quoting.recites = True
"""


@pytest.fixture
def mine(tmp_path, monkeypatch):
    """A working folder that holds a student's agents, in `mine.py`."""
    (tmp_path / "mine.py").write_text(AGENTS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    return tmp_path
