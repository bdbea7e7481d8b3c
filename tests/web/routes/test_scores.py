"""Presets, set and picked deals, and the scores of a finished table."""

import pytest

import revels
from revels.bots.gambit.player import BOT
from tests.evening import CHARACTERS, gambit, gambit_record, play_out, refusal
from tests.harness import eventually, guest
from tests.store.services import sql


def hands(party):
    return [player.look(party.id)["view"]["hand"] for player in party.guests]


def test_a_preset_is_changed_by_options(server):
    options = gambit(server, 1, start=False, preset="balanced", options={"suit_target": 8}).table()["options"]
    assert (options["sole_winner"], options["least_tricks"], options["suit_target"]) == (True, 2, 8)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"preset": "fair"}, "printed or balanced"),
        ({"deal": " "}, "deal"),
        ({"deal": "x" * 201}, "deal"),
        ({"deal": "a", "pick": "ariel"}, "only one"),
        ({"deal": "a", "record": gambit_record()}, "only one"),
        ({"pick": "gonzalo"}, "not a character"),
        ({"game": "exiles", "deal": "a"}, "no deal"),
        ({"game": "exiles", "pick": "a"}, "no deals"),
        ({"game": "exiles", "preset": "printed"}, "has none"),
    ],
)
def test_a_bad_choice_of_deal_or_preset_is_explained(server, body, words):
    reply = guest(server).post("/api/tables", json={"game": "gambit", **body})
    assert words in refusal(reply, 422, "malformed")["message"]


def test_a_set_deal_is_declared_but_not_named(server):
    one, other = (
        gambit(server, deal="Full fathom five"),
        gambit(server, deal="full fathom five", preset="balanced"),
    )
    assert hands(one) == hands(other) != hands(gambit(server, deal="Full fathom six"))
    assert (one.table()["deal"], gambit(server).table()["deal"]) == ("set", "random")
    assert one.table()["talk"][-1]["text"] == "This deal was set in advance."
    assert "fathom" not in one[0].get(one.path()).text
    for route in ("/deal", "/scores"):
        refusal(one[0].get(one.path(route)), 403, "forbidden")


def test_a_finished_game_is_scored_once_and_can_be_dealt_again(local_app, monkeypatch):
    party = gambit(local_app)
    dealt, end, scored = hands(party), play_out(party.id, *party.guests), []
    # Nobody has asked yet.
    eventually(lambda: not sql(local_app.database, "SELECT * FROM results WHERE scoring"))
    monkeypatch.setattr(BOT, "scorecard", lambda *_, real=BOT.scorecard: scored.append(1) or real(*_))
    stored = guest(local_app).ask("GET", party.path("/scores"))
    assert not scored
    game = revels.read_record(party[0].get(party.path("/record")).text)
    assert list(stored["scores"]) == CHARACTERS
    assert stored["scores"] == game.scores()
    for seat, counts in stored["field"].items():
        assert stored["scores"][seat] == round(
            (100 * counts["beaten"] + 50 * counts["tied"]) / stored["replays"]
        )
    assert party[3].look(party.id) == end

    assert hands(gambit(local_app, deal=party[0].ask("GET", party.path("/deal"))["code"])) == dealt


def test_a_lone_players_rematch_is_picked_too_and_can_be_balanced(server):
    BOT.prepare()
    party = gambit(server, 1, pick="prospero")
    assert party.table()["deal"] == "picked"
    play_out(party.id, party[0])
    following = party[0].act(party.id, do="rematch", preset="balanced")["table"]["rematch"]
    table = party[0].look(following)["table"]
    assert (table["deal"], table["seat"]) == ("picked", "miranda")
    assert (table["options"]["sole_winner"], table["options"]["recitation"]) == (True, "off")


@pytest.mark.slow
def test_friends_rematch_is_dealt_at_random(server):
    party = gambit(server, deal="again")
    play_out(party.id, *party.guests)
    following = party[0].act(party.id, do="rematch")["table"]["rematch"]
    assert party[0].look(following)["table"]["deal"] == "random"


def test_without_the_search_play_goes_on_unscored(local_app, monkeypatch):
    monkeypatch.setattr(BOT, "readiness", lambda: "missing")
    party = gambit(local_app, pick="ariel")
    assert party.table()["deal"] == "random"
    assert "this deal is random" in party.table()["talk"][-1]["text"]
    play_out(party.id, *party.guests)
    assert "no scores" in refusal(party[0].get(party.path("/scores")), 503, "no_search")["message"]
