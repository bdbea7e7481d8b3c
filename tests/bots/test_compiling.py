"""Each program here has a cache folder of its own, and only the first test lets a compiler finish."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from revels.bots.gambit import loader
from tests.harness import eventually

FIRST_MOVE = """
import logging, random, sys
logging.basicConfig(level=logging.INFO, stream=sys.stdout, format="%(message)s")
from revels.bots.gambit import loader
from revels.bots.gambit.player import choose
from revels.games.gambit import GAME
from revels.games.gambit.cast import SEATS
from revels.games.gambit.options import Options
state = GAME.begin(GAME.set_up(Options(), SEATS, random.Random(0)))
def move():
    view, legal = GAME.view(state, state.turn, history=True), GAME.legal(state, state.turn)
    return choose(view, legal, level=3, rng=random.Random(0))["card"]
assert move() == "KC"
"""


@pytest.fixture
def program(tmp_path):
    started = []

    def start(then, **env):
        env = {**os.environ, "REVELS_CACHE": str(tmp_path / "cache"), **env}
        command = [sys.executable, "-u", "-c", FIRST_MOVE + then]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        started.append(subprocess.Popen(command, env=env, text=True, **pipes))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


def compilers(folder):
    listed = subprocess.check_output(["ps", "-eww", "-o", "nice=,args="], text=True).splitlines()
    return [int(line.split()[0]) for line in listed if f"revels.bots.gambit.loader {folder}" in line]


@pytest.mark.timeout(900)
@pytest.mark.slow
def test_of_programs_that_start_together_one_compiles_and_all_load(program):
    then = """
assert loader.kernel_if_ready() is None
loaded = loader.kernel()
assert move() == "KC"
assert not any(entry.stats.cache_misses for entry in loaded.SIGNATURES)
"""
    said = [process.communicate() for process in [program(then) for _ in range(3)]]
    assert [errors for _, errors in said] == [""] * 3
    assert sum("Compiling" in output for output, _ in said) == 1


@pytest.mark.parametrize("killed", [False, True])
@pytest.mark.slow
def test_the_compiler_runs_at_low_priority_and_ends_with_its_program(program, tmp_path, killed):
    process = program("sys.stdin.read()")
    lowered = min(os.nice(0) + 10, 19)
    eventually(lambda: compilers(tmp_path) == [lowered], "a compiler at low priority")
    if killed:
        process.kill()
    assert process.communicate()[1] == ""
    eventually(lambda: not compilers(tmp_path), "no compiler")
    assert not list(tmp_path.glob("cache/*/ready"))


def test_a_damaged_cache_is_compiled_again(program, tmp_path):
    loader.kernel()
    good = loader.cache_folder()
    copy = Path(shutil.copytree(good, tmp_path / "cache" / good.name))
    for path in copy.rglob("*.nbc"):
        path.write_bytes(path.read_bytes()[:100])
    process = program("sys.stdin.read()")
    assert "Compiling" in process.stdout.readline()


@pytest.mark.slow
def test_where_compiling_fails_the_bots_play_on_and_the_cause_is_told(program):
    then = """
try:
    loader.kernel()
except loader.KernelError:
    print(move(), loader.kernel_failed())
"""
    output, _ = program(then, NUMBA_DISABLE_JIT="1").communicate()
    assert "The bots will play without searching. The search could not be compiled:" in output
    assert output.endswith("KC True\n")


def test_where_the_cache_cannot_be_written_a_private_one_is_used(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("REVELS_CACHE", str(tmp_path / "file" / "cache"))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    spare = loader.cache_root()
    assert (spare.parent, spare.stat().st_mode & 0o777) == (tmp_path, 0o700)
    spare.chmod(0o777)
    with pytest.raises(loader.KernelError, match="set REVELS_CACHE"):
        loader.cache_root()


@pytest.mark.parametrize(
    ("imported", "spared"),
    [("revels", "pydantic"), ("revels.cli, revels.web.app, revels.web.routes.coach, revels.api", "numba")],
)
def test_heavy_libraries_are_imported_only_when_needed(imported, spared):
    subprocess.run(
        [sys.executable, "-c", f"import sys, {imported}; assert {spared!r} not in sys.modules"], check=True
    )
