import time

import pytest

from revels.store import Store
from revels.tables.model.keys import Caller, hashed
from revels.tables.model.supervision import Supervision
from revels.tables.runtime.service import TableService
from revels.web.book import ABANDONED_AFTER, shut_by
from revels.web.limits import Limits
from tests.evening import CHARACTERS, exiles, gambit, refusal
from tests.harness import guest, run_async
from tests.learners import FATHOM, LINES, line_of, reciting

ASKED = {"character": "ariel", "line": FATHOM}
CARD = f"line-{line_of(FATHOM).id}"
WAYS_IN = [
    ("GET", "/api/play/scenes/1.2", None),
    ("GET", "/api/play/search?q=fathom", None),
    ("GET", "/api/play/lines/857", None),
    ("GET", "/api/play/meaning?text=Full+fathom+five", None),
    ("GET", "/api/play/people", None),
    ("GET", "/api/rehearsal/question?scene=1.2", None),
    ("POST", "/api/rehearsal/answers", {"kind": "next", "line": "858", "tries": 0, "choice": ""}),
    ("POST", "/api/prompter/lines", ASKED),
    ("POST", "/api/prompter/answers", {**ASKED, "answer": None}),
    ("GET", "/api/rehearsal/cards", None),
    ("GET", "/api/rehearsal/next", None),
    ("POST", f"/api/rehearsal/cards/{CARD}/attempts", {"tries": 0, "knew": True}),
    ("POST", f"/api/rehearsal/cards/{CARD}/undo", {"tries": 1, "stage": "whole", "memory": None}),
]


def shut(player):
    return player.get("/api/play/book").json()["shut"]


def test_every_way_to_the_words_is_shut_until_the_line_is_given_up(server):
    party, player = reciting(server)
    player.ask("POST", "/api/rehearsal/dozens", {"character": "ariel", "kind": "line"})
    assert shut(player)["table"] == party.id
    for method, path, body in WAYS_IN:
        error = refusal(player.request(method, path, json=body), 403)
        assert (error["code"], "waiting for your line" in error["message"]) == ("book_shut", True)
    for path in (
        "/play/1.2",
        "/rehearse",
        "/prompter",
        "/api/play/scenes",
        "/api/rehearsal/export",
        "/api/rehearsal/progress?first=857",
    ):
        assert "fathom" not in player.get(path).text
    player.move(party.id, move="pass")
    for method, path, body in WAYS_IN:
        player.ask(method, path, body)


def test_it_is_shut_to_the_whole_table_through_the_answer_but_not_to_a_spectator(server):
    party, player = reciting(server)
    watcher = guest(server)
    watcher.look(party.id)
    assert all(shut(seated) for seated in party.guests)
    assert not shut(watcher)
    player.move(party.id, move="recite", text=LINES[player.look(party.id)["table"]["seat"]])
    target, _ = party.next_move()
    assert "waiting for your line" in shut(target)["message"]
    assert "Someone at your table" in shut(player)["message"]
    target.move(party.id, move="pass")
    assert not any(shut(seated) for seated in party.guests)


@pytest.mark.parametrize(
    "body",
    [
        {"options": {"recitation": "prompted"}},
        {"options": {"recitation": "table"}},
        {"aids": {"prompted": CHARACTERS}},
    ],
)
def test_it_stays_open_when_the_line_is_not_by_heart(server, body):
    _, player = reciting(server, **body)
    assert not shut(player)


def test_it_stays_open_during_cards_and_in_exiles(server):
    assert not shut(gambit(server, options={"recitation": "by_heart"})[0])
    assert not shut(exiles(server)[0])


def test_a_recitation_that_is_abandoned_or_stopped_by_the_teacher_lets_go(server):
    party, _ = reciting(server)

    async def stored():
        service = TableService(Store(server.database), Limits())
        await service.open()
        try:
            return await service.table(party.id)
        finally:
            await service.close()

    table = run_async(stored())
    who = Caller(token=hashed(party.tokens[0]))
    assert shut_by(table, who, time.time())
    assert not shut_by(table, who, time.time() + ABANDONED_AFTER + 1)
    assert not shut_by(table.but(supervision=Supervision(paused=True)), who, time.time())
