"""docs/agents.md, followed word for word in a fresh environment that has the wheel alone."""

import os
import re
import shlex
import subprocess
import sys

import pytest

from tests.harness import guest
from tests.systems.test_installing import ROOT, UV, repository, run  # noqa: F401

pytestmark = [pytest.mark.slow, pytest.mark.timeout(1200)]


def test_the_page_leads_from_ten_lines_to_a_table_of_results_and_a_live_game(repository, tmp_path, serve):  # noqa: F811
    run(UV, "build", "--wheel", "--out-dir", tmp_path / "dist", cwd=repository)
    (wheel,) = (tmp_path / "dist").glob("*.whl")
    python, revels, folder = tmp_path / "venv/bin/python", tmp_path / "venv/bin/revels", tmp_path / "work"
    run(UV, "venv", "--python", sys.executable, "venv", cwd=tmp_path)
    run(UV, "pip", "install", "--python", python, "-c", ROOT / "requirements/run.txt", wheel, cwd=tmp_path)
    cache = {"REVELS_CACHE": str(tmp_path / "cache")}
    folder.mkdir()

    def follow(*command):
        done = subprocess.run(command, cwd=folder, env=os.environ | cache, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        assert "Fault" not in done.stderr
        return done.stdout

    page = (ROOT / "docs/agents.md").read_text("utf-8")
    agent, *scripts = re.findall(r"^```python\n(.*?)^```", page, re.DOTALL | re.MULTILINE)
    arena, seat = re.findall(r"^```sh\nrevels (.*?)^```", page, re.DOTALL | re.MULTILINE)
    (folder / "mine.py").write_text(agent, "utf-8")
    assert all(follow(python, "-c", script) for script in scripts)

    assert re.search(r"mine:agent +\d+\.\d \(", follow(revels, *shlex.split(arena)))
    assert "mine:agent" in (folder / "arena.html").read_text("utf-8")

    server = serve(program=[revels], env=cache)
    visitor = guest(server)
    table = visitor.table("gambit")
    seat = seat.replace("http://127.0.0.1:1611/t/ID", f"{server.url}/t/{table}")
    assert "Caliban" in follow(revels, *shlex.split(seat))
    assert visitor.look(table)["over"]
