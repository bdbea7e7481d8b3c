"""Bodies and files: how they are read, and how cheaply they are refused."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from revels.games.exiles import GAME
from revels.games.exiles.plots.catalog import LIBRARY
from revels.records.jsonl import read_record
from revels.records.playscript import written
from revels.records.shape import Shape
from revels.web import long_replies
from tests.evening import gambit_record
from tests.harness import guest

TEXT = st.text('"\\[]{},:aé', max_size=6)
JSON = st.recursive(TEXT, lambda inner: st.lists(inner) | st.dictionaries(TEXT, inner), max_leaves=12)


def error(reply):
    return reply.status_code, reply.json()["error"]["code"], reply.json()["error"]["message"]


def measured(value):
    """Marks and depth."""
    if isinstance(value, str):
        return 0, 0
    inner = [measured(item) for item in (value.values() if isinstance(value, dict) else value)]
    marks, depths = zip((2 + max(0, len(value) - 1), 0), *inner, strict=True)
    return sum(marks), 1 + max(depths)


@given(JSON, st.integers(1, 9))
def test_json_measures_the_same_however_it_is_cut_up(value, size):
    text, shape = json.dumps(value).encode(), Shape(10_000)
    for start in range(0, len(text), size):
        shape.feed(text[start : start + size])
    assert (shape.marks, shape.depth) == measured(value)


@pytest.mark.parametrize("kind", ["application/x-www-form-urlencoded", "text/plain"])
def test_json_needs_no_content_type_but_another_sites_form_is_refused(server, kind):
    def post(**headers):
        headers["Content-Type"] = kind
        return guest(server).post("/api/tables", content='{"game": "gambit"}', headers=headers)

    assert post().status_code == 201
    assert error(post(Origin="https://example.org"))[:2] == (403, "foreign_origin")
    assert error(post(**{"Sec-Fetch-Site": "cross-site"}))[:2] == (403, "foreign_origin")


def test_json_is_utf_8_and_an_unknown_field_is_ignored(server):
    def post(encoding):
        return guest(server).post("/api/tables", content='{"game": "gambit", "note": 1}'.encode(encoding))

    assert post("utf-8").status_code == post("utf-8-sig").status_code == 201
    assert "not JSON in UTF-8" in error(post("utf-16"))[2]


ONES = [1] * 20_000
CARD = {"kind": "line", "line": "1.2.1"}
HEADER = {"revels": 1, "game": "exiles"}


@pytest.mark.parametrize(
    ("path", "body", "code", "words"),
    [
        ("tables", {"game": "gambit", "aids": {"prompted": ONES}}, "malformed", "far more values"),
        ("tables", {"game": "gambit", "options": dict.fromkeys(range(600))}, "malformed", "far more values"),
        ("tables", {"game": "gambit", "notes": ONES[:600]}, "malformed", "far more values"),
        ("prompter/lines", dict.fromkeys(range(9000)), "malformed", "far more values"),
        ("records/view", {"record": json.dumps({**HEADER, "seats": ONES})}, "bad_record", "more values"),
        ("records/view", {"record": "{}\n" * 50_001}, "bad_record", "at most 50,000 lines"),
        ("rehearsal/import", {"revels_rehearsal": 1, "cards": [CARD] * 10_001}, "malformed", "10,000 cards"),
        ("rehearsal/import", {"revels_rehearsal": 1, "cards": [{"parts": ONES}]}, "malformed", "far more"),
    ],
)
def test_a_flood_of_values_is_refused_before_it_is_validated(server, path, body, code, words):
    status, found, message = error(guest(server).post(f"/api/{path}", json=body))
    assert (status, found) == (422, code)
    assert words in message


def test_the_prompter_takes_as_many_spent_lines_as_it_says(server):
    body = {"character": "ariel", "line": "Full fathom five thy father lies", "spent": [[0, 1]] * 2000}
    assert guest(server).ask("POST", "/api/prompter/lines", body)["ruling"]["accepted"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_records_file_becomes_the_same_text_however_it_was_saved(server, encoding):
    record = gambit_record()
    reply = guest(server).post("/api/records/text", content=record.encode(encoding))
    assert reply.json() == {"record": record}


def test_a_key_stands_for_a_record_that_was_sent_before(server):
    ann = guest(server)
    record = ann.get("/api/exiles/plays/the-wreckers-daughter").text
    key = ann.ask("POST", "/api/records/view", {"record": record})["key"]
    for path in ("/api/records/view", "/api/records/script"):
        assert ann.ask("POST", path, {"key": key, "step": 40}) == ann.ask(
            "POST", path, {"record": record, "step": 40}
        )
        assert error(ann.post(path, json={"key": "forgotten"}))[:2] == (404, "no_such_record")
        assert error(ann.post(path, json={})) == (422, "malformed", "“record” is missing from the request.")


def test_a_long_reply_comes_whole(local_app, monkeypatch):
    monkeypatch.setattr(long_replies, "CHUNK", 1000)
    record = (LIBRARY / "the-wreckers-daughter.jsonl").read_text("utf-8")
    body = json.dumps({"record": record, "format": "html"}, ensure_ascii=False)
    reply = guest(local_app).post("/api/records/playscript", content=body)
    assert reply.text == written(GAME.playscript(read_record(record).state, {}), "html")
    assert int(reply.headers["Content-Length"]) == len(reply.content) > 10_000


def test_a_body_that_is_cut_short_is_malformed(server):
    reply = guest(server).post("/api/records/view", content='{"record": "')
    assert error(reply)[:2] == (422, "malformed")
