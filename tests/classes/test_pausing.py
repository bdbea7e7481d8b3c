"""Bots and clocks wait for as long as the teacher has the room paused. Time is in the test's hands."""

from revels.tables.model import clocks, move_handlers
from revels.tables.model.supervision import Supervision
from revels.tables.runtime.improvising import bots_may_move
from revels.tables.runtime.scheduler import bot_to_move
from tests.tables.test_voting import DAY, MINUTE, Sitting
from tests.tables.test_waiting import CardTable


def pause(sitting, paused):
    sitting.table = sitting.table.supervised(Supervision(paused=paused, resumed=sitting.time))


def test_no_bot_moves_in_a_pause():
    sitting = CardTable("a")
    sitting.play_until(bot_to_move)
    seat = bot_to_move(sitting.table)
    pause(sitting, True)
    assert (bot_to_move(sitting.table), bots_may_move(sitting.table)) == (None, False)
    pause(sitting, False)
    assert bot_to_move(sitting.table) == seat


def test_a_turn_has_its_whole_time_again_after_a_week_of_pause():
    sitting = CardTable("ab", turn_clock=30)
    sitting.play_until(lambda table: table.waits[0].seat == "prospero")
    pause(sitting, True)
    sitting.wait(7 * DAY)
    sitting.do(lambda draft: move_handlers.run_clocks(draft, 0))
    assert clocks.next_deadline(sitting.table, 0) is None
    pause(sitting, False)
    assert clocks.next_deadline(sitting.table, 0) == sitting.time + 30


def test_a_vote_outlasts_a_pause():
    sitting = Sitting("abc")
    sitting.move(0, move="waive", rule="X5")
    pause(sitting, True)
    sitting.wait(7 * DAY)
    pause(sitting, False)
    sitting.wait(MINUTE - 1)
    assert sitting.result("waive") == "open"
