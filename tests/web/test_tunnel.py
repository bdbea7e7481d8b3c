import os
import re
import signal
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from revels.cli import app
from revels.web import tunnel
from tests.harness import Guest, eventually, guest
from tests.in_process import App
from tests.web.party import Party, hear_version, refusal
from tests.web.tunnels import StandIn


@pytest.fixture
def program(tmp_path):
    return StandIn(tmp_path / "bin")


def is_running(run):
    return Path(f"/proc/{run['pid']}").exists()


def host_of(server):
    host = guest(server)
    link = eventually(lambda: re.search(r"http://\S+/host/\S+", server.log()))[0]
    assert host.get(link, follow_redirects=True).url == f"{server.url}/"
    return host


def opened(host):
    assert host.post("/api/tunnel").status_code == 202
    eventually(lambda: host.ask("GET", "/api/address")["tunnel"]["state"] != "opening")
    return host.ask("GET", "/api/address")


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["stop", "kill"])
def test_the_flag_opens_a_tunnel_that_carries_play_and_ends_with_the_server(serve, program, ending):
    server = serve("--tunnel", env=program.install().env)
    url = eventually(lambda: re.search(r"Friends anywhere open (\S+)/ ", server.log()))[1]
    (run,) = program.runs()
    assert (url, is_running(run)) == (run["url"], True)
    party = Party("gambit", url)
    player, move = party.next_move()
    invitation = guest(server).ask("GET", f"{party.path}/invitation")
    assert (invitation["url"], invitation["reach"]) == (f"{url}/t/{party.id}", "internet")
    assert player.ask("GET", "/api/address")["lasting"] is False
    with player.socket(party.id, origin=url) as live:
        hear_version(live, player.move(party.id, **move)["version"])
    getattr(server, ending)()
    eventually(lambda: not is_running(run), "the tunnel's end")
    assert "cut off" not in server.log()


@pytest.mark.slow
def test_only_the_hosts_browser_can_open_it_and_can_try_again(serve, program):
    server = serve(env=program.env)
    host, stranger = host_of(server), guest(server)
    stranger.get("/host/a-guess")
    stranger.get("/host/é")
    assert stranger.ask("GET", "/api/address")["tunnel"] is None
    assert refusal(stranger.post("/api/tunnel")) == (403, "not_the_host")

    assert "cloudflared-linux-" in opened(host)["tunnel"]["install"]
    program.install("blocked")
    failed = opened(host)
    assert (failed["reach"], failed["tunnel"]["install"]) == ("computer", None)
    assert "no such host" in failed["tunnel"]["failure"]

    program.install()
    table, url = host.table("gambit"), opened(host)["url"]
    assert opened(host)["url"] == url
    (run,) = program.runs()
    assert stranger.ask("GET", f"/api/tables/{table}/invitation")["url"] == f"{run['url']}/t/{table}"
    assert refusal(Guest(url).post("/api/tunnel")) == (403, "not_the_host")
    # A tunnel may rewrite Host, and then only the origin says where the page came from.
    assert stranger.post("/api/tables", json={"game": "gambit"}, headers={"Origin": url}).is_success

    os.kill(run["pid"], signal.SIGKILL)
    eventually(lambda: host.ask("GET", "/api/address")["reach"] == "computer")
    assert "cut off" in server.log()
    assert stranger.post("/api/tables", json={"game": "gambit"}, headers={"Origin": url}).status_code == 403
    assert opened(host)["url"] == program.runs()[1]["url"]


def test_an_address_that_does_not_answer_is_never_used(program, monkeypatch):
    monkeypatch.setenv("PATH", program.install("deaf").env["PATH"])
    monkeypatch.setattr(tunnel, "ANSWER_SECONDS", 0.1)
    own = tunnel.Tunnel(0)
    own.start()
    eventually(lambda: not own.opening)
    (run,) = program.runs()
    assert (own.url, is_running(run)) == (None, False)
    assert f"{run['url']} did not answer" in own.failure


@pytest.mark.parametrize(
    ("system", "command"), [("win32", "winget install"), ("darwin", "brew install"), ("linux", "curl -fLo")]
)
def test_each_system_is_given_its_own_command(system, command, monkeypatch):
    monkeypatch.setattr(sys, "platform", system)
    assert command in tunnel.install_command()


def test_the_flag_without_the_program_says_how_to_install_it(program, tmp_path):
    flags = ["serve", "--tunnel", "--port", "0", "--database", str(tmp_path / "revels.db")]
    result = CliRunner().invoke(app, flags, env=program.env)
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert tunnel.install_command() in result.stderr
    both = CliRunner().invoke(app, [*flags, "--public-url", "https://revels.test"], env=program.env)
    assert (both.exit_code, "not both" in both.stderr) == (1, True)


@pytest.mark.parametrize(
    ("public_url", "lasting"),
    [(None, False), ("https://revels.test", True), ("https://one-evening.trycloudflare.com", False)],
)
def test_only_an_address_that_the_host_keeps_is_lasting(public_url, lasting, tmp_path):
    server = App(tmp_path, public_url=public_url)
    assert guest(server).ask("GET", "/api/address")["lasting"] is lasting
    server.stop()
