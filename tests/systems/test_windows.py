"""The wheel on Windows' own CPython, under Wine. `scripts/test-slow` installs it there first."""

import json
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.evening import gambit, play_out
from tests.harness import eventually

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]

ROOT = Path(__file__).parents[2]
PYTHON = [sys.executable, str(ROOT / "scripts/windows")]
REVELS = [*PYTHON, "-m", "revels"]
THROUGH_A_PIPE = ["bash", "-c", 'exec "$@" > >(cat) 2>&1', "bash"]
"""Under Wine, Python cannot start with its output going straight to a file."""


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def printed(*command):
    """What a command writes when its output is redirected."""
    done = subprocess.run(list(map(str, command)), input=b"", capture_output=True)
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return done.stdout.decode()


def test_on_windows_the_readmes_example_and_every_command_run(serve, tmp_path):
    example = re.search(r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)[1]
    (tmp_path / "example.py").write_text(f"{example}\nimport sys\nprint(sys.platform)\n", "utf-8")
    assert printed(*PYTHON, windows_path(tmp_path / "example.py")).split()[-1] == "win32"

    database = windows_path(tmp_path / "revels.db")
    server = serve(program=[*THROUGH_A_PIPE, *REVELS], database=database)
    party = gambit(server, 1, level=2)
    assert play_out(party.id, party[0])["over"]
    # The review needs the compiled search, so this server has it.
    eventually(lambda: party[0].get(party.path("/review")).json().get("steps"), "a review")
    (tmp_path / "game.jsonl").write_bytes(party[0].get(party.path("/record")).content)

    table = party[0].table("gambit", options={"recitation": "off"}, level=1)
    printed(*REVELS, "seat", f"{server.url}/t/{table}", "canny", "--start")
    assert party[0].look(table)["over"]

    printed(*REVELS, "backup", windows_path(tmp_path / "copy.db"), "--database", database)
    assert (tmp_path / "copy.db").read_bytes().startswith(b"SQLite")
    server.process.send_signal(signal.SIGINT)  # Wine turns this into Ctrl+C.
    assert server.process.wait(60) == 0
    assert "Every game is saved." in server.log()
    assert "Traceback" not in server.log()

    assert "♠" in printed(*REVELS, "replay", windows_path(tmp_path / "game.jsonl"))
    assert "Prospero" in printed(*REVELS, "judge", "--as", "prospero", "We are such stuff as dreams")
    assert json.loads(printed(*REVELS, "lab", "--games", 4, "--jobs", 1, "--json"))["games"] == 4
    arena = json.loads(printed(*REVELS, "arena", "canny", "--deals", 2, "--jobs", 2, "--json"))
    assert arena["agents"]["canny"]["faults"] == 0
