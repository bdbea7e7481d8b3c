import json

import pytest

from revels.play import play
from tests.evening import refusal
from tests.harness import guest

STUFF = "Leave not a rack behind. We are such stuff"


def meaning(server, text, **terms):
    return guest(server).get("/api/play/meaning", params={"text": text, **terms})


def test_a_line_has_its_sense_context_and_glosses(server):
    line = guest(server).ask("GET", "/api/play/lines/3098")
    assert line["text"] == "At which, like unback'd colts, they prick'd their ears,"
    assert "young horses" in line["sense"]
    assert "Ariel" in line["context"]
    assert line["glosses"][0]["words"] == "unback'd colts"
    assert all(set(gloss) == {"words", "meaning"} for gloss in line["glosses"])


@pytest.mark.parametrize("line", ["1", "d7", "99999", "857w40", "x"])
def test_what_is_no_line_is_not_found(server, line):
    refusal(guest(server).get(f"/api/play/lines/{line}"), 404, "no_such_line")


def test_the_meaning_of_a_cue_goes_only_as_far_as_is_asked(server):
    words, sentence = (meaning(server, STUFF, reach=reach).json() for reach in ("words", "sentence"))
    assert (words["context"], "dreams" in json.dumps(words)) == (None, False)
    assert "dreams" in sentence["sense"]
    assert "Prospero" in sentence["context"]
    both = meaning(server, "My liberty.", reach="sequel").json()["sense"]
    assert both.startswith("My freedom. — Before your time")


def test_a_line_said_with_a_slip_is_explained_as_the_play_has_it(server):
    found = meaning(server, "Full fathom nine thy father lies", reach="sequel").json()
    assert found["text"] == "Full fathom five thy father lies; / Of his bones are coral made;"


def test_a_gloss_that_runs_past_a_cue_is_kept_back(server):
    glosses = meaning(server, "At which, like unback'd", reach="words").json()["glosses"]
    assert "colts" not in json.dumps(glosses)


def test_words_that_occur_twice_are_explained_where_they_were_taken_to_be(server):
    first, second = (meaning(server, "Prithee, peace.", line=line).json() for line in ("1103", "1364"))
    assert first["context"] != second["context"]
    refusal(meaning(server, "Prithee, peace.", line="857"), 404, "no_such_words")
    refusal(meaning(server, "…"), 404, "no_such_words")
    assert meaning(server, play().lines[-1].text, reach="sequel").json()["sense"]


@pytest.mark.parametrize("scene", [scene.id for scene in play().scenes])
def test_a_scene_sets_every_sense_and_context_at_one_of_its_lines(server, scene):
    read = guest(server).ask("GET", f"/api/play/scenes/{scene}")
    speeches = [part for part in read["parts"] if part["kind"] == "speech"]
    lines = {line["id"]: line for speech in speeches for line in speech["parts"] if "senses" in line}
    assert read["summary"]
    assert {one for line in lines.values() for one in line["senses"]} == {one["id"] for one in read["senses"]}
    assert all(one["id"] in lines[one["after"]]["senses"] for one in read["senses"])
    assert {line["passage"] for line in lines.values()} == {one["id"] for one in read["passages"]}


def test_a_scene_is_zipped_only_for_those_who_accept_it(server):
    plain, zipped = (
        guest(server).get("/api/play/scenes/1.2", headers={"Accept-Encoding": way})
        for way in ("identity", "gzip")
    )
    assert (plain.headers.get("content-encoding"), zipped.headers["content-encoding"]) == (None, "gzip")
    assert plain.json() == zipped.json()
    assert zipped.num_bytes_downloaded < 55_000


def test_everyone_has_a_note_and_the_four_have_their_two_sentences(server):
    people = guest(server).ask("GET", "/api/play/people")["people"]
    assert [person["id"] for person in people if person["gambit"]] == [
        "prospero",
        "miranda",
        "ariel",
        "caliban",
    ]
    assert len(people) == 20


def test_a_crib_explains_each_line_and_its_left_side_never_tells_its_right(server):
    for crib in guest(server).ask("GET", "/api/print/cribs"):
        for line in crib["lines"]:
            assert line["sequel_senses"]
            assert not set(line["senses"]) & set(line["sequel_senses"])
