"""Intel Macs on Python 3.14, and Windows on ARM with 3.11, have no numba."""

import subprocess
import sys

import pytest

from tests.evening import gambit, play_out, refusal
from tests.harness import eventually

pytestmark = pytest.mark.slow

HIDE = "import sys; sys.modules['numba'] = sys.modules['llvmlite'] = None\n"
REVELS = [sys.executable, "-c", HIDE + "from revels.cli import main; main()"]


def test_without_numba_a_whole_game_is_played_and_what_is_missing_is_said(serve):
    server = serve(program=REVELS)
    eventually(lambda: "numba is not installed" in server.log())
    party = gambit(server, 1, level=3)
    assert play_out(party.id, party[0])["over"]
    assert "numba" in refusal(party[0].get(party.path("/review")), 503, "unavailable")["message"]
    assert "Traceback" not in server.log()


def test_without_numba_the_library_plays_and_the_lab_says_why_it_cannot():
    play = """import revels
game = revels.start("gambit", seed=7, recitation="off")
while not game.over:
    game = game.apply(game.bot_move(level=3))"""
    subprocess.run([sys.executable, "-c", HIDE + play], check=True)
    lab = subprocess.run([*REVELS, "lab", "--games", "4"], capture_output=True, text=True)
    assert (lab.returncode, lab.stderr.count("\n")) == (2, 1)
    assert "numba is not installed" in lab.stderr
