"""A seat has one owner, whoever opens its rejoin link."""

import json

from tests.evening import exiles, gambit, refusal
from tests.harness import guest
from tests.players.people import (
    by_rejoin_link,
    downloaded,
    games,
    held,
    link_of,
    named,
    rejoin_token,
    sign_in,
    with_token,
)


def test_the_owner_still_downloads_and_erases_a_seat_that_is_lent(server):
    party = gambit(server, 2)
    party[0].act(party.id, do="talk", text="My own words")
    spare = by_rejoin_link(server, party[0], party.id)
    assert spare.look(party.id)["table"]["borrowed"] == party.seats[:1]
    assert json.loads(downloaded(spare)["games.json"]) == []
    assert json.loads(downloaded(party[0])["games.json"])[0]["talk"] == ["My own words"]
    party[0].ask("DELETE", "/api/you")
    seen = party[1].get(party.path()).text
    assert ("Ann" in seen, "My own words" in seen, held(spare, party.id)) == (False, False, [])


def test_erasing_a_borrower_spares_the_owners_game(server):
    party = gambit(server, 1)
    by_rejoin_link(server, party[0], party.id).ask("DELETE", "/api/you")
    assert (held(party[0], party.id), party[0].ask("GET", "/api/you/loans")) == (party.seats, [])


def test_a_fellow_player_is_told_whose_seat_it_is_and_cannot_delete_the_table_with_it(server):
    party = gambit(server, 2)
    ben, link = party[1], {"token": rejoin_token(party[0], party.id)}
    preview = ben.ask("POST", party.path("/rejoin/preview"), link)
    assert preview == {"name": "Ann", "part": "Prospero", "held": False, "seated": True}
    ben.ask("POST", party.path("/rejoin"), link)
    ben.ask("POST", party.path("/actions"), {"id": "1", "action": {"do": "delete"}}, seat="miranda")
    vote = {"do": "vote", "vote": party.table()["votes"][0]["id"], "agree": True}
    for action in (vote, {"do": "delete"}):
        refusal(ben.post(party.path("/actions?seat=prospero"), json={"id": "2", "action": action}), 403)
    refusal(ben.put(party.path("/owner?seat=prospero")), 403, "forbidden")
    ben.ask("DELETE", party.path("/rejoin"), seat="prospero")
    assert (held(ben, party.id), held(party[0], party.id)) == (["miranda"], ["prospero"])


def test_the_owner_takes_a_seat_back_with_its_links(server):
    party = gambit(server, 2)
    link, spare = rejoin_token(party[0], party.id), by_rejoin_link(server, party[0], party.id)
    spare.ask("DELETE", "/api/you/devices")
    assert [loan["borrowed"] for loan in party[0].ask("GET", "/api/you/loans")] == [False]
    party[0].ask("DELETE", party.path("/rejoin"))
    assert held(spare, party.id) == held(with_token(server, link), party.id) == []


def test_an_unfinished_game_stays_listed_however_many_are_newer(server):
    ann = guest(server)
    tables = [ann.table("gambit") for _ in range(52)]
    for table in tables:
        ann.sit(table, "Ann")
    assert games(ann) == set(tables)


def test_erasing_sam_spares_what_is_said_of_another_sam(server):
    first, second = guest(server), guest(server)
    table = first.table("gambit", options={"recitation": "off"})
    for device in (first, second):
        device.sit(table, "Sam")
    first.start(table)
    for device in (first, second):
        device.act(table, do="away")
        device.act(table, do="back")
    first.ask("DELETE", "/api/you")
    told = [line["text"] for line in second.look(table)["table"]["talk"] if "Sam" in line["text"]]
    assert told == ["Sam (2) is away. A bot stands in.", "Sam (2) is back."]


def test_erasing_can_take_a_players_script_lines_too(server):
    party = exiles(server)
    for player, text in ((party[0], "Mine own line."), (party[1], "Another's line.")):
        player.move(party.id, move="speak", text=text)
    party[0].ask("DELETE", "/api/you?words=true")
    record = party[1].get(party.path("/record")).text
    assert ("Mine own" in record, "Hero 0" in record, "Another's line." in record) == (False, False, True)


def test_the_last_player_cannot_walk_out_of_a_locked_lobby(server):
    party = gambit(server, 1, start=False)
    party[0].act(party.id, do="lock", locked=True)
    for action in ("stand", "away"):
        assert "Unlock it" in refusal(party[0].try_act(party.id, do=action), 403, "forbidden")["message"]


def test_signing_in_merges_nobody_unless_asked(server):
    party, laptop = gambit(server, 1), named(server, "Someone else")
    way_back = link_of(party[0])
    sign_in(party[0], link_of(laptop))
    assert (games(laptop), games(sign_in(guest(server), way_back))) == (set(), {party.id})
