"""The private link, and what it brings."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from revels.players.labels import device_label
from tests.evening import exiles, gambit, play_out, refusal
from tests.harness import guest
from tests.players.people import (
    by_rejoin_link,
    cards,
    games,
    held,
    link_of,
    named,
    rehearse,
    rejoin_token,
    second_device,
    sign_in,
    with_token,
    you,
)
from tests.store.services import sql

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148 Safari/604.1"
)


def test_a_first_visit_makes_nothing(own_app):
    visitor = guest(own_app)
    for path in ("/", "/you", "/rehearse", "/api/tables", "/api/rehearsal/cards", "/api/you/classes"):
        visitor.get(path).raise_for_status()
    assert you(visitor) == {"name": None, "devices": []}
    assert sql(own_app.database, "SELECT * FROM players") == []
    refusal(visitor.get("/api/you/download"), 401, "no_player")
    refusal(visitor.delete("/api/you"), 401, "no_player")


def test_requests_that_arrive_together_make_one_player(server):
    device = guest(server)
    device.get("/you")
    tables = [device.table("gambit") for _ in range(6)]
    with ThreadPoolExecutor(6) as together:
        list(together.map(lambda table: device.sit(table, "Ann"), tables))
    assert games(device) == set(tables)


def test_a_link_brings_the_name_every_seat_and_rehearsal_and_both_devices_then_work(server):
    party = gambit(server, 2)
    phone, lobby = party[0], party[0].table("exiles")
    phone.sit(lobby, "Ann")
    phone.ask("PUT", "/api/you/name", {"name": "Ann"})
    learnt = rehearse(phone, "ariel")
    phone.act(party.id, do="lock", locked=True)
    laptop = second_device(server, phone)
    assert (you(laptop)["name"], games(laptop), cards(laptop)) == ("Ann", {party.id, lobby}, learnt)
    assert laptop.look(party.id) == phone.look(party.id)
    assert [each["current"] for each in you(laptop)["devices"]] == [False, True]
    laptop.sit(later := laptop.table("gambit"), "Ann")
    assert later in games(phone)


def test_a_link_merges_with_what_is_there_on_all_the_devices_of_both(server):
    first, second = gambit(server, 2), exiles(server)
    phone, tablet = first[0], second[1]
    tablet.ask("PUT", "/api/you/name", {"name": "Benedick"})
    tablet.ask("PUT", second.path("/bookmark"), {"moves": 4})
    learnt = rehearse(phone, "ariel") | rehearse(tablet, "caliban")
    tablets_link, watch = link_of(tablet), second_device(server, tablet)
    sign_in(tablet, link_of(phone), merge=True)
    for device in (phone, tablet, watch, sign_in(guest(server), tablets_link)):
        assert (games(device), cards(device)) == ({first.id, second.id}, learnt)
        assert (you(device)["name"], held(device, second.id)) == ("Benedick", [second.seats[1]])
    assert phone.ask("GET", second.path("/bookmark")) == {"moves": 4}
    assert held(with_token(server, second.tokens[1]), second.id) == [second.seats[1]]


def test_of_two_copies_of_a_card_the_more_lately_tried_is_kept(server):
    phone, tablet = guest(server), guest(server)
    card = min(rehearse(phone, "ariel") & rehearse(tablet, "ariel"))
    tablet.ask("POST", f"/api/rehearsal/cards/{card}/attempts", {"tries": 0, "knew": True})
    sign_in(tablet, link_of(phone), merge=True)
    assert [each["id"] for each in phone.ask("GET", "/api/rehearsal/cards") if each["stage"] != "whole"] == [
        card
    ]


def test_a_merge_brings_the_earlier_games_of_a_series_and_keeps_the_lock_open(server):
    party = gambit(server, 1, options={"recitation": "off", "act3_turns": 1})
    play_out(party.id, party[0])
    following = party[0].act(party.id, do="rematch")["table"]["rematch"]
    party[0].act(following, do="lock", locked=True)
    laptop = named(server, "Ann")
    sign_in(party[0], link_of(laptop), merge=True)
    assert games(laptop) == {party.id, following}
    assert held(laptop, party.id) == party.seats


def test_a_borrowed_device_need_not_be_merged(server):
    party = gambit(server, 2)
    anns_link, bens_link = link_of(party[0]), link_of(party[1])
    preview = party[1].ask("POST", "/api/you/preview", {"code": anns_link})
    assert (preview["same"], preview["here"]["devices"]) == (False, 1)
    assert held(party[1], party.id) == [party.seats[1]]
    sign_in(party[1], anns_link, merge=False)
    assert held(party[1], party.id) == held(party[0], party.id) == [party.seats[0]]
    assert held(sign_in(guest(server), bens_link), party.id) == [party.seats[1]]


def test_a_players_devices_have_one_vote_between_them(server):
    party = gambit(server, 3)
    sign_in(party[1], link_of(party[0]), merge=True)
    assert held(party[0], party.id) == party.seats[:2]
    party[0].act(party.id, do="delete")
    party.vote(2)
    refusal(party[0].get(party.path()), 404, "no_such_table")


def test_a_rejoin_link_gives_one_seat_of_a_shared_device_and_nothing_else(server):
    tablet = named(server, "Ann")
    table, other = tablet.table("gambit"), tablet.table("gambit")
    seats = [tablet.sit(table, name)["seat"] for name in ("Ann", "Ben")]
    tablet.sit(other, "Ann")
    rehearse(tablet, "ariel")
    phone = by_rejoin_link(server, tablet, table, seats[1])
    assert (held(tablet, table), held(phone, table)) == (seats, seats[1:])
    assert (games(phone), cards(phone), you(phone)["name"]) == ({table}, set(), None)
    program = with_token(server, rejoin_token(tablet, table, seats[0]))
    assert you(program) == {"name": None, "devices": []}
    refusal(program.delete("/api/you"), 401, "no_player")


@pytest.mark.parametrize(
    "typed",
    [
        str.lower,
        lambda code: code.replace("-", ""),
        lambda code: f" {code.replace('-', ' – ')}\n",
        lambda code: code.replace("0", "O").replace("1", "l"),
        lambda code: f"<https://an-earlier-address.example/you#key={code}>.",
    ],
)
def test_the_code_is_read_however_it_is_typed_or_pasted(server, typed):
    code = named(server, "Ann").ask("POST", "/api/you/link")["code"]
    assert you(sign_in(guest(server), typed(code)))["name"] == "Ann"


@pytest.mark.parametrize(
    ("code", "status", "kind", "words"),
    [
        ("", 422, "malformed", "20 letters"),
        ("ABCD-EFGH", 422, "malformed", "20 letters"),
        ("http://host/t/x#rejoin=abc", 422, "malformed", "one seat"),
        ("0000-0000-0000-0000-0000", 404, "no_such_link", "mistyped"),
    ],
)
def test_a_bad_link_says_why_and_changes_nothing(server, code, status, kind, words):
    device = named(server, "Ann")
    assert words in refusal(device.post("/api/you/sign-in", json={"code": code}), status, kind)["message"]
    assert you(device)["name"] == "Ann"


def test_a_home_screen_app_is_told_apart_from_its_browser(server):
    safari, app = guest(server), guest(server)
    safari.headers["User-Agent"] = app.headers["User-Agent"] = IPHONE
    sign_in(app, link_of(safari), installed=True)
    labels = [each["label"] for each in you(app)["devices"]]
    assert labels == ["Safari on an iPhone", "Home-screen app on an iPhone"]
    assert (
        device_label("Mozilla/5.0 (Windows NT 10.0) Chrome/126.0 Safari/537.36 Edg/126.0")
        == "Edge on Windows"
    )
    assert device_label("curl/8.5") is None
