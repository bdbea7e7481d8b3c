from itertools import permutations, product

import pytest

from revels.games.errors import Malformed
from tests.games.exiles.troupe import Troupe


def test_x10_a_hero_on_stage_challenges_another_seats_character():
    play = Troupe().scene("ann", "ben", cat="Duke")
    play.refused("X10", "cat", "dispute", target="ann", gift="blade")
    play.refused("X10", "dev", "dispute", target="ann", gift="blade")
    play.refused("X10", "ann", "dispute", target="dev", gift="blade")
    play.refused("X10", "ann", "dispute", target="ann", gift="blade")
    play.do("ann", "dispute", target="cat", gift="divine")
    play.refused("X10", "ben", "dispute", target="ann", gift="blade")


def test_x10_attack_gifts_limits_the_challenge_but_not_the_answer():
    play = Troupe(attack_gifts=["policy", "blade"]).scene("ann", "ben")
    assert [each["gift"] for each in play.view("ann")["offers"]["challenges"][0]["gifts"]] == [
        "blade",
        "policy",
    ]
    play.refused("X10", "ann", "dispute", target="ben", gift="divine")
    assert play.clash("ann", "ben", "policy", "temper")["winner"] == "ben"


def test_x10_an_unknown_gift_is_malformed():
    with pytest.raises(Malformed, match="gift"):
        Troupe().scene("ann", "ben").do("ann", "dispute", target="ben", gift="luck")


def test_x11_the_defender_answers_in_kind_or_with_temper():
    play = Troupe().scene("ann", "ben", "cat")
    play.refused("X11", "ben", "defend", gift="blade")
    play.do("ann", "dispute", target="ben", gift="blade")
    play.refused("X11", "ben", "defend", gift="policy")
    play.refused("X11", "cat", "defend", gift="blade")
    assert [answer["label"] for answer in play.view("ben")["offers"]["answers"]] == ["Blade 2", "Temper 4"]


@pytest.mark.parametrize(
    ("challenger", "npc", "gift", "winner"),
    [
        ("ben", "Gull", "policy", "ben"),
        ("ben", "Gull", "divine", "dev"),
        ("ann", "Amanda", "blade", "ann"),
        ("ann", "Amanda", "policy", "dev"),
        ("ben", "Duke", "blade", "dev"),
    ],
)
def test_x12_npcs_have_two_and_the_royals_three(challenger, npc, gift, winner):
    assert Troupe().scene("ann", "ben", dev=npc).clash(challenger, "dev", gift)["winner"] == winner


def test_x13_the_loser_narrates():
    play = Troupe().scene("ann", "ben")
    play.refused("X13", "ben", "narrate")
    play.clash("ann", "ben", "blade")
    play.refused("X13", "ann", "narrate")
    play.do("ben", "narrate", text="I yield.")
    assert play.view()["conflict"] is None


def test_x14_a_tie_with_an_npc_is_shown_beforehand_and_paid_at_once():
    play = Troupe().scene("cat", "ann", ben="Duke")
    blade = play.view("cat")["offers"]["challenges"][1]["gifts"][0]
    assert (blade["prospect"], "Loyalty is betrayed" in blade["text"]) == ("pay", True)
    conflict = play.clash("cat", "ben", "blade")
    assert (conflict["winner"], conflict["asked"], conflict["paid"]["words"]) == (
        "cat",
        "ben",
        "cat’s loyalty",
    )
    assert play.hero("cat")["divine"] == 3


