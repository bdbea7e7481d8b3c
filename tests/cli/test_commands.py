import json
import re
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from revels.cli import app
from revels.web.addresses import network_addresses
from tests.evening import gambit, gambit_record
from tests.harness import eventually


def revels(*arguments, **options):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False, **options)


def test_the_version_is_the_newest_in_the_changelog():
    newest = re.search(r"^## (.+)", (Path(__file__).parents[2] / "CHANGELOG.md").read_text(), re.M)[1]
    printed = subprocess.check_output([sys.executable, "-m", "revels", "--version"], text=True, timeout=60)
    assert printed == f"revels {newest}\n"


def test_replay_gives_a_line_for_every_file_and_fails_if_any_is_refused(tmp_path):
    good, bad = tmp_path / "good.jsonl", tmp_path / "bad.jsonl"
    good.write_text(gambit_record())
    bad.write_text(gambit_record(moves=[{"seat": "prospero", "move": "play", "card": "AC"}]))
    result = revels("replay", "--json", bad, tmp_path / "missing.jsonl", good)
    refused, missing, begun = map(json.loads, result.stdout.splitlines())
    assert result.exit_code == 1
    assert (refused["error"]["line"], refused["error"]["rule"]) == (2, "G2")
    assert "missing.jsonl" in missing["error"]["message"]
    assert (begun["over"], begun["winners"]) == (False, [])
    assert begun["legal"] == [{"seat": "prospero", "move": "play", "card": ["KC"]}]


def test_replay_tells_a_game_in_words():
    record = gambit_record(moves=[{"seat": "prospero", "move": "play", "card": "KC"}])
    result = revels("replay", "-", input=record)
    assert result.exit_code == 0
    assert "K♣" in result.stdout


def test_a_players_words_do_not_reach_the_terminal_as_control_codes():
    result = revels("replay", "-", input=gambit_record(moves=[{"seat": "prospero", "move": "\x1b[2J"}]))
    assert "[2J" in result.stderr
    assert "\x1b" not in result.stderr


def test_a_busy_port_gets_one_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = revels("serve", "--port", taken.getsockname()[1], "--database", tmp_path / "revels.db")
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert "busy" in result.stderr
    assert "--port" in result.stderr


@pytest.mark.parametrize(
    "url", ["revels.example", "ftp://revels.example", "https://", "https://a:b", "http://a?b"]
)
def test_a_public_url_that_is_not_one_gets_one_sentence(url):
    result = revels("serve", "--public-url", url)
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert "--public-url" in result.stderr


@pytest.mark.slow
def test_share_prints_the_networks_address_and_invites_by_it(serve):
    shared = serve("--share")
    eventually(lambda: "Ctrl+C" in shared.log())
    party = gambit(shared, 1, start=False)
    invitation = party[0].ask("GET", party.path("/invitation"))
    if addresses := network_addresses():
        address = f"http://{addresses[0]}:{shared.port}/"
        assert address in shared.log()
        assert set(re.findall(r"http://([\d.]+):", shared.log())) == {"127.0.0.1", *addresses}
        assert "█" in shared.log()
        assert (invitation["reach"], invitation["url"]) == ("network", f"{address}t/{party.id}")
    else:
        assert "no network" in shared.log()
        assert invitation["reach"] == "computer"
