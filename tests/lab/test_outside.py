import pytest

from revels.lab.outside import AgentError, Outside

MOVES = [{"seat": "ariel", "move": "pass"}]
PARALLEL = """
import multiprocessing

def agent(view, moves, rng):
    with multiprocessing.Pool(1) as pool:
        return moves[pool.apply(abs, [0])]
"""
ONCE = """
import os, pathlib

pathlib.Path("imported").touch(exist_ok=False)

def agent(view, moves, rng):
    os._exit(3)
"""


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def loaded(name, source):
        (tmp_path / name).write_text(source)
        return Outside(f"{name}:agent", timeout=150)

    return loaded


def test_an_agent_may_start_processes(load):
    assert load("parallel.py", PARALLEL).ask({}, MOVES, 0).move == MOVES[0]


def test_an_import_that_fails_after_a_crash_is_one_more_fault(load):
    agent = load("once.py", ONCE)
    first, second = agent.ask({}, MOVES, 0), agent.ask({}, MOVES, 0)
    assert (first.fault, second.fault) == ("crashed", "crashed")
    assert "FileExistsError" in second.traceback


@pytest.mark.parametrize("name", ["random.py", "my.v2.py"])
def test_a_file_that_python_cannot_import_by_its_name_is_told_so(load, name):
    with pytest.raises(AgentError, match="Rename it"):
        load(name, PARALLEL)
