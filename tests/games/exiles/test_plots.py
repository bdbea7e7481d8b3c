"""Plots as files: the check, the built-in ones, and a host's own."""

import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from revels.cli import app
from revels.games.exiles.plots import catalog
from revels.games.exiles.plots.checking import check
from revels.records.jsonl import read_record
from tests.evening import exiles
from tests.harness import guest

MANUAL = Path(__file__).parents[3] / "docs" / "plots.md"
GOOSE = re.search(r"```toml\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]


def checked(tmp_path, source):
    file = tmp_path / "goose.toml"
    file.write_bytes(source if isinstance(source, bytes) else source.encode())
    return CliRunner().invoke(app, ["plot", "check", str(file)])


@pytest.mark.parametrize("key", catalog.FIRST_PLOTS)
def test_each_built_in_plot_is_sound_and_full(key):
    plot = catalog.plots()[key]
    assert check(catalog.SOURCES[key]) == [] and plot.full
    assert 5 <= sum(len(fact.values) > 1 for fact in plot.facts.values()) <= 8


def test_a_sound_plot_passes_and_a_small_one_is_not_drawn(tmp_path):
    assert checked(tmp_path, GOOSE).exit_code == 0
    assert not catalog.read_plot(GOOSE).full


@pytest.mark.parametrize(
    ("old", "new", "fault", "at"),
    [
        (
            'who = "duke"\nsays = "You saw',
            'who = "duke"\nafter = "trick"\nsays = "You saw',
            "can never appear",
            "[[scenes.speeches]]",
        ),
        (
            "[facts.trick]",
            '[facts.pond]\nask = "Deep?"\nvalues.deep = "It is."\n[facts.trick]',
            "Nothing reads the fact “pond”",
            "[facts.pond]",
        ),
        (
            'title = "The Siege"',
            'title = "The Siege"\nwhen = { goose = "kept" }',
            "There is no ending when goose is loose",
            "[[endings]]",
        ),
        ('sets = { goose = "kept" }', 'sets = { goose = "eaten" }', "has no value “eaten”", "eaten"),
        ("{you}. Was", "{me}. Was", "{me} cannot be filled in", "{me}"),
        ("sends corn", "sends poison", "touches on poison", "poison"),
        ('side = "amanda"\n', "", "needs a stake with side “amanda”", "quarrel ="),
        ('title = "Peace"', 'title = "Peace', "not TOML", "Peace"),
    ],
)
def test_the_check_gives_each_fault_with_its_line(tmp_path, old, new, fault, at):
    source = GOOSE.replace(old, new)
    result = checked(tmp_path, source)
    line = re.search(rf"line (\d+): .*{re.escape(fault)}", result.output)
    assert result.exit_code == 1 and at in source.split("\n")[int(line[1]) - 1]


@pytest.mark.parametrize(
    "source", [b"", b"title = '\xe9'", b"a = " + b"[" * 5000, b"#" * 200_000], ids=range(4)
)
def test_a_file_that_is_no_plot_gets_a_plain_error(tmp_path, source):
    result = checked(tmp_path, source)
    assert result.exit_code == 1 and ": line 1: " in result.output


def test_a_hosts_plot_is_offered_and_its_record_replays_without_the_folder(tmp_path, serve):
    (folder := tmp_path / "plots").mkdir()
    (folder / "goose.toml").write_text(GOOSE, "utf-8")
    server = serve("--plots", str(folder))
    assert "own:goose" in [plot["key"] for plot in guest(server).get("/api/exiles/plots").json()]
    party = exiles(server, options={"plot": "own:goose"})
    snapshot = party[0].get(party.path()).text
    assert "run of the palace" in snapshot and "taught the goose" not in snapshot
    assert "own:goose" not in catalog.SOURCES
    assert read_record(party[0].get(party.path("/record")).text).state.story.plot.title == "The Goose"