@pytest.mark.parametrize(
    ("answers", "option", "winner", "payer"),
    [
        (["ascend"], "challenger_pays", "ann", "ann"),
        (["decline", "ascend"], "challenger_pays", "ben", "ben"),
        (["decline", "decline"], "challenger_pays", "ann", "ann"),
        (["decline", "decline"], "challenger_yields", "ben", None),
    ],
)
def test_x15_the_challenger_is_asked_and_then_the_defender(answers, option, winner, payer):
    play = Troupe(reluctant_tie=option).scene("ann", "ben")
    tie = play.clash("ann", "ben", "blade", "temper")
    assert [tie[side]["price"]["words"] for side in ("challenger", "defender")] == [
        "ann’s loyalty",
        "ben’s loyalty",
    ]
    play.refused("X15", "ben", "ascend")
    play.refused("X15", "table", "ascend")
    for seat, answer in zip(("ann", "ben"), answers, strict=False):
        play.do(seat, answer)
    assert play.finish() == winner
    assert [hero["seat"] for hero in play.view()["heroes"] if hero["paid"]] == ([payer] if payer else [])


def test_x16_the_three_prices_come_in_order():
    play, after = Troupe().scene("ann", "ben"), []
    for _ in range(3):
        play.ann_pays(1)
        hero = play.hero("ann")
        after.append((hero["paid"][-1], hero["divine"], hero["temper"], hero["fallen"]))
    assert after == [("loyalty", 2, 1, False), ("legacy", 1, 1, False), ("token", 1, 0, True)]


def ben_pays(play, times):
    for _ in range(times):
        play.clash("ben", "dev", "policy")
        play.finish()


def test_x16_a_score_of_nought_stays_and_the_price_is_still_paid():
    play = Troupe().scene("ann", "ben", dev="Duke")
    ben_pays(play, 2)
    assert (play.hero("ben")["divine"], play.hero("ben")["paid"]) == (0, ["loyalty", "legacy"])
    play.refused("X16", "ben", "rewrite", name="Ben", loyalty="Cheese", legacy="", token="")


def test_x17_a_tie_with_the_fallen_goes_to_the_other_side_for_nothing():
    play = Troupe().scene("ann", "ben", cat="Gull", dev="Duke")
    play.ann_pays(3)
    for challenger, defender, gift, answer, winner in [
        ("ann", "ben", "blade", "temper", "ben"),
        ("ben", "ann", "divine", "divine", "ben"),
        ("ann", "cat", "policy", "policy", "cat"),
        ("ann", "ben", "blade", "blade", "ann"),
    ]:
        assert play.clash(challenger, defender, gift, answer)["paid"] is None
        assert play.finish() == winner
    assert play.hero("ben")["paid"] == []


def test_x17_between_two_fallen_heroes_the_defender_holds():
    play = Troupe().scene("ann", "ben", dev="Duke")
    play.ann_pays(3)
    ben_pays(play, 3)
    conflict = play.clash("ben", "ann", "divine", "temper")
    assert (conflict["challenger"]["score"], conflict["defender"]["score"], conflict["winner"]) == (
        0,
        0,
        "ann",
    )


@pytest.mark.parametrize("paid", [0, 3])
def test_every_offer_tells_the_truth(paid):
    start = Troupe().scene("ann", "ben", "cat", dev="Duke")
    start.ann_pays(paid)
    before = start.state
    for (seat, target), place in product(permutations(("ann", "ben", "cat", "dev"), 2), range(4)):
        if seat == "dev":
            continue
        start.state = before
        (challenge,) = [each for each in start.view(seat)["offers"]["challenges"] if each["target"] == target]
        offer, results = challenge["gifts"][place], set()
        start.do(seat, "dispute", target=target, gift=offer["gift"])
        disputed = start.state
        for answer in start.view(target)["offers"]["answers"]:
            start.state = disputed
            start.do(target, "defend", gift=answer["gift"])
            conflict = start.view()["conflict"]
            assert answer["prospect"] == {None: "tie", target: "win", seat: "lose"}[conflict["winner"]]
            results.add(
                "pay" if conflict["paid"] else {None: "tie", seat: "win", target: "lose"}[conflict["winner"]]
            )
        assert offer["prospect"] == min(results, key=["lose", "pay", "tie", "win"].index)
        assert offer["certain"] == (len(results) == 1)
