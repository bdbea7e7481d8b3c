"""A game waits for its people, and every vote ends with a true sentence. Time is in the test's hands."""

from random import Random

import pytest

from revels import referee
from revels.games.errors import Refusal
from revels.records.jsonl import read_record
from revels.tables.model import actions, clocks, creation, joining, lobby, move_handlers, seating, voting
from revels.tables.model.draft import Draft
from revels.tables.model.seats import Seat
from revels.tables.runtime.scheduler import bot_to_move
from tests.evening import CHARACTERS, DEAL, gambit_record
from tests.harness import first_choice
from tests.tables.test_voting import DAY, MINUTE, Sitting

AWAY, BACK = actions.Away(do="away"), actions.Back(do="back")
CARDS = [card for hand in DEAL.values() for card in hand]
MIXED = {seat: Random(0).sample(CARDS, 48)[number::4] for number, seat in enumerate(CHARACTERS)}
"""A deal in which Prospero comes to ask for a trade."""


class CardTable(Sitting):
    """As `Sitting`, for Gambit. The first letter of `devices` holds Prospero."""

    def __init__(self, devices, recitation="off", **settings):
        record = read_record(gambit_record(MIXED, recitation=recitation))
        self.table, self.time, self.up_since = creation.from_record(record, {}, settings).table, 1000.0, 0.0
        self.seats = [
            self.do(lambda d, own=own: joining.sit(d, joining.newcomer(own, own, own), None))
            for own in devices
        ]
        self.do(lobby.start)

    def play_until(self, done):
        """Makes the first legal move of whoever is waited for, as a bot's would be made."""
        while not done(self.table):
            table, seat = self.table, self.table.waits[0].seat
            legal = table.game.legal(table.state, seat)
            passing = [entry for entry in legal if entry["move"] == "pass" and seat != "prospero"]
            move = table.game.read_move({**first_choice((passing or legal)[0]), "seat": seat})
            self.do(lambda draft, move=move: move_handlers.submit(draft, move))

    def recite(self, text):
        self.play_until(lambda table: table.state.request)
        self.move(0, move="recite", text=text)

    def line(self):
        return self.table.game.view(self.table.state, None)["request"]["line"]


def last_notice(sitting):
    return sitting.table.talk[-1].line["text"]


def notices(sitting):
    return [said.line["text"] for said in sitting.table.talk]


def claim(sitting, number):
    claimant = Seat(id=sitting.seats[number], name="z", tokens=("z",), owner="z", member="z")
    sitting.do(lambda draft: joining.claim(draft, claimant, set()))


def test_bots_stop_when_the_last_person_goes_and_go_on_when_one_returns():
    sitting = CardTable("ab", turn_clock=30)
    sitting.play_until(lambda table: table.waits[0].seat == "prospero")
    sitting.act(1, AWAY)
    sitting.time += 30
    sitting.do(lambda draft: move_handlers.run_clocks(draft, 0))
    assert "the game is paused" in last_notice(sitting)
    assert (bot_to_move(sitting.table), clocks.next_deadline(sitting.table, 0)) == (None, None)
    sitting.act(1, BACK)
    assert bot_to_move(sitting.table) == "prospero"


def test_a_vote_decides_nothing_while_nobody_is_present():
    sitting = Sitting("abc")
    sitting.move(0, move="waive", rule="X5")
    for number in (0, 1, 2):
        sitting.act(number, AWAY)
    sitting.wait(DAY)
    sitting.act(1, BACK)
    sitting.wait(MINUTE - 1)
    assert sitting.result("waive") == "open"


def test_a_two_day_vote_gets_its_whole_time_again_after_downtime():
    sitting = Sitting("abc", meeting="post")
    sitting.move(0, move="waive", rule="X5")
    sitting.up_since = sitting.time + 9 * DAY
    sitting.wait(11 * DAY - 1)
    assert sitting.result("waive") == "open"
    sitting.wait(1)
    assert last_notice(sitting) == "Too few answered in time, so a’s proposal is dropped."


def test_the_x_card_stops_a_votes_clock_and_its_answers():
    sitting = Sitting("abc")
    sitting.move(0, move="waive", rule="X5")
    sitting.act(2, actions.XCard(do="x_card", raised=True))
    with pytest.raises(Refusal, match="X-card"):
        sitting.vote(1, agree=True)
    # With the others gone the proposer would be a majority.
    sitting.act(1, AWAY)
    sitting.act(2, AWAY)
    sitting.wait(DAY)
    assert sitting.result("waive") == "open"
    sitting.act(1, BACK)
    sitting.wait(DAY)
    sitting.act(0, actions.XCard(do="x_card", raised=False))
    sitting.wait(MINUTE - 1)
    sitting.vote(1, agree=True)
    assert (sitting.result("waive"), last_notice(sitting)) == ("carried", "The table agreed with a.")


