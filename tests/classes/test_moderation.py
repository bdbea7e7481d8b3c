"""Reading, hiding, muting, renaming, pausing and reporting."""

import time

import pytest

from tests.classes.school import School
from tests.evening import hero, play_out, refusal
from tests.harness import eventually, first_choice, guest
from tests.store.services import sql

RUDE = "Thou art a boil"


def remark(school, text, table=None):
    games = [school.get(f"/words/{table}")] if table else school.get("/words")["games"]
    return next(each for game in games for each in game["remarks"] if each["text"] == text)


def hide(school, table, text):
    school.do("hide", game=table, remark=remark(school, text, table)["id"])


def report(device, table, text):
    found = next(
        each for each in device.ask("GET", f"/api/tables/{table}/reportable") if each["text"] == text
    )
    device.ask("POST", f"/api/tables/{table}/reports", {"remark": found["id"]})


def shown(device, table):
    """All that a table gives out."""
    parts = ("", "/talk", "/record", "/article", "/reportable")
    return "".join(device.get(f"/api/tables/{table}{part}").text for part in parts)


def on_stage(server):
    school = School(server, game="exiles")
    table, cast = school.table(), school.seated(["Ann", "Ben", "Cat"])
    seats = [seat["id"] for seat in cast[0].start(table)["table"]["seats"]]
    for number, player in enumerate(cast):
        player.move(table, **hero(f"Hero {number}"))
    for number, seat in enumerate(seats):
        cast[number - 1].move(table, move="exile", hero=seat, text="For a jest.")
    cast[0].move(table, move="open", text="The shore.")
    cast[1].move(table, move="enter")
    return school, table, cast


def asked_for_a_line(server, recitation):
    """A game of Gambit among four pupils, and the one who must now recite."""
    school = School(server, options={"recitation": recitation}, tables=1)
    table, pupils = school.table(), school.seated()
    pupils[0].start(table)
    while True:
        for name, pupil in zip(school.pupils, pupils, strict=True):
            legal = {entry["move"]: entry for entry in pupil.look(table)["legal"]}
            if "recite" in legal:
                return school, table, name, pupil
            if legal:
                pupil.move(table, **first_choice(legal.get("trade") or next(iter(legal.values()))))


def test_talk_is_off_until_the_teacher_turns_it_on_and_a_new_lesson_never_does(server):
    school = School(server, talk=False)
    table, (ann,) = school.table(), school.seated(["Ann"])
    refusal(ann.try_act(table, do="talk", text="Hello"), 403, "forbidden")
    school.do("talk", allowed=True)
    ann.act(table, do="talk", text="Hello")
    school.do("talk", allowed=False)
    school.do("add")
    refusal(ann.try_act(table, do="talk", text="Hello"), 403, "forbidden")
    refusal(ann.try_act(table, do="configure", settings={"talk": True}), 403, "forbidden")
    assert ann.look(school.table(3))["table"]["settings"]["talk"] is False
    school.teacher.ask("POST", f"{school.path}/lessons", {"game": "gambit"})
    assert ann.look(school.table())["table"]["settings"]["talk"] is school.get("/words")["talk"] is False


def test_hidden_talk_leaves_every_game_of_a_locked_table_and_is_kept_with_who_and_when(own_app):
    school, before = School(own_app, options={"recitation": "off"}, settings={"pace": 0}), time.time()
    table, (ann, ben) = school.table(), school.seated(["Ann", "Ben"])
    ann.start(table)
    school.do("lock", locked=True)
    ben.act(table, do="talk", text=RUDE)
    after = time.time()
    play_out(table, ann, ben)
    rematch = ann.act(table, do="rematch")["table"]["rematch"]
    assert remark(school, RUDE)["author"]["id"] == school.pupils["Ben"]["id"]
    assert [game["table"] for game in school.get("/games")] in ([rematch, table], [table, rematch])
    hide(school, rematch, RUDE)
    assert RUDE not in shown(ann, table) + shown(ann, rematch)
    own_app.stop()
    own_app.start()
    assert RUDE not in shown(ann, table) + shown(ann, rematch)
    (kept,) = school.get("/hidden")
    assert (kept["text"], kept["name"]) == (RUDE, "Ben")
    assert before <= kept["said"] <= after <= kept["hidden"]


def test_a_script_line_a_heros_name_and_a_veil_can_be_hidden(server):
    school, table, (ann, ben, _) = on_stage(server)
    ben.move(table, move="speak", text=RUDE)
    ben.act(table, do="boundary", kind="veil", text="Ann smells")
    for text in (RUDE, "Hero 1", "Ann smells"):
        hide(school, table, text)
        assert text not in shown(ann, table)
    kept = [(each["text"], each["name"]) for each in school.get("/hidden")]
    assert kept == [("Ann smells", None), ("Hero 1", "Ben"), (RUDE, "Ben")]
    assert not ann.look(table)["table"]["paused"]


