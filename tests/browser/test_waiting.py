"""What people see when the server is busy, or their table is full."""

import pytest
from playwright.sync_api import expect

from revels.bots.gambit.loader import kernel
from revels.records.jsonl import write_record
from tests.bots.games import played
from tests.harness import assert_accessible, guest

pytestmark = pytest.mark.slow


def test_a_review_shows_its_progress_and_then_the_game(server, visitor):
    kernel()
    page = visitor()
    page.goto(f"{server.url}/review")
    record = write_record(played(77)).encode()
    page.locator("input[type=file]").set_input_files(
        {"name": "game.jsonl", "mimeType": "text/plain", "buffer": record}
    )
    expect(page.get_by_role("progressbar", name="The review")).to_be_attached()
    expect(page.locator(".open-hand [data-card]")).to_have_count(48, timeout=240_000)


def test_a_record_is_sent_once_however_many_steps_are_taken(server, visitor):
    page, sent = visitor(), []
    page.on("request", lambda asked: "api/records/" in asked.url and sent.append(asked.post_data_json))
    page.goto(f"{server.url}/record?from=api/exiles/plays/the-wreckers-daughter")
    for _ in range(2):
        with page.expect_response("**/api/records/view"):
            page.get_by_role("button", name="Next move").click()
    assert ["record" in body for body in sent[:3]] == [True, False, False]

    forgotten = {"error": {"message": "Send it again.", "code": "no_such_record"}}
    page.route("**/api/records/view", lambda route: route.fulfill(status=404, json=forgotten), times=1)
    with page.expect_response(lambda reply: "record" in (reply.request.post_data_json or {}) and reply.ok):
        page.get_by_role("button", name="Last move").click()


def test_a_full_table_is_taken_up_though_its_record_is_too_large_to_send(serve, visitor):
    own = serve(env={"REVELS_LIMIT_ENTRIES": "12", "REVELS_LIMIT_UPLOAD": "5000"})
    ann = guest(own)
    table = ann.table(record=ann.get("/api/exiles/plays/three-castaways").text)
    token = ann.sit(table, "Ann")["token"]
    for name in ("Ben", "Cat"):
        guest(own).sit(table, name)
    ann.start(table)
    while ann.try_move(table, move="speak", text="Words. " * 200).is_success:
        pass
    moves, record = ann.look(table)["table"]["moves"], ann.get(f"/api/tables/{table}/record").text
    assert ann.post("/api/tables", json={"record": record}).status_code == 413
    assert guest(own).post(f"/api/tables/{table}/take-up").status_code == 401

    page = visitor()
    page.goto(f"{own.url}/t/{table}#rejoin={token}")
    page.get_by_role("button", name="Play as").click()
    expect(page.get_by_text("This table is full.")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Take it up").click()
    page.wait_for_url(lambda url: table not in url)
    assert ann.look(page.url.rpartition("/")[2])["table"]["moves"] == moves
