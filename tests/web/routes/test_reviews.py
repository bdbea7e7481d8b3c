"""A class asking for its reviews at once."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from revels.bots.gambit import review as reviewing
from revels.bots.gambit.loader import kernel
from revels.records.jsonl import Record, write_record
from revels.tables.runtime.workers import WorkerPool
from tests.bots.games import played
from tests.harness import PATIENCE, eventually, guest
from tests.in_process import App

LINES = {"Accept": "application/x-ndjson"}


@pytest.fixture(autouse=True)
def compiled():
    kernel()


def begun(seed):
    whole = played(seed)
    return {"record": write_record(Record(whole.game, whole.header, whole.moves[:2]))}


def test_a_review_says_how_far_it_has_got_and_never_goes_back():
    whole, reports = played(1), []
    record = Record(whole.game, whole.header, whole.moves[:5])
    reviewing.review(record.states(), [move.as_json() for move in record.moves], reports.append)
    assert reports == sorted(reports)
    assert reports[0] == 0
    assert 0.9 < reports[-1] <= 1


@pytest.mark.slow
def test_forty_pupils_share_ten_reviews_see_progress_and_hold_up_nobody(tmp_path, monkeypatch):
    released, made, told = threading.Event(), [], set()
    real_review, real_progress = reviewing.review, WorkerPool.progress

    def held_review(*game):
        made.append(game)
        assert released.wait(PATIENCE)
        return real_review(*game)

    def noted_progress(pool, key):
        if found := real_progress(pool, key):
            # Each request has a key object of its own.
            told.add(id(key))
        return found

    monkeypatch.setattr(reviewing, "review", held_review)
    monkeypatch.setattr(WorkerPool, "progress", noted_progress)
    app, games = App(tmp_path), [begun(seed) for seed in range(50, 60)]

    def ask(game):
        return guest(app).post("/api/records/review", json=game, headers=LINES).text.splitlines()

    try:
        with ThreadPoolExecutor(40) as pupils:
            replies = pupils.map(ask, games * 4)
            try:
                eventually(lambda: len(told) == 40)
                line = {"character": "ariel", "line": "Full fathom five thy father lies"}
                assert guest(app).ask("POST", "/api/prompter/lines", line)["ruling"]["accepted"]
            finally:
                released.set()
        for game, (*earlier, last) in zip(games * 4, replies, strict=True):
            assert any(json.loads(line)["progress"] for line in earlier)
            assert json.loads(last) == {"result": guest(app).ask("POST", "/api/records/review", game)}
    finally:
        app.stop()
    assert len(made) == 10
