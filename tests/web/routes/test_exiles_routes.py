import pytest

from revels.records.jsonl import read_record
from tests.evening import refusal
from tests.games.exiles.troupe import Troupe
from tests.harness import guest

PLAY = "/api/exiles/plays/the-wreckers-daughter"


def taken_up(server, play):
    """A started table with a device at each seat."""
    people = {seat: guest(server) for seat in play.state.seats}
    table = people["ann"].table(record=play.record())
    for seat, person in people.items():
        person.sit(table, f"Player {seat}", seat)
    people["ann"].start(table)
    return table, people


def test_pages_reach_back_to_the_start_of_a_table_and_of_its_record(server):
    play = Troupe().scene("ann", "ben")
    for number in range(30):
        play.do("cat", "enter", **{"as": f"Sailor {number}"})
        play.do("cat", "speak", text=f"Line {number}")
        play.do("ann", "swear", text=f"Oath {number}")
        play.do("cat", "exit")
    table, people = taken_up(server, play)
    ann = people["ann"]
    page = ann.look(table)["view"]["script"]
    lines = page["lines"]
    while page["earlier"]:
        page = ann.get(f"/api/tables/{table}/script", params={"before": lines[0]["id"], "limit": 50}).json()
        lines = page["lines"] + lines
    assert [line["id"] for line in lines] == list(range(1, len(play.moves) + 1))

    for kind, query, read, expected in [
        ("oaths", {"before": 3}, lambda found: [each["text"] for each in found], ["Oath 0", "Oath 1"]),
        (
            "cast",
            {"before": 3, "limit": 2},
            lambda found: [each["name"] for each in found],
            ["Amanda", "Sailor 0"],
        ),
        ("script", {"npc": 3}, lambda found: [each["text"] for each in found["lines"]], ["Line 1"]),
    ]:
        assert read(ann.get(f"/api/tables/{table}/{kind}", params=query).json()) == expected
        assert read(ann.ask("POST", f"/api/records/{kind}", {"record": play.record(), **query})) == expected


def test_a_playscript_is_named_for_its_play_and_lists_the_players(server):
    play = Troupe()
    play.do("ann", "title", text='L’Île "Perdue"/../x')
    table, people = taken_up(server, play)
    reply = people["ben"].get(f"/api/tables/{table}/playscript?format=md")
    assert reply.headers["content-disposition"].endswith("filename*=UTF-8''l%C3%AEle-perdue-x.md")
    assert "**Cat**, an exile, played by Player cat" in reply.text


def test_a_record_gives_its_playscript_at_any_step(server):
    visitor = guest(server)
    body = {"record": visitor.get(PLAY).text, "format": "fountain"}
    assert "FINIS" in visitor.post("/api/records/playscript", json=body).text
    early = visitor.post("/api/records/playscript", json={**body, "step": 20}).text
    assert ("ACT I, SCENE 1" in early, "ACT II" in early) == (True, False)
    damaged = visitor.post("/api/records/playscript", json={"record": body["record"] + "{"})
    assert refusal(damaged, 422, "bad_record")["line"] == 153


@pytest.mark.parametrize("route", ["script", "oaths", "cast", "playscript"])
def test_there_is_no_script_for_gambit_an_unstarted_table_or_a_stranger_at_a_locked_one(server, route):
    stranger = guest(server)
    table, people = taken_up(server, Troupe())
    people["ann"].act(table, do="lock", locked=True)
    tables = [stranger.table("gambit"), stranger.table("exiles"), table]
    assert [stranger.get(f"/api/tables/{each}/{route}").status_code for each in tables] == [404, 403, 403]


def test_an_upheld_objection_erases_the_words_from_the_database(own_app):
    table, people = taken_up(own_app, Troupe().scene("ann", "cat"))
    line = people["ann"].move(table, move="speak", text="Cat robs the poorbox.")["view"]["moves"]
    (vote,) = people["cat"].move(table, move="object", line=line)["table"]["votes"]
    for seat in ("ben", "dev"):
        seen = people[seat].act(table, do="vote", vote=vote["id"], agree=True)
    record = people["ann"].get(f"/api/tables/{table}/record").text
    assert read_record(record).moves[-1].move == "strike"
    own_app.stop()
    stored = b"".join(file.read_bytes() for file in own_app.path.parent.iterdir())
    assert "poorbox" not in str(seen) + record + stored.decode(errors="replace")


def test_x23_the_whole_table_cannot_redeem_a_hero_whose_player_says_no(server):
    table, people = taken_up(server, Troupe().scene("ann", "cat"))
    (vote,) = people["cat"].move(table, move="redeem", rescuer="cat", hero="ben")["table"]["votes"]
    for seat in ("ann", "dev", "ben"):
        seen = people[seat].act(table, do="vote", vote=vote["id"], agree=seat != "ben")
    assert (seen["table"]["votes"], seen["view"]["heroes"][1]["redeemed_by"]) == ([], None)


def test_every_inspiration_table_has_twenty_different_entries(server):
    tables = guest(server).get("/api/exiles/inspiration").json()
    assert {"names", "loyalties", "legacies", "tokens", "exiles", "places", "npcs", "openings"} <= set(tables)
    assert all(len(set(entries)) == len(entries) >= 20 for entries in tables.values())


def test_the_rules_page_has_an_anchor_for_every_rule(server):
    page = guest(server).get("/rules/exiles").text
    assert [number for number in range(1, 26) if f'id="X{number}"' not in page] == []
