import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from revels.cli import app
from revels.games.gambit.options import PRESETS, Options
from revels.lab import games
from revels.lab.games import Result, Setup, play
from revels.lab.intervals import interval
from revels.lab.presets import odds
from revels.lab.report import report


def lab(*arguments):
    return CliRunner().invoke(app, ["lab", "--jobs", "1", *map(str, arguments)], catch_exceptions=False)


def study(*arguments):
    return json.loads(lab("--json", *arguments).stdout)


@pytest.mark.slow
def test_a_report_repeats_from_its_seed_on_any_number_of_cores():
    arguments = ["--games", "8", "--seed", "5", "--level", "2,1,greedy,1", "--preset", "balanced"]
    command = [sys.executable, "-m", "revels", "lab", "--json", "--jobs", "2", *arguments]
    found = study(*arguments)
    assert json.loads(subprocess.check_output(command)) == found
    assert found["levels"] == {"prospero": 2, "miranda": 1, "ariel": "greedy", "caliban": 1}
    assert found["options"] == PRESETS["balanced"].as_json()
    assert study(*arguments, "--seed", 6)["length"] != found["length"]


def test_a_report_counts_what_happened():
    results = [
        Result(("prospero",), 0, 50, 1),
        Result(("prospero", "ariel"), 4, 60, 5),
        Result(("prospero",), 4, 60, 6),
        Result((), 40, 90, 20),
    ]
    found = report(Setup(Options(), (2, 2, 2, 2), 0.3, ""), 0, results)
    assert found["win_rate"] == {"prospero": 0.75, "miranda": 0, "ariel": 0.25, "caliban": 0}
    assert (found["shared"], found["no_winner"], found["before_act3"]) == (0.25, 0.25, 0.25)
    assert found["length"] == {
        "moves": 65,
        "trades": 8,
        "act3_turns": 12,
        "games_by_act3_turns": {"0": 1, "4": 2, "40": 1},
    }
    assert found["endings"][0] == {"winners": ["prospero"], "games": 2}


def test_intervals_are_wilsons():
    assert interval(50, 100) == (0.4038, 0.5962)
    assert interval(0, 10) == (0, 0.2775)


def test_options_and_the_rate_of_failure_reach_the_games():
    greedy = ["--games", 10, "--level", "greedy"]
    assert study(*greedy, "--failure", 1)["length"]["trades"] == 0
    assert study(*greedy, "--option", "recitation=off")["failure"] == 0
    found = study(*greedy, "--option", "act3-turns=0", "--option", "empty_pile_wins = False")
    assert found["length"]["games_by_act3_turns"] == {"0": 10}
    assert found["options"]["empty_pile_wins"] is False


def test_g13_a_game_with_no_limit_is_given_up_at_last():
    endless = Options(act3_turns=None, empty_pile_wins=False)
    results = (play(Setup(endless, ("greedy",) * 4, 1, str(seed))) for seed in range(20))
    assert next(result for result in results if not result.winners).turns >= games.PATIENCE


def test_the_table_and_the_charts_show_the_same_figures(tmp_path):
    arguments = ["--games", 10, "--level", "greedy", "--option", "suit_target=6"]
    rate = f"{study(*arguments)['win_rate']['ariel']:.1%}"
    table = lab(*arguments, "--html", tmp_path / "charts.html").stdout
    assert rate in next(line for line in table.splitlines() if "Ariel" in line)
    page = (tmp_path / "charts.html").read_text("utf-8")
    assert rate in next(line for line in page.splitlines() if ">Ariel<" in line)
    for told in ("suit_target=6", "four greedy bots", "Shared wins", "No winner", "Won before Act III"):
        assert told in table
        assert told in page


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--level", "4"], "1, 2, 3, greedy, canny, random or module:function"),
        (["--level", "1,2"], "four of them"),
        (["--option", "trumps=yes"], "The names are recitation"),
        (["--option", "suit_target=13"], "suit_target"),
        (["--option", "act3_turns=lots"], "act3_turns"),
        (["--failure", "30"], "from 0 to 1"),
        (["--failure", "nan"], "from 0 to 1"),
        (["--html", "no/such/folder/charts.html"], "cannot be written"),
    ],
)
def test_a_bad_argument_is_named_before_any_game_is_played(arguments, cause):
    result = lab("--games", 1_000_000, *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_the_odds_on_show_were_measured_for_the_presets_as_they_stand():
    assert {each["preset"]: Options(**each["options"]) for each in odds()} == PRESETS
    assert all(each["games"] >= 200 for each in odds())
