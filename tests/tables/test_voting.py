"""How votes are counted, with time in the test's own hands."""

import pytest

from revels.tables.model import (
    action_handlers,
    actions,
    creation,
    joining,
    lobby,
    move_handlers,
    summary,
    voting,
)
from revels.tables.model.draft import Draft
from revels.tables.model.keys import Caller
from tests.evening import hero

MINUTE, DAY = 60, 24 * 3600


class Sitting:
    """An Exiles table in its first scene. Each letter of `devices` holds one seat."""

    def __init__(self, devices, **settings):
        self.table, self.time, self.up_since = (
            creation.new_table("exiles", {}, {}, settings).table,
            1000.0,
            0.0,
        )
        self.seats = [
            self.do(lambda d, own=own: joining.sit(d, joining.newcomer(own, own, own), None))
            for own in devices
        ]
        self.do(lobby.start)
        for number in range(len(devices)):
            self.move(number, **hero(f"Hero {number}"))
        for number, seat in enumerate(self.seats):
            self.move(number - 1, move="exile", hero=seat)
        self.move(0, move="open")
        self.move(1, move="enter")

    def do(self, decide):
        draft = Draft(self.table, self.time)
        result = decide(draft)
        voting.settle(draft, self.up_since)
        self.table = draft.table
        return result

    def caller(self, number):
        return Caller(player=self.table.seats[number].person, seat=self.seats[number])

    def move(self, number, /, **move):
        self.do(lambda draft: move_handlers.make_move(draft, self.caller(number), "id", move, None))

    def act(self, number, action):
        self.do(lambda draft: action_handlers.act(draft, self.caller(number), "id", action, set(self.seats)))

    def vote(self, number, agree):
        self.act(number, actions.Ballot(do="vote", vote=self.table.votes[0].id, agree=agree))

    def wait(self, seconds):
        self.time += seconds
        self.do(lambda draft: None)

    def result(self, move):
        return "open" if self.table.votes else "carried" if self.table.moves[-1].move == move else "lost"


@pytest.mark.parametrize(
    ("devices", "ballots", "at_once", "at_deadline"),
    [
        ("abc", {}, "open", "lost"),
        ("abc", {1: True}, "carried", "carried"),
        ("abc", {1: False}, "open", "lost"),
        ("abc", {1: False, 2: False}, "lost", "lost"),
        ("abcd", {1: True}, "open", "carried"),
        ("abcd", {1: False, 2: False}, "lost", "lost"),
        ("abcde", {1: True, 2: False}, "open", "carried"),
        ("abcdef", {1: True, 2: False, 3: False}, "open", "lost"),
        ("aaab", {1: True, 2: True}, "open", "lost"),
        ("aaa", {}, "carried", "carried"),
    ],
)
def test_a_majority_of_people_settles_a_vote_and_a_tie_changes_nothing(
    devices, ballots, at_once, at_deadline
):
    sitting = Sitting(devices)
    sitting.move(0, move="waive", rule="X5")
    for number, agree in ballots.items():
        sitting.vote(number, agree)
    sitting.wait(MINUTE - 1)
    assert sitting.result("waive") == at_once
    sitting.wait(1)
    assert sitting.result("waive") == at_deadline


def test_by_post_a_vote_stays_open_two_days():
    sitting = Sitting("abc", meeting="post")
    sitting.move(0, move="waive", rule="X5")
    sitting.wait(2 * DAY - 1)
    assert sitting.result("waive") == "open"
    sitting.wait(1)
    assert sitting.result("waive") == "lost"


def test_e10_a_vote_outlasts_downtime():
    sitting = Sitting("abc")
    sitting.move(0, move="waive", rule="X5")
    sitting.up_since = sitting.time + DAY
    sitting.wait(DAY + MINUTE - 1)
    assert sitting.result("waive") == "open"


def test_proposing_the_same_thing_is_agreeing():
    sitting = Sitting("abc")
    sitting.move(0, move="waive", rule="X5")
    sitting.move(2, move="waive", rule="X5")
    assert sitting.result("waive") == "carried"


def test_a_proposer_alone_can_go_on_without_a_silent_player():
    sitting = Sitting("abc")
    sitting.act(0, actions.Away(do="away", seat=sitting.seats[1]))
    assert not sitting.table.seats[1].away
    sitting.wait(MINUTE)
    assert sitting.table.seats[1].away


def test_a_vote_does_not_wait_for_someone_who_has_gone():
    sitting = Sitting("abcd")
    sitting.move(0, move="waive", rule="X5")
    sitting.vote(1, True)
    sitting.act(3, actions.Away(do="away"))
    assert sitting.result("waive") == "carried"


@pytest.mark.parametrize(("consent", "result"), [(True, "carried"), (False, "lost"), (None, "lost")])
def test_x23_no_majority_consents_for_a_player(consent, result):
    sitting = Sitting("abcd")
    sitting.move(0, move="redeem", rescuer=sitting.seats[0], hero=sitting.seats[2])
    sitting.vote(1, True)
    sitting.vote(3, True)
    assert sitting.result("redeem") == "open"
    if consent is not None:
        sitting.vote(2, consent)
    sitting.wait(MINUTE)
    assert sitting.result("redeem") == result


def test_a_motion_lapses_when_play_overtakes_it():
    sitting = Sitting("abcd")
    sitting.move(0, move="redeem", rescuer=sitting.seats[0], hero=sitting.seats[2])
    sitting.move(0, move="close")
    assert sitting.table.votes == ()


@pytest.mark.parametrize("refused", [False, True])
def test_one_person_cannot_delete_the_game_of_those_who_are_away_until_they_have_had_two_days(refused):
    sitting = Sitting("abc")
    for number in (1, 2):
        sitting.act(number, actions.Away(do="away"))
    sitting.act(0, actions.Delete(do="delete"))
    sitting.wait(DAY)
    assert sitting.table.votes
    if refused:
        sitting.vote(1, agree=False)
    draft = Draft(sitting.table, sitting.time + DAY)
    voting.settle(draft, sitting.up_since)
    assert (draft.deleted, draft.table.votes) == (not refused, ())


def test_it_is_everybodys_turn_when_the_act_can_end_or_the_crown_is_due():
    sitting = Sitting("abc", meeting="post")

    def turns():
        return [seat in summary.summarise(sitting.table)["awaited"] for seat in sitting.seats]

    sitting.move(0, move="dispute", target=sitting.seats[1], gift="blade")
    sitting.move(1, move="defend", gift="temper")
    sitting.move(1, move="narrate")
    assert turns() == [False, False, False]
    sitting.move(0, move="close")
    assert turns() == [False, False, True]
    sitting.move(2, move="die")
    assert turns() == [True, True, True]
    sitting.move(0, move="end_act")
    assert turns() == [False, True, True]
    sitting.vote(1, agree=True)
    for number in (0, 1):
        sitting.move(number, move="die")
    assert turns() == [True, True, True]
