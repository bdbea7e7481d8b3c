import io
import json
import re
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import pytest

from revels.records.jsonl import read_record
from tests.evening import Party, hero, play_out, refusal
from tests.harness import guest


class Teacher:
    def __init__(self, server, game="gambit", **body):
        self.server, self.client = server, guest(server)
        options = {"recitation": "off"} if game == "gambit" else {}
        body = {"game": game, "options": options, "settings": {"pace": 0}, **body}
        made = self.client.ask("POST", "/api/classes", body)
        self.key, self.path = made["key"], f"/api/classes/{made['id']}"
        self.client.headers["Authorization"] = f"Bearer {self.key}"

    def look(self):
        return self.client.ask("GET", self.path)

    def try_act(self, **action):
        return self.client.post(f"{self.path}/actions", json=action)

    def act(self, **action):
        return self.client.ask("POST", f"{self.path}/actions", action)

    def table(self, number):
        return next(desk["game"]["id"] for desk in self.look()["tables"] if desk["number"] == number)

    def group(self, number, *names):
        table, pupils = self.table(number), [guest(self.server) for _ in names]
        grants = [pupil.sit(table, name) for pupil, name in zip(pupils, names, strict=True)]
        pupils[0].start(table)
        return Party(table, pupils, [g["seat"] for g in grants], [g["token"] for g in grants])

    def scripts(self):
        with ZipFile(io.BytesIO(self.client.get(f"{self.path}/scripts").content)) as files:
            return {name: files.read(name).decode() for name in files.namelist()}


def test_a_teacher_makes_eight_tables_at_once_each_with_its_code(server):
    teacher = Teacher(server, title="Year 9", aids={"last_act": 2})
    codes = teacher.client.ask("GET", f"{teacher.path}/codes")
    assert [code["number"] for code in codes] == [1, 2, 3, 4, 5, 6, 7, 8]
    assert len({code["qr"]["path"] for code in codes}) == 8
    for code in codes:
        table = guest(server).look(code["url"].removeprefix(f"{server.url}/t/"))["table"]
        assert (table["in_class"], table["aids"]["last_act"], table["started"]) == (True, 2, False)


def test_the_class_link_shows_players_and_progress_and_no_hand(server):
    teacher = Teacher(server, tables=2)
    party = teacher.group(2, "Ann", "Ben", "Cat", "Dev")
    player, move = party.next_move()
    player.move(party.id, **move)
    with party[1].socket(party.id) as socket:
        socket.recv()
        waiting, playing = teacher.look()["tables"]
    assert (waiting["act"], waiting["game"]["started"]) == (None, False)
    assert [seat["name"] for seat in playing["game"]["seats"]] == ["Ann", "Ben", "Cat", "Dev"]
    assert (playing["act"], playing["game"]["moves"], playing["online"]) == (2, 1, ["miranda"])
    shown = json.dumps(playing) + json.dumps(teacher.scripts())
    # A table's random id may start like a card, so only a whole string counts.
    assert not set(party[0].look(party.id)["view"]["hand"]) & set(re.findall(r'"(\w\w)\\?"', shown))


def test_a_freed_seat_loses_its_holder_and_goes_to_the_next_comer_even_when_locked(server):
    teacher = Teacher(server, tables=1)
    party = teacher.group(1, "Ann", "Ben", "Cat", "Dev")
    teacher.act(do="lock", locked=True)
    desk = teacher.act(do="free", table=1, seat="miranda")["tables"][0]
    assert [seat["name"] for seat in desk["game"]["seats"]] == ["Ann", None, "Cat", "Dev"]
    refusal(party[1].get(party.path()), 403)
    refusal(guest(server).get(party.path(), headers={"Authorization": f"Bearer {party.tokens[1]}"}), 403)
    assert guest(server).sit(party.id, "Eve")["seat"] == "miranda"
    assert (
        "not a seat"
        in refusal(teacher.try_act(do="free", table=1, seat="gonzalo"), 422, "malformed")["message"]
    )
    assert (
        "no table 2" in refusal(teacher.try_act(do="free", table=2, seat="ariel"), 422, "illegal")["message"]
    )


def test_only_the_class_link_locks_or_deletes(server):
    teacher, other = Teacher(server, tables=2), Teacher(server, tables=1)
    party = teacher.group(1, "Ann")
    refusal(party[0].try_act(party.id, do="lock", locked=True), 403)
    refusal(party[0].try_act(party.id, do="delete"), 403)
    for key in ("", other.key, party.tokens[0]):
        stranger = guest(server)
        stranger.headers["Authorization"] = f"Bearer {key}".strip()
        for tail in ("", "/codes", "/scripts"):
            refusal(stranger.get(teacher.path + tail), 403)
        refusal(stranger.post(f"{teacher.path}/actions", json={"do": "delete", "table": 1}), 403)
        refusal(stranger.delete(teacher.path), 403)

    desks = teacher.act(do="lock", table=1, locked=True)["tables"]
    assert [desk["game"]["locked"] for desk in desks] == [True, False]
    assert [desk["number"] for desk in teacher.act(do="delete", table=1)["tables"]] == [2]
    refusal(party[0].get(party.path()), 404)


