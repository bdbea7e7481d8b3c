import json
import tracemalloc
from collections import Counter
from functools import reduce
from random import Random

import pytest

from revels.games.errors import Refusal
from revels.games.exiles import GAME
from revels.games.exiles.heroes import exiles_due
from revels.games.exiles.shared_list import SharedList
from revels.records.jsonl import read_record
from tests.games.exiles.troupe import Troupe, sheet
from tests.harness import in_stages

WEIGHTS = {
    "die": 0.04,
    "title": 0.05,
    "rewrite": 0.05,
    "waive": 0.05,
    "exit": 0.4,
    "dispute": 3,
    "end_act": 9,
    "close": 2,
    "direct": 0.2,
    "forsworn": 0.3,
}


def send(play, rng, entry):
    """Makes an entry of `legal` as a live table would, with every vote carried."""
    fields = {name: rng.choice(value) if isinstance(value, list) else value for name, value in entry.items()}
    seat, move = fields.pop("seat"), fields.pop("move")
    if move == "create":
        fields = sheet(seat, rng.sample([1, 2, 3, 4], 4))
    elif move == "rewrite":
        hero = play.hero(seat)
        fields = {
            "name": f"New {seat}",
            **{blank: hero[blank] for blank in ("loyalty", "legacy", "token")},
        }
    elif move in ("speak", "aside", "direct", "swear", "epilogue", "redeem"):
        fields["text"] = "Words."
    elif "as" in fields and rng.random() < 0.3:
        fields["as"] = f"Sailor {len(play.moves)}"
    submission = play.submit(seat, move, **fields)
    for made in (*submission.moves, *(submission.motion.carried if submission.motion else ())):
        play.make(made)


def interrupt(play, rng):
    state, seat = play.state, rng.choice(play.state.seats)
    roll = rng.random()
    if roll < 0.04 or len(state.away) == len(state.seats):
        play.make(GAME.attend(state, seat, present=seat in state.away))
    elif roll < 0.045 and len(state.seats) < 6:
        play.make(GAME.join(state, f"late{len(state.seats)}"))
    elif roll < 0.06 and (lines := [x for x in play.view(seat)["script"]["lines"] if x["strikable"]]):
        play.make(GAME.strike(state, rng.choice(lines)["id"]))


def legal(play):
    return [entry for seat in play.state.seats for entry in GAME.legal(play.state, seat)]


def press_on(play, rng):
    """Ends the play with only those who are present, and with nobody dying to bring that about."""
    for _ in range(150):
        if GAME.outcome(play.state):
            return
        offered = {entry["move"]: entry for entry in legal(play)}
        present = [seat for seat in play.state.seats if seat not in play.state.away]
        due = [(seat, hero) for seat in present for hero in exiles_due(play.state, seat)]
        if due:
            play.do(due[0][0], "exile", hero=due[0][1])
            continue
        onward = ("crown", "create", "defend", "decline", "narrate", "end_act", "close")
        if move := next((move for move in onward if move in offered), None):
            send(play, rng, offered[move])
        else:
            send(play, rng, {**offered["waive"], "rule": "X6" if play.state.scene else "X9"})
    pytest.fail(f"No way forward:\n{play.record()}")


@pytest.mark.parametrize("seed", in_stages(range(24), quick=8))
def test_random_games_with_absences_and_deaths_always_have_a_way_forward(seed):
    rng = Random(seed)
    seats = tuple("abcdef"[: rng.randint(3, 6)])
    play = Troupe(seats, ready=False, reluctant_tie=rng.choice(["challenger_pays", "challenger_yields"]))
    fixed = {}
    for turn in range(300):
        if GAME.outcome(play.state):
            break
        interrupt(play, rng)
        if not (entries := legal(play)):
            assert play.state.away == set(play.state.seats)
            continue
        if turn % 40 == 0:
            state, moves = play.state, list(play.moves)
            press_on(play, Random(turn))
            play.state, play.moves = state, moves
        send(play, rng, rng.choices(entries, [WEIGHTS.get(entry["move"], 1) for entry in entries])[0])
        view = play.view(rng.choice(play.state.seats))
        assert view["prompt"]
        assert not set(view["awaited"]) & play.state.away
        for hero in view["heroes"]:
            assert min(hero["divine"], hero["temper"]) >= 0
            assert not hero["dead"] or fixed.setdefault(hero["seat"], hero["divine"]) == hero["divine"]
    assert read_record(play.record()).state == play.state


@pytest.mark.parametrize("seed", in_stages(range(3), quick=1))
def test_a_full_table_finishes_with_no_waiver_and_what_is_not_listed_is_refused(seed):
    rng, play = Random(seed), Troupe()
    plain = ["open", "close", "exit", "ascend", "decline", "narrate", "swear", "refuse", "die", "ask_another"]
    for _ in range(3000):
        if GAME.outcome(play.state):
            return
        seat = rng.choice(play.state.seats)
        for move in set(plain) - play.may(seat):
            with pytest.raises(Refusal):
                play.do(seat, move)
        entries = [entry for entry in legal(play) if entry["move"] not in ("waive", "die")]
        send(play, rng, rng.choices(entries, [WEIGHTS.get(entry["move"], 1) for entry in entries])[0])
    pytest.fail(f"Still in Act {play.state.act.number}: {Counter(move.move for move in play.moves)}")


def test_a_late_move_sends_and_copies_no_more_than_an_early_one():
    play = Troupe().scene("ann", "ben")

    def cost_at(moves):
        while len(play.moves) < moves:
            play.do("cat", "enter", **{"as": f"Sailor {len(play.moves)}"})
            play.do("cat", "speak", text="Land ho!")
            play.do("ann", "swear", text="I see it.")
            play.do("ben", "speak", text="So do I.")
            play.do("cat", "exit")
        tracemalloc.start()
        GAME.apply(play.state, GAME.read_move({"seat": "ann", "move": "swear"}))
        _, copied = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return len(json.dumps([play.view("ann"), GAME.legal(play.state, "ann")])), copied

    (early_bytes, early_copy), (late_bytes, late_copy) = cost_at(500), cost_at(5000)
    assert late_bytes < 1.05 * early_bytes
    assert late_copy < 2 * early_copy


def test_a_scroll_reads_like_a_list_across_its_leaves():
    scroll = reduce(SharedList.appended, range(300), SharedList())
    changed = scroll.replaced(128, -1)
    assert (len(scroll), list(scroll)) == (300, list(range(300)))
    assert changed.before(130, 3) == [127, -1, 129]
