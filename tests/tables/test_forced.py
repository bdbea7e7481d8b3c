"""At a table by post, the server plays the forced cards of those who ask it to."""

from tests.evening import DEAL, gambit_record, refusal, seated

BY_POST = {"meeting": "post"}


def one_club_for_miranda(server, settings):
    deal = {**DEAL, "prospero": ["2H", *DEAL["prospero"][1:]], "miranda": ["3C", *DEAL["miranda"][1:]]}
    return seated(server, None, 4, record=gambit_record(deal, recitation="off"), settings=settings)


def test_a_forced_card_waits_until_its_player_chooses_otherwise(server):
    party = one_club_for_miranda(server, BY_POST)
    led = party[0].move(party.id, move="play", card="KC")["table"]["moves"]
    assert party[1].look(party.id)["legal"][0]["card"] == ["3C"]
    seen = party[1].act(party.id, do="forced", play=True)
    assert (seen["table"]["moves"], seen["table"]["forced"]) == (led + 1, True)
    assert "3C" not in seen["view"]["hand"] and not party.table(0)["forced"]


def test_only_a_card_that_is_forced_is_played(server):
    party = one_club_for_miranda(server, BY_POST)
    for player in party.guests[1:]:
        player.act(party.id, do="forced", play=True)
    assert party[0].move(party.id, move="play", card="KC")["table"]["moves"] == 2


def test_undo_passes_over_a_card_that_the_server_played(server):
    party = seated(server, None, 1, record=gambit_record(recitation="off"), settings=BY_POST, pace=3600)
    assert party[0].act(party.id, do="forced", play=True)["table"]["moves"] == 1
    assert "no move to take back" in refusal(party[0].try_act(party.id, do="undo"), 422, "illegal")["message"]


def test_no_card_is_played_for_anyone_at_a_live_table(server):
    party = one_club_for_miranda(server, BY_POST)
    party[1].act(party.id, do="forced", play=True)
    party[0].act(party.id, do="configure", settings={"meeting": "live"})
    assert party[0].move(party.id, move="play", card="KC")["table"]["moves"] == 1
    assert "by post" in refusal(party[2].try_act(party.id, do="forced", play=True), 422, "illegal")["message"]