def test_a_class_follows_rematches_and_deleting_it_erases_them_all(server):
    teacher = Teacher(server, tables=2)
    party, spare = teacher.group(1, "Ann"), teacher.table(2)
    play_out(party.id, party[0])
    rematch = party[0].act(party.id, do="rematch")["table"]["rematch"]
    desk = teacher.look()["tables"][0]
    assert (desk["game"]["id"], desk["games"]) == (rematch, 2)

    files = teacher.scripts()
    assert sorted(files) == ["contents.txt", "table-01-game-1.jsonl", "table-01-game-1.txt"]
    assert files["table-01-game-1.jsonl"] == party[0].get(party.path("/record")).text
    assert "Ann as Prospero" in files["contents.txt"]
    assert "kept back until the game is over" in files["contents.txt"]

    teacher.client.ask("DELETE", teacher.path)
    for table in (party.id, rematch, spare):
        refusal(party[0].get(f"/api/tables/{table}"), 404)
    assert refusal(teacher.client.get(teacher.path), 404)["code"] == "no_such_class"


def test_e17_every_script_comes_in_one_download_with_pupils_words_as_text(server):
    teacher = Teacher(server, "exiles", tables=2, title="9B / 🎭")
    party = teacher.group(2, "../../Ann", "美咲 🎭", "<script>")
    for number, player in enumerate(party.guests):
        player.move(party.id, **hero(f"<b>Hero {number}</b>"))
    teacher.act(do="lock", locked=True)
    files = teacher.scripts()
    assert sorted(files) == [
        "contents.txt",
        *(f"table-02.{end}" for end in ("fountain", "html", "jsonl", "md")),
    ]
    assert len(read_record(files["table-02.jsonl"]).moves) == 3
    assert "&lt;b&gt;Hero 1" in files["table-02.html"]
    assert "美咲 🎭" in files["table-02.html"]
    assert files["contents.txt"].startswith("9B / 🎭\n")
    assert "../../Ann, 美咲 🎭, <script>" in files["contents.txt"]


def test_the_acts_studied_reach_tables_in_play_and_tables_added_later(server):
    teacher = Teacher(server, tables=1, aids={"last_act": 1})
    party = teacher.group(1, "Ann")
    assert teacher.act(do="aids", aids={"last_act": 3})["aids"]["last_act"] == 3
    assert (
        "last_act" in refusal(teacher.try_act(do="aids", aids={"last_act": 6}), 422, "malformed")["message"]
    )
    teacher.act(do="add")
    assert [party[0].look(teacher.table(n))["table"]["aids"]["last_act"] for n in (1, 2)] == [3, 3]


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ({"game": "chess"}, "chess"),
        ({"game": "gambit", "tables": 0}, "tables"),
        ({"game": "gambit", "tables": 51}, "tables"),
        ({"game": "gambit", "title": " "}, "title"),
        ({"game": "gambit", "options": {"trumps": True}}, "trumps"),
        ({"game": "gambit", "tabels": 3}, "tabels"),
    ],
)
def test_a_bad_class_is_refused_by_name(server, body, named):
    assert named in refusal(guest(server).post("/api/classes", json=body), 422, "malformed")["message"]


def test_a_class_is_made_whole_or_not_at_all_outlives_a_restart_and_keeps_its_key_secret(limited_app):
    server = limited_app(tables=3)
    refusal(guest(server).post("/api/classes", json={"game": "exiles", "tables": 4}), 429)
    teacher = Teacher(server, tables=3)
    before = teacher.look()
    server.stop()
    with closing(sqlite3.connect(server.path)) as database:
        stored = "".join(database.iterdump())
    assert teacher.path.rpartition("/")[2] in stored
    assert teacher.key not in stored + server.log()
    server.start()
    assert teacher.look() == before


def test_one_damaged_table_leaves_the_rest_of_the_class_in_hand(own_app):
    teacher = Teacher(own_app, tables=2)
    damaged = teacher.table(1)
    own_app.stop()
    with closing(sqlite3.connect(own_app.path)) as database, database:
        database.execute("UPDATE entries SET body = '{' WHERE table_id = ?", (damaged,))
    own_app.start()
    first, second = teacher.act(do="lock", locked=True)["tables"]
    assert (first["game"], second["game"]["locked"]) == (None, True)
    assert [code["number"] for code in teacher.client.ask("GET", f"{teacher.path}/codes")] == [2]
    assert "table-01: this game is damaged" in teacher.scripts()["contents.txt"]
    teacher.act(do="delete", table=1)
    refusal(guest(own_app).get(f"/api/tables/{damaged}"), 404)


def test_pupils_choose_their_handicaps_and_nothing_that_the_teacher_chose(server):
    teacher = Teacher(server, tables=1, options={}, aids={"last_act": 2}, settings={"hints": False})
    table, pupil = teacher.table(1), guest(server)
    pupil.sit(table, "Ann", "ariel")
    for change in (
        {"aids": {"last_act": 5}},
        {"aids": {"last_act": 5, "prompted": ["ariel"]}},
        {"settings": {"hints": True}},
        {"settings": {"turn_clock": 1}},
        {"options": {"recitation": "off"}},
    ):
        assert "teacher" in refusal(pupil.try_act(table, do="configure", **change), 403)["message"]
    seen = pupil.act(table, do="configure", aids={"prompted": ["ariel"]})["table"]
    assert (seen["aids"]["prompted"], seen["aids"]["last_act"]) == (["ariel"], 2)
    assert not seen["settings"]["hints"]


def test_a_table_that_is_still_making_heroes_is_in_no_act(server):
    teacher = Teacher(server, "exiles", tables=1)
    teacher.group(1, "Ann", "Ben", "Cat")
    (desk,) = teacher.look()["tables"]
    assert (desk["game"]["started"], desk["act"]) == (True, None)
