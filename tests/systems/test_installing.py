"""Revels as its users install it: outside the checkout, with only what it declares."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.evening import play_out
from tests.games.gambit.set_deal import set_table, two_tricks
from tests.harness import guest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
UV = shutil.which("uv", path=Path(sys.executable).parent)


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def repository(tmp_path):
    """The working tree as a repository of its own, so that a build disturbs no other test."""
    copy = tmp_path / "repository"
    for name in run("git", "ls-files", "-z", "-co", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    git = [
        "git",
        "-c",
        "user.name=Revels",
        "-c",
        "user.email=revels@example.org",
        "-c",
        "commit.gpgsign=false",
    ]
    for step in (["init"], ["add", "."], ["commit", "-m", "Everything"]):
        run(*git, *step, cwd=copy)
    return copy


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_revels_serves_a_whole_game_without_node(source, repository, tmp_path, serve):
    package = f"git+{repository.as_uri()}"
    if source == "wheel":
        run(UV, "build", "--out-dir", tmp_path / "dist", cwd=repository)
        (package,) = (tmp_path / "dist").glob("*.whl")
    python = tmp_path / "venv/bin/python"
    run(UV, "venv", "--python", sys.executable, "venv", cwd=tmp_path)
    run(UV, "pip", "install", "--python", python, "-c", ROOT / "requirements/run.txt", package, cwd=tmp_path)
    shutil.rmtree(repository)
    assert "iambic" not in run(UV, "pip", "list", "--python", python, cwd=tmp_path)

    installed = serve(program=[tmp_path / "venv/bin/revels"], env={"PATH": ""})
    visitor = guest(installed)
    for page in ("/", "/rules/gambit", "/rules/exiles"):
        assets = re.findall(r'(?:src|href)="[./]*(static/[^"]+)"', visitor.get(page).raise_for_status().text)
        assert assets
        assert all(visitor.get(f"/{asset}").is_success for asset in assets)
    table = set_table(visitor, two_tricks(), recitation="by_heart")
    visitor.sit(table, "Ann", "prospero")
    visitor.act(table, do="configure", settings={"level": 1})
    visitor.start(table)
    visitor.move(table, move="trade", target="ariel", give="AD", take="KC")
    recited = visitor.move(table, move="recite", text="We are such stuff as dreams are made on")
    assert recited["view"]["request"]["line"]["accepted"]
    assert play_out(table, visitor)["over"]