def test_a_strike_drops_an_open_vote_on_the_game():
    sitting = Sitting("abc")
    sitting.move(0, move="speak", text="Zounds")
    line = len(sitting.table.moves)
    sitting.move(0, move="waive", rule="X5")
    sitting.act(1, actions.XCard(do="x_card", raised=True))
    sitting.act(1, actions.Strike(do="strike", line=line))
    assert last_notice(sitting) == "The vote on a’s proposal is dropped, because words were struck."


def test_an_undo_that_play_overtakes_says_so():
    sitting = Sitting("abc")
    sitting.act(1, actions.Undo(do="undo"))
    sitting.move(0, move="speak", text="Meanwhile…")
    assert last_notice(sitting).startswith("Dropped, because play has moved on: Take back b’s")


def test_a_proposal_that_nobody_voted_on_is_not_called_the_tables():
    sitting = Sitting("aab")
    sitting.move(0, move="waive", rule="X5")
    sitting.act(2, AWAY)
    assert last_notice(sitting) == "Nobody else is here to vote, so a’s proposal goes ahead."


@pytest.mark.parametrize("judge_leaves", ["before", "during", "never answers"])
def test_r8_an_appeal_that_nobody_judges_leaves_the_referees_verdict(judge_leaves):
    sitting = CardTable("ab", "by_heart")
    sitting.recite("Purple monkeys ate my dishwasher on Tuesday")
    if judge_leaves == "before":
        sitting.act(1, AWAY)
    sitting.move(0, move="appeal")
    if judge_leaves == "during":
        sitting.act(1, AWAY)
    sitting.wait(MINUTE if judge_leaves == "never answers" else 0)
    assert (sitting.line()["accepted"], sitting.line()["voted"]) == (False, False)
    assert "Nobody voted on a’s words, so the referee decides." in notices(sitting)


@pytest.mark.parametrize("fair", [True, False])
@pytest.mark.parametrize("devices", ["a", "ab"])
def test_g9_aloud_the_referee_judges_when_no_person_does(devices, fair):
    sitting = CardTable(devices, "table")
    sitting.recite(referee.cues("prospero")[0].text if fair else "Purple monkeys ate my dishwasher")
    sitting.wait(MINUTE)
    assert (sitting.line()["accepted"], sitting.line()["voted"]) == (fair, False)


def test_g9_aloud_players_who_share_a_device_really_vote():
    sitting = CardTable("aa", "table")
    sitting.recite("")
    assert sitting.line()["accepted"] is None
    sitting.vote(1, agree=True)
    assert (sitting.line()["accepted"], sitting.line()["voted"]) == (True, True)


@pytest.mark.parametrize(("holder", "keeps"), [("is silent", False), ("refuses", True), ("plays on", True)])
def test_a_lone_players_seat_goes_to_a_new_device_after_two_days_of_silence(holder, keeps):
    sitting = CardTable("a")
    claim(sitting, 0)
    sitting.wait(2 * DAY - 1)
    assert sitting.table.seats[0].name == "a"
    if holder == "refuses":
        sitting.vote(0, agree=False)
    elif holder == "plays on":
        sitting.play_until(lambda table: any(move.seat == "prospero" for move in table.moves))
    sitting.wait(1)
    assert (sitting.table.votes, sitting.table.seats[0].name) == ((), "a" if keeps else "z")


@pytest.mark.parametrize("answered", [True, False])
def test_a_request_to_a_group_that_is_all_away_waits_for_one_of_them(answered):
    sitting = CardTable("ab")
    for number in (0, 1):
        sitting.act(number, AWAY)
    claim(sitting, 0)
    sitting.wait(DAY)
    if answered:
        sitting.vote(1, agree=True)
    sitting.wait(DAY)
    assert (sitting.table.votes, sitting.table.seats[0].name) == ((), "z" if answered else "a")


def test_silence_gives_away_no_pupils_seat():
    sitting = CardTable("a")
    sitting.table = sitting.table.but(in_class=True)
    claim(sitting, 0)
    sitting.wait(2 * DAY)
    assert (sitting.table.votes, sitting.table.seats[0].name) == ((), "a")


def test_a_freed_seats_cards_cannot_be_looked_at_and_undone():
    sitting = CardTable("ab")
    sitting.do(lambda draft: seating.free(draft, draft.table.seats[1]))
    sitting.play_until(lambda table: len(table.moves) == 8)
    with pytest.raises(Refusal):
        sitting.act(0, actions.Undo(do="undo"))


def test_a_finished_game_can_be_deleted_when_the_other_player_never_answers():
    sitting = CardTable("ab")
    sitting.play_until(lambda table: table.outcome)
    sitting.act(0, actions.Delete(do="delete"))
    sitting.wait(2 * DAY - 1)
    assert sitting.table.votes
    draft = Draft(sitting.table, sitting.time + 1)
    voting.settle(draft, 0)
    assert draft.deleted
