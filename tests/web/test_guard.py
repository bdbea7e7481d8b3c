"""What keeps a server safe on the open internet."""

import subprocess

import pytest
from websockets.exceptions import InvalidStatus

from revels.web import guard, rates
from tests.harness import guest
from tests.web.party import GAMES, Party, hear_version, refusal


@pytest.mark.parametrize("path", ["/", "/t/AAAAAAAAAAAAAAAA", "/rules/gambit", "/no/such/page"])
def test_pages_carry_a_strict_policy(server, path):
    headers = guest(server).get(path, headers={"Accept": "text/html"}).headers
    policy = dict(part.strip().split(" ", 1) for part in headers["Content-Security-Policy"].split(";"))
    assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
    assert policy["script-src"] == "'self'"
    assert set(" ".join(policy.values()).split()) <= {"'self'", "'none'", "data:", "blob:"}
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert headers["Referrer-Policy"] == "same-origin"


def test_no_cache_keeps_a_hand(server):
    party = Party("gambit", server.url)
    player, move = party.next_move()
    for reply in (player.get(party.path), player.try_move(party.id, **move)):
        assert reply.json()["view"]["hand"]
        assert reply.headers["Cache-Control"] == "no-store"


def test_e20_the_cookie_is_hidden_from_scripts_and_from_other_sites(server):
    ann = guest(server)
    reply = ann.post(f"/api/tables/{ann.table('gambit')}/seats", json={"name": "Ann"})
    attributes = {part.strip().lower() for part in reply.headers["Set-Cookie"].split(";")}
    assert {"httponly", "samesite=lax"} <= attributes
    assert "secure" not in attributes


@pytest.mark.parametrize("game", GAMES)
def test_writes_and_sockets_from_another_site_are_refused(server, game):
    party = Party(game, server.url).open_scene()
    (player, move), version = party.next_move(), party.look()["version"]
    others = ["https://example.org", "null", "", "http://127.0.0.1", f"{server.url}.example.org"]
    for origin in others:
        player.headers["Origin"] = origin
        assert refusal(player.try_move(party.id, **move)) == (403, "foreign_origin")
        assert refusal(player.put(f"{party.path}/bookmark", json={"moves": 1})) == (403, "foreign_origin")
    with pytest.raises(InvalidStatus, match="403"), player.socket(party.id, origin=others[0]):
        pass
    player.headers["Origin"] = server.url
    assert player.move(party.id, **move)["version"] == version + 1
    with player.socket(party.id, origin=server.url) as live:
        hear_version(live, version + 1)


@pytest.mark.parametrize(
    ("public_url", "origin"),
    [
        ("https://Games.Example.org:443/games", "https://games.example.org"),
        ("http://example.org:8080", "http://example.org:8080"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
        ("http://[2001:db8::1]:1611", "http://[2001:db8::1]:1611"),
    ],
)
def test_a_public_url_allows_the_origin_that_browsers_send_for_it(public_url, origin):
    assert guard.origin_of(public_url).decode() == origin


def test_many_addresses_neither_fill_memory_nor_free_a_flooder(monkeypatch):
    monkeypatch.setattr(rates, "MOST_ADDRESSES", 100)
    allowance = rates.Allowance(rate=0.001, burst=3)
    assert [bool(allowance.spend("flooder")) for _ in range(4)] == [False, False, False, True]
    assert not any(allowance.spend(f"visitor {number}") for number in range(1000))
    assert len(allowance._full_at) <= 100
    assert allowance.spend("flooder")


def test_no_secret_reaches_the_log_or_the_database(server):
    party = Party("gambit", server.url)
    ann, phone = party.players[0], guest(server)
    link = ann.ask("POST", f"{party.path}/link")["url"].partition("#rejoin=")[2]
    phone.ask("POST", f"{party.path}/rejoin", {"token": link})
    claim = guest(server).ask("POST", f"{party.path}/claims", {"name": "Eve", "seat": party.seats[1]})
    tokens = [link, claim["token"], *(grant["token"] for grant in party.grants)]
    cookies = [value for client in (phone, *party.players) for value in client.cookies.values()]
    for secret in tokens:
        refused = {"Authorization": f"Bearer {secret}", "Origin": "https://example.org"}
        ann.post(f"{party.path}/moves?token={secret}", headers=refused, json={"id": secret})
    with ann.socket(party.id) as live:
        hear_version(live, 1)
    # Another process reads the files, in case this one holds a lock on them.
    stored = subprocess.check_output(["cat", *server.path.parent.glob("revels.db*")])
    assert party.id.encode() in stored
    assert len(set(tokens + cookies)) == 11
    for secret in tokens + cookies:
        assert len(secret) >= 32
        assert secret.encode() not in stored
        assert secret not in server.log()
    assert len(party.id) >= 16
    assert party.id not in server.log()
