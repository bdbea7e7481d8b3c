import json
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from revels import referee
from revels.games.gambit import GAME
from revels.games.gambit.moves import Pass
from revels.games.gambit.options import Options
from revels.records.jsonl import read_record, write_record
from revels.tables.model.creation import from_record
from revels.tables.model.log import Entry, fold
from revels.web.limits import Limits
from tests.evening import CHARACTERS, DEAL, exiles, gambit_record, refusal
from tests.harness import first_choice, guest
from tests.in_process import App
from tests.store.services import sql

LINE, SEQUEL = "Full fathom five thy father lies", "Of his bones are coral made"
SWAPS = {"AC": "2D", "2D": "AC", "3D": "2S", "2S": "3D"}
HANDS = {seat: [SWAPS.get(card, card) for card in hand] for seat, hand in DEAL.items()}


def trick(leader, *cards):
    first = CHARACTERS.index(leader)
    return [{"seat": CHARACTERS[(first + n) % 4], "move": "play", "card": c} for n, c in enumerate(cards)]


def asking(*words):
    """Ariel asks Caliban for a card, and then these words are spoken."""
    moves = [
        *trick("prospero", "KC", "2H", "AC", "3S"),
        *trick("ariel", "2S", "AS", "3C", "3H"),
        *trick("caliban", "3D", "2D", "4H", "AD"),
        {"seat": "ariel", "move": "trade", "target": "caliban", "give": "AD", "take": "AS"},
    ]
    spoken = (
        {"seat": seat, "move": move, **each}
        for seat, move, each in zip(("ariel", "caliban"), ("recite", "answer"), words, strict=False)
    )
    return read_record(gambit_record(HANDS, [*moves, *spoken]))


@pytest.mark.parametrize(
    ("words", "verdicts"),
    [
        ([{"text": LINE}, {"text": SEQUEL}], [True, True]),
        ([{"text": LINE}, {"text": "Something about pearls"}], [True, False]),
        ([{"text": "To be or not to be"}], [False]),
        ([{"text": LINE, "accepted": False}], [False]),
        (
            [{"text": "To be or not to be", "accepted": True}, {"text": "That is", "accepted": True}],
            [True, True],
        ),
        ([{"accepted": True}, {"text": SEQUEL}], [True, False]),
    ],
)
def test_r8_a_table_taken_up_from_a_record_opens_without_the_referee(words, verdicts, monkeypatch):
    record = asking(*words)
    draft, won = from_record(record, {}, {}), record.state.won
    monkeypatch.delattr(referee, "judge_recitation")
    monkeypatch.delattr(referee, "judge_answer")
    table = fold(draft.table.id, None, Entry.model_validate_json(draft.entry()))
    written = [json.loads(line) for line in write_record(table.record()).splitlines()]
    assert [move["accepted"] for move in written[-len(words) :]] == verdicts
    assert table.state.won == won


def test_r7_a_line_taken_up_from_a_record_shows_its_sequel_once_the_target_gives_up():
    state = from_record(asking({"text": LINE, "accepted": True}), {}, {}).table.state
    assert "coral" not in json.dumps(GAME.view(state, "caliban"))
    assert SEQUEL in GAME.view(GAME.apply(state, Pass(seat="caliban")), None)["request"]["sequel"]["text"]


def test_r8_the_table_judges_the_answer_to_a_recorded_line_that_the_referee_cannot_place():
    state = from_record(asking({"text": "To be or not to be", "accepted": True}), {}, {}).table.state
    assert GAME.view(state, "caliban")["manner"] == "table"


def test_r7_stepping_through_a_record_shows_each_lines_passage_and_then_its_sequel(server):
    text = write_record(asking({"text": LINE, "accepted": True}, {"text": "Pearls", "accepted": False}))
    asked, answered = (
        guest(server).ask("POST", "/api/records/view", {"record": text, "step": step})["view"]["request"]
        for step in (14, 15)
    )
    assert asked["line"]["match"] is not None
    assert asked["sequel"] is None
    assert SEQUEL in answered["sequel"]["text"]


def endless():
    """Thousands of requests, each with a long and different line that has no verdict."""
    rng, words = Random(0), f"{LINE} {SEQUEL}".split()
    header = GAME.set_up(Options(act3_turns=None, empty_pile_wins=False), CHARACTERS, Random(1))
    state, moves = GAME.begin(header), []
    while len(moves) < 4000:
        move = first_choice(GAME.legal(state, state.turn)[0])
        reciting = move["move"] == "recite"
        state = GAME.apply(state, GAME.read_move({**move, "accepted": False} if reciting else move))
        moves.append({**move, "text": " ".join(rng.choices(words, k=300))} if reciting else move)
    return gambit_record(header.deal.as_json(), moves, **header.options.as_json())


@pytest.mark.slow
def test_a_record_that_would_keep_the_referee_too_long_is_refused(limited_app):
    sender, text = guest(limited_app(record_seconds=1)), endless()
    for route in ("tables", "records/view", "records/review", "records/script"):
        assert (
            "takes too long" in refusal(sender.post(f"/api/{route}", json={"record": text}), 413)["message"]
        )


def test_lines_and_veils_follow_a_game_to_the_table_that_takes_it_up(server):
    party = exiles(server)
    party[0].act(party.id, do="boundary", kind="line", text="Spiders")
    party[1].act(party.id, do="boundary", kind="veil", text="Drowning")
    table = party[0].look(party[0].ask("POST", party.path("/take-up"))["id"])["table"]
    assert (table["lines"], table["veils"]) == (["Spiders"], ["Drowning"])


def test_the_players_of_a_full_table_all_come_to_one_new_table(tmp_path):
    app = App(tmp_path, limits=Limits(entries=30))
    try:
        party = exiles(app)
        while party[0].try_act(party.id, do="talk", text="Words.").is_success:
            pass
        with ThreadPoolExecutor() as pool:
            made = list(pool.map(lambda each: each.ask("POST", party.path("/take-up"))["id"], party.guests))
        assert set(made) == {party[0].ask("POST", party.path("/take-up"))["id"]}
        assert len(sql(app.database, "SELECT id FROM tables")) == 2
        app.call(app.service.transact, lambda tx: tx.delete([made[0]]))
        assert party[0].look(party[0].ask("POST", party.path("/take-up"))["id"])["table"]["id"] != made[0]
    finally:
        app.stop()
