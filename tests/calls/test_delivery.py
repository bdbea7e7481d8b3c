"""What is sent, where it may go, and what happens when it does not arrive."""

import base64
import json

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from typer.testing import CliRunner

from revels.calls.hosts import Hosts
from revels.cli import app as command_line
from revels.web.limits import Limits
from revels.web.rates import Allowance, Rates
from tests.calls.conftest import CallingApp
from tests.calls.services import Phone, Service
from tests.calls.test_turns import POST, play, table_with_phones
from tests.classes.school import School
from tests.evening import gambit, refusal
from tests.harness import guest
from tests.players.people import downloaded, link_of, named, sign_in


def announce(party, url, index=0):
    return party[index].put(party.path("/webhook"), json={"url": url})


def is_subscribed(player):
    return player.ask("GET", "/api/you/push")["subscribed"]


def test_a_push_is_signed_with_the_key_that_the_server_made_and_keeps(host, service):
    party, phones = table_with_phones(host, service, **POST)
    key = party[0].ask("GET", "/api/you/push")["key"]
    host.stop()
    host.start()
    play(party)
    sent = service.wait_at(phones[1].path)
    token, named = (part.partition("=")[2] for part in sent.headers["Authorization"].split(", "))
    public = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), base64.urlsafe_b64decode(key + "="))
    assert jwt.decode(token, public, ["ES256"], audience="http://127.0.0.1")["sub"].startswith("mailto:")
    assert (named, sent.headers["Content-Encoding"], sent.headers["TTL"]) == (key, "aes128gcm", "259200")
    assert party.id not in f"{sent.headers} {sent.body}"


@pytest.mark.parametrize(("status", "kept"), [(404, False), (410, False), (400, True), (307, True)])
def test_a_subscription_that_has_gone_is_dropped_and_no_redirect_is_followed(host, service, status, kept):
    party, phones = table_with_phones(host, service, **POST)
    service.statuses.append(status)
    play(party)
    phones[1].wait()
    host.settle()
    assert (is_subscribed(party[1]), len(service.received)) == (kept, 1)
    assert phones[1].path not in host.log()


def test_a_device_that_is_signed_out_is_called_no_more(host, service):
    party, phones = table_with_phones(host, service, **POST)
    laptop = guest(host)
    laptop.ask("POST", "/api/you/sign-in", {"code": party[1].ask("POST", "/api/you/link")["code"]})
    other = Phone(service).of(laptop)
    (phone,) = (device for device in laptop.ask("GET", "/api/you")["devices"] if not device["current"])
    laptop.ask("DELETE", f"/api/you/devices/{phone['id']}")
    party.guests[1] = laptop
    play(party)
    other.wait()
    host.settle()
    assert phones[1].titles == []


@pytest.mark.parametrize("merge", [True, False])
def test_a_device_that_signs_in_is_still_called_if_it_brings_its_seats(host, service, merge):
    party, phones = table_with_phones(host, service, **POST)
    sign_in(party[1], link_of(named(host, "Ben")), merge=merge)
    assert party[1].ask("GET", "/api/you/push")["subscribed"] is merge
    play(party)
    host.settle()
    assert phones[1].titles == (["Your turn"] if merge else [])


def test_a_pupil_who_scans_their_slip_again_is_still_called_and_the_next_pupil_is_not(host, service):
    school = School(host, tables=1)
    Phone(service).of(shared := school.device("Ann"))
    for name, subscribed in (("Ann", True), ("Ben", False)):
        shared.ask("POST", "/api/join", {"code": school.pupils[name]["code"], "token": False})
        assert shared.ask("GET", "/api/you/push")["subscribed"] == subscribed
        assert json.loads(downloaded(shared)["you.json"])["devices"][-1]["notified"] == subscribed


def test_a_refused_call_is_tried_again_but_not_for_ever(host, service):
    party, phones = table_with_phones(host, service, **POST)
    for index, statuses, tries in ((1, [429], 2), (2, [503] * 3, 3)):
        service.statuses += statuses
        play(party)
        phones[index].wait(tries)
        for _ in range(3):
            host.settle()
        assert len(phones[index].titles) == tries
    assert host.log().count("A call through 127.0.0.1 failed") == 2


def test_a_service_that_does_not_answer_delays_no_move_and_no_other_call(host, service):
    party, phones = table_with_phones(host, service, **POST)
    service.answering.clear()
    for index in (1, 2, 3):
        play(party)
        phones[index].wait()
    assert "did not answer" not in host.log()


def test_only_allowed_hosts_are_accepted_or_called(host, service, tmp_path):
    party, phones = table_with_phones(host, service, **POST)
    with Service() as other:
        refusal(announce(party, f"{other.url}/hook"), 422, "host_not_allowed")
        refusal(party[0].put("/api/you/push", json=Phone(other).subscription), 422, "host_not_allowed")
    host.stop()
    strict = CallingApp(tmp_path)
    for player in party.guests:
        player.app = player._transport = strict
    play(party)
    strict.settle()
    refusal(announce(party, f"{service.url}/hook"), 422, "host_not_allowed")
    strict.stop()
    assert (phones[1].titles, other.received) == ([], [])


