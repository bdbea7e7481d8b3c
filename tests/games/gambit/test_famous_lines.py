"""The house rule by which a famous line buys more."""

from functools import reduce
from random import Random

import pytest

from revels import referee
from revels.bots.gambit.reasons import reason
from revels.games.gambit import GAME, pace
from revels.games.gambit.cast import SEATS
from revels.games.gambit.imagining import Imagined
from revels.games.gambit.live import with_verdict
from revels.games.gambit.moves import recorded
from revels.games.gambit.options import Options
from tests.games.gambit.positions import HAMLET, act_three, context, do, move, trade, trade_step

RULE = {"recitation": "by_heart", "famous_lines": True}
PILES = "2S 3S 4S 5S", "6H 7H 8H 9H", "2D 3D 4D 5D", "6S 7S 8C 9C"
FAMOUS, OBSCURE = (
    next(cue for cue in referee.cues("ariel") if referee.familiarity(cue.id) == band).text
    for band in ("famous", "obscure")
)


def asking(target="prospero", take="5S", **options):
    return trade(trade_step("ariel", *PILES, options=RULE | options), target, "4D", take)


def piles_after(state, **line):
    won = do(do(state, "recite", **line), "pass").won
    return " ".join(won["ariel"]), " ".join(won[state.request.target])


@pytest.mark.parametrize(
    ("state", "line", "piles"),
    [
        (asking(), FAMOUS, ("2S 3S 5S 5D", "4S 2D 3D 4D")),
        (asking("caliban", "9C"), FAMOUS, ("3D 5D 8C 9C", "6S 7S 2D 4D")),
        (asking(), OBSCURE, ("5S 2D 3D 5D", "2S 3S 4S 4D")),
        (asking(famous_lines=False), FAMOUS, ("5S 2D 3D 5D", "2S 3S 4S 4D")),
    ],
)
def test_a_famous_line_trades_the_lowest_further_pairs_as_far_as_both_piles_last(state, line, piles):
    assert piles_after(state, text=line) == piles


def test_an_answer_stops_the_whole_trade():
    state = do(asking(), "recite", text=FAMOUS)
    assert GAME.view(state, None)["request"]["extra"] == [["2D", "2S"], ["3D", "3S"]]
    assert do(state, "answer", accepted=True).won == state.won


def test_the_target_is_told_of_every_card_at_stake():
    state = trade_step("prospero", PILES[0], "6H 7H 8H 9D", *PILES[2:], options=RULE)
    state = do(trade(state, "miranda", "2S", "6H"), "recite", accepted=True, famous=True)
    assert "3 cards further from your goal" in GAME.view(state, "miranda")["consequence"]


def test_a_record_keeps_the_fame_and_a_table_ignores_a_players_claim():
    state = asking()
    for text, famous in (FAMOUS, True), (OBSCURE, None):
        (heard,) = GAME.submit(state, move(state, "recite", text=text, famous=True), context()).moves
        assert recorded(GAME.read_move(heard.as_json())).famous is famous
    for text, famous in (FAMOUS, None), (HAMLET, True):
        stored = move(state, "recite", text=text, accepted=True, famous=famous)
        for made in stored, with_verdict(state, stored):
            assert bool(GAME.apply(state, made).request.extra) is bool(famous)


def test_the_reciter_and_the_hint_say_what_a_famous_line_would_decide():
    state = act_three("ariel", "2S 3S 4S 5C", PILES[1], "2D 3D 4D 5H", PILES[3], options=RULE)
    ask = {"seat": "ariel", "move": "trade", "target": "prospero", "give": "2D", "take": "2S"}
    told = "A famous line would trade 3 cards each way, and make you a winner. "
    told += "Prospero and Miranda would then win too."
    assert GAME.view(trade(state, "prospero", "2D", "2S"), "ariel")["consequence"] == told
    assert reason(GAME.view(state, "ariel", history=True), GAME.legal(state, "ariel"), ask).startswith(told)
    assert GAME.view(asking(famous_lines=False), "ariel")["consequence"] is None


def test_a_player_three_cards_off_on_a_last_turn_can_still_win():
    piles = "2S 3S 4S 5C", PILES[1], "2D 3D 4D 5H", PILES[3]
    for rule in True, False:
        state = act_three("ariel", *piles, options=RULE | {"famous_lines": rule}, winners=("miranda",))
        assert pace.is_settled(state, "ariel") is not rule


def test_a_prompted_game_is_replayed_from_its_record_and_from_a_view():
    rng = Random(0)
    header = GAME.set_up(Options(recitation="prompted", famous_lines=True, act3_turns=12), SEATS, rng)
    state, made = GAME.begin(header), []
    while state.phase != "over":
        if not (sent := GAME.chance(state, context(), rng)):
            entry = next(
                each for each in GAME.legal(state, state.turn) if each["move"] in (state.phase, "pass")
            )
            chosen = {name: rng.choice(v) if isinstance(v, list) else v for name, v in entry.items()}
            if state.request:
                chosen["text"] = rng.choice(state.offer)
            (sent,) = GAME.submit(state, GAME.read_move(chosen), context()).moves
        state = GAME.apply(state, sent)
        made.append(recorded(sent))
    assert any(request.extra and request.result == "made" for request in state.requests)
    for moves in filter(None, made), Imagined.of(GAME.view(state, "ariel", history=True), rng).moves:
        assert reduce(GAME.apply, moves, GAME.begin(header)).won == state.won
