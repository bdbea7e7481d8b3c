"""Downloading and erasing all that is a player's."""

import json

import revels
from revels.store.schema import metadata
from tests.evening import exiles, gambit, play_out, refusal
from tests.harness import guest
from tests.players.people import (
    by_rejoin_link,
    cards,
    downloaded,
    held,
    link_of,
    named,
    on_disk,
    rehearse,
    sign_in,
    with_token,
    you,
)
from tests.store.services import sql

SHORT = {"recitation": "off", "act3_turns": 1}


def pair(server, first="Zenobia"):
    guests = [named(server, first), named(server, "Ben")]
    table = guests[0].table("gambit", options=SHORT)
    for device in guests:
        device.sit(table, you(device)["name"])
    guests[0].start(table)
    return table, *guests


def test_the_download_has_their_games_talk_and_progress_and_no_hidden_card_or_secret(server):
    table, ann, ben = pair(server)
    ann.act(table, do="talk", text="Well met.")
    ben.act(table, do="talk", text="Ben’s own words.")
    winners = play_out(table, ann, ben)["winners"]
    following = ann.act(table, do="rematch")["table"]["rematch"]
    learnt = rehearse(ann, "ariel")
    files = downloaded(ann)
    (series,) = json.loads(files["games.json"])
    assert series["talk"] == ["Well met."]
    finished, playing = series["games"]
    assert (finished["seats"], finished["winners"]) == ({"prospero": "Zenobia"}, winners)
    assert revels.read_record(files[finished["record"]]).over
    assert (playing["table"], playing["record"]) == (following, None)
    assert [name for name in files if name.startswith("games/")] == [finished["record"]]
    assert json.loads(files["you.json"])["name"] == "Zenobia"
    ann.ask("PUT", "/api/you/preferences", {"typeface": "plain"})
    assert json.loads(downloaded(ann)["you.json"])["preferences"] == {"typeface": "plain"}
    assert ann.cookies["revels_device"] not in "".join(files.values())
    elsewhere = guest(server)
    elsewhere.post("/api/rehearsal/import", content=files["rehearsal.json"]).raise_for_status()
    assert cards(elsewhere) == learnt


def test_erasing_leaves_nothing_of_someone_who_played_alone(own_app):
    party = gambit(own_app, 1)
    phone, tablet = party[0], named(own_app, "Zenobia")
    rehearse(tablet, "ariel")
    phone.ask("PUT", party.path("/bookmark"), {"moves": 0})
    sign_in(phone, link_of(tablet), merge=True)
    tablet.ask("DELETE", "/api/you")
    assert you(phone) == you(tablet) == {"name": None, "devices": []}
    assert b"Zenobia" not in on_disk(own_app)
    assert [
        name
        for name in metadata.tables
        if name != "settings" and sql(own_app.database, f"SELECT * FROM {name}")
    ] == []


def test_erasing_takes_their_name_and_talk_from_every_shared_game_and_the_others_play_on(own_app):
    table, ann, ben = pair(own_app)
    ann.act(table, do="talk", text="My address is Sycorax Street.")
    ben.act(table, do="talk", text="Kept words.")
    ann.act(table, do="away")
    ann.act(table, do="back")
    play_out(table, ann, ben)
    following = ann.act(table, do="rematch")["table"]["rematch"]
    ann.act(following, do="delete")
    record = ben.get(f"/api/tables/{table}/record").text
    ann.ask("DELETE", "/api/you")

    def shown():
        paths = [f"/api/tables/{each}{tail}" for each in (table, following) for tail in ("", "/talk")]
        return "".join(ben.get(path).raise_for_status().text for path in [*paths, "/api/tables"])

    for _ in ("as cached", "as stored"):
        for text in (shown(), on_disk(own_app).decode(errors="replace")):
            assert ("Zenobia" in text, "Sycorax Street" in text, "Kept words" in text) == (False, False, True)
        own_app.stop()
        own_app.start()
    assert ben.get(f"/api/tables/{table}/record").text == record
    assert play_out(following, ben)["over"]
    ben.ask("DELETE", "/api/you")
    assert sql(own_app.database, "SELECT * FROM tables") == []


def test_erasing_finds_a_seat_lost_before_a_merge_and_a_request_for_one(own_app):
    table, old, ben = pair(own_app)
    newcomer = guest(own_app)
    newcomer.ask("POST", f"/api/tables/{table}/claims", {"name": "Cat", "seat": "prospero"})
    old.act(table, do="vote", vote=old.look(table)["table"]["votes"][0]["id"], agree=True)
    new = named(own_app, "Hippolyta")
    new.ask("POST", f"/api/tables/{table}/claims", {"name": "Hippolyta", "seat": "ariel"})
    sign_in(old, link_of(new), merge=True)
    new.ask("DELETE", "/api/you")
    assert [name for name in (b"Zenobia", b"Hippolyta", b"Cat") if name in on_disk(own_app)] == [b"Cat"]
    assert (held(newcomer, table), ben.look(table)["table"]["votes"]) == (["prospero"], [])


def test_erasing_a_shared_tablet_spares_the_seat_that_went_on_to_a_phone(server):
    tablet = guest(server)
    table = tablet.table("gambit")
    seats = [tablet.sit(table, name)["seat"] for name in ("Ann", "Ben")]
    phone = by_rejoin_link(server, tablet, table, seats[1])
    phone.ask("PUT", f"/api/tables/{table}/owner")
    tablet.ask("DELETE", "/api/you")
    seen = phone.look(table)["table"]
    assert ([seat["name"] for seat in seen["seats"] if seat["name"]], seen["held"]) == (["Ben"], seats[1:])


def test_a_play_keeps_its_lines_and_loses_the_players_name(server):
    party = exiles(server)
    party[1].move(party.id, move="speak", text="A line for the play.")
    party[1].ask("DELETE", "/api/you")
    script = party[0].get(party.path("/playscript"), params={"format": "md"}).text
    assert ("A line for the play" in script, "Ben" in script, "Ann" in script) == (True, False, True)
    party[0].move(party.id, move="speak", text="And on we go.")


def test_a_pupil_cannot_erase_the_classs_records(server):
    teacher = guest(server)
    made = teacher.ask("POST", "/api/classes", {"game": "gambit", "tables": 1, "settings": {"talk": True}})
    teacher.ask("POST", "/api/you/classes", made)
    table = teacher.ask("GET", f"/api/classes/{made['id']}")["tables"][0]["game"]["id"]
    pupil = guest(server)
    token = pupil.sit(table, "Zenobia")["token"]
    pupil.start(table)
    pupil.act(table, do="talk", text="Rude words.")
    pupil.ask("DELETE", "/api/you")
    seen = teacher.look(table)["table"]
    assert (seen["seats"][0]["name"], seen["talk"][0]["text"]) == ("Zenobia", "Rude words.")
    assert held(pupil, table) == held(with_token(server, token), table) == []
    teacher.ask("DELETE", "/api/you")
    refusal(teacher.get(f"/api/tables/{table}"), 404, "no_such_table")