def test_which_addresses_are_allowed():
    """Only their text is judged: nothing is sent."""
    allow = Hosts(["chat.test", " ntfy.test:80 "]).allow
    for address in ("https://discord.com/api/webhooks/1/a", "https://NTFY.sh:443/a", "http://chat.test:81/a"):
        assert allow(address, push=False)
    assert allow("http://ntfy.test/a", push=False)
    assert allow("https://web.push.apple.com/a", push=True) == ".push.apple.com"
    for address in (
        *("http://ntfy.sh/a", "https://ntfy.sh:8443/a", "https://ntfy.test/a", "ftp://chat.test/a"),
        *("https://ntfy.sh.other.test/a", "https://ntfy.sh@other.test/a", "https://me@ntfy.sh/a"),
        *("https://discord.com/api/webhooks/../users", "https://web.push.apple.com/a"),
        *("", "ntfy.sh/a", "https://", "https://[", "http://chat.test:99999/", "https://xn--/", "\ud800"),
    ):
        assert not allow(address, push=False), address
    for address in ("https://push.apple.com.other.test/a", "https://ntfy.sh/a"):
        assert not allow(address, push=True)


def test_a_mistaken_host_or_key_is_named(host, service, tmp_path):
    flags = ["--port", "0", "--database", str(tmp_path / "other.db"), "--notify-hosts", f"{service.url}/"]
    result = CliRunner().invoke(command_line, ["serve", *flags])
    assert (result.exit_code, "--notify-hosts takes names" in result.stderr) == (1, True)
    subscription = Phone(service).subscription
    refusal(guest(host).put("/api/you/push", json=subscription), 401, "not_seated")
    subscription["keys"]["p256dh"] = "A" * 87
    refusal(gambit(host)[0].put("/api/you/push", json=subscription), 422, "malformed")


def test_calls_past_an_address_s_rate_wait_their_turn(host, service):
    rates = Rates(Limits())
    assert [bool(rates.spend_call("a", "host")) for _ in range(31)] == [False] * 30 + [True]
    host._client.app.state.rates._calls_to_address = Allowance(1 / 3600, 1)
    party, _ = table_with_phones(host, service, **POST)
    announce(party, f"{service.url}/hook")
    service.wait_at("/hook")
    play(party)
    host.settle()
    assert len(service.at("/hook")) == 1


def test_a_webhook_names_the_player_with_a_link_for_the_seated_alone(host, service):
    party, _ = table_with_phones(host, service, **POST)
    names = {seat["id"]: seat["name"] for seat in party.table()["seats"]}
    refusal(guest(host).put(party.path("/webhook"), json={"url": service.url}), 401, "not_seated")
    assert announce(party, f"{service.url}/a-secret-topic").status_code == 204
    for count in (1, 2):
        sent = service.wait_at("/a-secret-topic", count)
        words, link = sent.body.decode().splitlines()
        assert words == f"Miranda’s Gambit: It is the turn of {names[party.seats[count - 1]]}."
        assert (sent.headers["Click"], party.id in link) == (link, False)
        if count == 1:
            play(party)

    assert party[3].get(link, follow_redirects=True).url.path == f"/t/{party.id}"
    for stranger in (guest(host), gambit(host)[0]):
        refused = stranger.get(link, headers={"Accept": "text/html"})
        assert (refused.status_code, party.id in f"{refused.text}{refused.headers}") == (403, False)

    assert party[1].ask("GET", party.path("/calls"))["webhook"] == "ntfy"
    assert "announced" in party.table()["talk"][-1]["text"]
    assert "a-secret" not in "".join(party[0].get(party.path(tail)).text for tail in ("", "/calls"))
    party[2].ask("DELETE", party.path("/webhook"))
    play(party)
    host.settle()
    assert len(service.at("/a-secret-topic")) == 2


def test_names_mention_nobody_and_link_nowhere(host, service):
    name = "@everyone <!here> <@1> **[a](http://b.test)**"
    player = guest(host)
    table = player.table("gambit", settings={**POST, "level": 1})
    player.sit(table, name)
    player.start(table)
    for path in ("/api/webhooks/1/a", "/services/a"):
        player.ask("PUT", f"/api/tables/{table}/webhook", {"url": service.url + path})
        service.wait_at(path)
    discord, slack = (json.loads(each.body) for each in service.received)
    assert discord["allowed_mentions"] == {"parse": []}
    assert discord["content"].replace("\u200b", "¦").splitlines()[0] == (
        r"Miranda’s Gambit: It is the turn of @¦everyone \<!here\> \<@¦1\> \*\*\[a\](http:¦//b.¦test)\*\*."
    )
    assert slack["mrkdwn"] is False
    assert "@¦everyone &lt;!here&gt; &lt;@¦1&gt;" in slack["text"].replace("\u200b", "¦")


def test_a_class_has_no_webhook(host, service):
    teacher, pupil = guest(host), guest(host)
    made = teacher.ask("POST", "/api/classes", {"title": "9B", "game": "gambit", "tables": 1})
    teacher.headers["Authorization"] = f"Bearer {made['key']}"
    table = teacher.ask("GET", f"/api/classes/{made['id']}")["tables"][0]["game"]["id"]
    pupil.sit(table, "Ann")
    refusal(pupil.put(f"/api/tables/{table}/webhook", json={"url": service.url}), 403, "forbidden")
