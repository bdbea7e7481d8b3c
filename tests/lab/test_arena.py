import json
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from typer.testing import CliRunner

import revels
from revels.cli import app
from revels.lab.intervals import clustered_interval, interval, mean_interval

EXAMPLES = Path(__file__).parents[2] / "examples"
ONE_DEAL = "--json", "--against", "greedy", "--deals", 1
TIMES = "seconds_per_move", "cpu_seconds_per_move"


@pytest.fixture(autouse=True)
def small_field(monkeypatch):
    monkeypatch.setattr("revels.bots.gambit.scores.REPLAYS", 4)


def run(*arguments):
    return CliRunner().invoke(app, [*map(str, arguments), "--jobs", "1"], catch_exceptions=False)


def arena(*arguments):
    return json.loads(run("arena", *ONE_DEAL, *arguments).stdout)


def untimed(found):
    return {name: row | dict.fromkeys(TIMES) for name, row in found["agents"].items()}, found["margins"]


@pytest.mark.slow
def test_a_run_repeats_from_its_seed_on_any_number_of_cores(mine, monkeypatch):
    monkeypatch.setattr("revels.bots.gambit.scores.REPLAYS", 32)
    arguments = ["mine:chancy", "mine:first", "1", "--deals", "2", "--preset", "balanced", "--seed", "3"]
    command = [sys.executable, "-m", "revels", "arena", "--json", "--against", "greedy", "--jobs", "2"]
    found = json.loads(subprocess.run([*command, *arguments], capture_output=True, check=True).stdout)
    assert untimed(found) == untimed(arena(*arguments))
    assert list(found["agents"]) == ["mine:chancy", "mine:first", "1"]
    for row in found["agents"].values():
        assert row["interval"][0] <= row["win_rate"] <= row["interval"][1]
        assert (row["faults"], row["moves"] >= 2 * 4 * 12, row["seconds_per_move"] > 0) == (0, True, True)


def test_every_agent_has_the_same_deals_and_margins_are_paired():
    found = arena("canny", "CANNY", "random", "greedy", "--deals", 6)
    rows = found["agents"]
    assert rows["canny"]["score"] > rows["random"]["score"] + 5
    assert untimed(found)[0]["greedy"] == found["baseline"] | dict.fromkeys(TIMES)
    assert len(found["margins"]) == 6
    for margin in found["margins"]:
        one, other = rows[margin["agent"]], rows[margin["over"]]
        assert margin["score"] == pytest.approx(one["score"] - other["score"], abs=0.02)
        level_in_every_deal = tuple(margin["score_interval"]) == mean_interval([0] * 6, -100, 100)
        assert level_in_every_deal == (margin["agent"].lower() == margin["over"].lower())


def test_an_agent_is_given_what_a_script_would_give_it(mine):
    assert json.loads(run("lab", "--json", "--games", 1, "--level", "mine:noting").stdout)["faults"] == 0
    seen = [json.loads(line) for line in (mine / "seen.jsonl").read_text().splitlines()]
    assert len(seen) > 48
    for view, moves in seen:
        game = revels.from_view(view)
        assert (game.view(view["seat"]), game.legal_moves(view["seat"])) == (view, moves)


@pytest.mark.parametrize(
    ("agent", "kind", "told"),
    [
        ("raising", "raised", "ZeroDivisionError"),
        ("exiting", "raised", "SystemExit: 3"),
        ("crashing", "crashed", "status 7"),
        ("hanging", "hung", "in spin"),
        ("tampering", "illegal", "'2C'} is not one of the moves"),
    ],
)
def test_a_fault_is_counted_and_recorded_and_the_run_goes_on(mine, agent, kind, told):
    timeout = 2 if kind == "hung" else 60
    result = run("arena", f"mine:{agent}", *ONE_DEAL, "--timeout", timeout)
    (row,) = json.loads(result.stdout)["agents"].values()
    (fault,) = row["fault_reports"]
    assert (row["faults"], fault["kind"], fault["seat"]) == (1, kind, "ariel")
    assert told in fault["traceback"]
    assert told in result.stderr
    game = revels.read_record(next(mine.glob("revels-faults-*/1.jsonl")))
    assert (game.turn, len(game.view("ariel")["hand"]), game.record()) == ("ariel", 7, fault["record"])


def test_faults_are_laid_at_the_right_door_in_the_arena_and_the_lab(mine):
    found = arena("canny", "--against", "mine:raising")
    assert (found["agents"]["canny"]["faults"], found["baseline"]["faults"]) == (0, 4)
    result = run("lab", "--games", 2, "--level", "greedy,random,mine.py:raising,canny")
    assert "Faults: 2." in result.stderr
    assert "Ariel mine.py:raising" in " ".join(result.stdout.split())


def test_the_table_and_the_charts_show_the_same_figures(mine):
    (mine / "<b>.py").write_text("from mine import first")
    row = arena("<b>:first", "--deals", 2)["agents"]["<b>:first"]
    table = run("arena", "<b>:first", "--against", "greedy", "--deals", 2, "--html", "page.html").stdout
    page = (mine / "page.html").read_text("utf-8")
    for figure in (f"{100 * row['win_rate']:.1f}", f"{row['score']:.1f}", "greedy (opponent)", "over greedy"):
        assert figure in table
        assert figure in page
    assert "<b>" not in page


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["4"], "1, 2, 3, greedy, canny, random or module:function"),
        (["mine"], "module:function"),
        (["mine.py"], "mine.py:agent"),
        (["theirs:agent"], "there is no module theirs"),
        (["mine:second"], "has no function second"),
        (["1", "--against", "broken:agent"], "No module named 'no_such_library'"),
        (["1", "--timeout", "0"], "above 0"),
    ],
)
def test_an_agent_that_cannot_be_loaded_is_named_before_any_game_is_played(mine, arguments, cause):
    (mine / "broken.py").write_text("import no_such_library")
    result = run("arena", "--deals", 250_000, *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_intervals_allow_for_the_four_games_of_a_deal_going_together():
    assert mean_interval([1, 2, 3, 4, 5, 6], 0, 100) == pytest.approx((1.5367, 5.4633), abs=0.005)
    assert mean_interval([-0.25] * 3, -1, 1) == pytest.approx((-0.7237, 0.5395), abs=0.0005)
    assert clustered_interval([0, 0, 0], 4) == interval(0, 12)
    rng, covered = Random(0), 0
    for _ in range(400):
        luck = [rng.choice([0.05, 0.55]) for _ in range(30)]
        low, high = clustered_interval([sum(rng.random() < p for _ in range(4)) / 4 for p in luck], 4)
        covered += low <= 0.3 <= high
    assert 370 <= covered <= 395


@pytest.mark.slow
def test_the_examples_train_and_play_without_a_fault(mine, monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    train = [sys.executable, EXAMPLES / "self_play.py", "--rounds", "2", "--size", "16"]
    subprocess.run(train, check=True)
    (mine / "small.py").write_text("import search\nsearch.WORLDS = 1\nagent = search.agent")
    found = arena("small:agent", f"{EXAMPLES / 'self_play.py'}:agent", "--timeout", 60)
    assert [row["faults"] for row in found["agents"].values()] == [0, 0]