def test_words_typed_for_a_line_of_gambit_can_be_hidden_while_the_table_judges_them(server):
    school, table, name, pupil = asked_for_a_line(server, "table")
    assert RUDE in str(pupil.move(table, move="recite", text=RUDE)["table"]["votes"])
    hide(school, table, RUDE)
    assert RUDE not in shown(pupil, table)
    assert (
        sql(server.database, f"SELECT 1 FROM entries WHERE table_id = '{table}' AND body LIKE '%boil%'") == []
    )
    assert school.get("/hidden")[0]["name"] == name
    assert pupil.move(table, move="appeal")["table"]["votes"]


@pytest.mark.parametrize("recitation", ["by_heart", "table"])
def test_a_muted_pupils_wrong_line_counts_but_is_never_shown_or_stored(own_app, recitation):
    school, table, name, pupil = asked_for_a_line(own_app, recitation)
    school.do("mute", name)
    seen = pupil.move(table, move="recite", text="Thou art a boil and a plague sore upon my maths homework")
    assert "boil" not in str(seen)
    assert "recite" not in [entry["move"] for entry in seen["legal"]]
    assert sql(own_app.database, "SELECT body FROM entries WHERE body LIKE '%maths homework%'") == []
    own_app.stop()
    own_app.start()
    again = pupil.look(table)
    assert (again["view"], again["legal"]) == (seen["view"], seen["legal"])


def test_a_muted_pupil_has_no_words_anywhere_in_the_class_but_keeps_the_x_card(server):
    school, table, (ann, ben, _) = on_stage(server)
    school.do("mute", "Ben")
    assert (ben.look(table)["table"]["muted"], ann.look(table)["table"]["muted"]) == (True, False)
    (elsewhere,) = school.seated(["Ben"], number=2)
    for refused in (
        ben.try_act(table, do="talk", text=RUDE),
        ben.try_act(table, do="boundary", kind="line", text=RUDE),
        ben.try_move(table, move="speak", text=RUDE),
        ben.try_move(table, move="rewrite", name=RUDE, loyalty="Home", legacy="A song", token="A shell"),
        elsewhere.try_act(school.table(2), do="talk", text=RUDE),
    ):
        refusal(refused, 403, "forbidden")
    ben.move(table, move="exit")
    assert ben.act(table, do="x_card", raised=True)["table"]["paused"]
    school.do("mute", "Ben", muted=False)
    ben.act(table, do="talk", text="Sorry")


def test_with_no_roster_an_abusive_name_is_replaced_everywhere_and_its_owner_muted(server):
    school, (ann, rude) = School(server, names=()), (guest(server), guest(server))
    table = school.table()
    ann.sit(table, "Ann"), rude.sit(table, "Pox Face")
    ann.start(table)
    rude.act(table, do="talk", text="Hello")
    rude.act(table, do="away")
    report(ann, table, "Pox Face")
    person = school.get("/reports")[0]["author"]["id"]
    school.do("rename", pupil=person, name="ann")
    assert "Pox" not in shown(ann, table) + str(school.get())
    assert [line["name"] or line["text"][:15] for line in ann.look(table)["table"]["talk"]][-2:] == [
        "ann (2)",
        "ann (2) is away",
    ]
    assert ([each["text"] for each in school.get("/hidden")], school.get("/reports")) == (["Pox Face"], [])
    school.do("mute", pupil=person)
    refusal(rude.try_act(table, do="talk", text=RUDE), 403, "forbidden")


def test_a_pause_stops_moves_votes_and_talk_and_no_pupil_can_lift_it(server):
    school = School(server, options={"recitation": "off"}, settings={"pace": 0})
    table, (ann,) = school.table(), school.seated(["Ann"])
    ann.start(table)
    legal = eventually(lambda: ann.look(table)["legal"], "Ann’s turn")
    school.do("pause", paused=True)
    assert ann.act(table, do="x_card", raised=False)["table"]["room_paused"]
    for refused in (
        ann.try_move(table, **first_choice(legal[0])),
        ann.try_act(table, do="talk", text="Hello"),
        ann.try_act(table, do="undo"),
    ):
        assert "teacher has paused" in refusal(refused, 422, "illegal")["message"]
    assert not ann.ask("GET", "/api/tables")[0]["your_turn"]
    school.do("pause", paused=False)
    assert ann.ask("GET", "/api/tables")[0]["your_turn"]
    play_out(table, ann)


def test_a_report_is_private_and_outlives_a_correction_but_not_the_x_card(server):
    school, table, (ann, ben, cat) = on_stage(server)
    ben.move(table, move="speak", text=RUDE)
    line, seen = int(remark(school, RUDE)["id"].split("-")[2]), ben.look(table)
    for _ in range(2):
        report(ann, table, RUDE)
    assert ben.look(table) == seen
    ben.move(table, move="amend", line=line, text="Thou art a pearl")
    (sent,) = school.get("/reports")
    assert (sent["reporter"], sent["author"]["name"], sent["remark"]["text"]) == ("Ann", "Ben", RUDE)

    cat.act(table, do="x_card", raised=True)
    cat.act(table, do="strike", line=line)
    assert school.get("/reports")[0]["remark"] is None
    assert RUDE not in str([school.get(part) for part in ("/words", "/hidden", "/reports")])
    school.do("close_report", report=sent["id"])
    assert school.get("/room")["reports"] == 0
