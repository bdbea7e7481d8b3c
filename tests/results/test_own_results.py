"""Days in a row, and the next step."""

import datetime

import pytest

from revels.results.days import days_in_a_row
from revels.results.history import Result
from revels.results.progress import next_step

NOON = datetime.datetime(2030, 3, 10, 12, tzinfo=datetime.UTC).timestamp()
HOUR = 3600
CAST = ["prospero", "miranda", "ariel", "caliban"]


def result(hours_ago=0, **changes):
    usual = {"seat": "ariel", "won": False, "score": 40, "level": 2, "by_heart": False}
    return Result(at=NOON - hours_ago * HOUR, **usual | changes)


@pytest.mark.parametrize(
    ("hours_ago", "offset", "days"),
    [
        ([], 0, 0),
        ([0, 1, 24, 48, 96], 0, 3),
        ([24, 48], 0, 2),
        ([48], 0, 0),
        ([0, 2], 0, 1),
        ([0, 2], 13, 2),
    ],
)
def test_days_in_a_row_go_by_the_players_own_calendar(hours_ago, offset, days):
    zone = datetime.timezone(datetime.timedelta(hours=offset))
    assert days_in_a_row(map(result, hours_ago), NOON, zone) == days


def test_a_daily_deal_finished_after_midnight_counts_on_its_own_date():
    late = result(11, daily=datetime.date(2030, 3, 9))
    assert days_in_a_row([result(48), late, result()], NOON, datetime.UTC) == 3


@pytest.mark.parametrize(
    ("games", "offset", "days"),
    [
        pytest.param({50: 8, 26: 9, 2: 10, 1: 11}, -10, 4, id="flown west, to an earlier date"),
        pytest.param({32: 8, 8: 9}, 13, 2, id="over the date line, and yet to play"),
        pytest.param({32: 8, 8: 9, 0: 11}, 13, 3, id="over the date line"),
        pytest.param({56: 8, 32: 9, 0: 11}, 13, 1, id="a whole day missed on the way"),
    ],
)
def test_a_run_outlasts_a_journey(games, offset, days):
    played = [result(hours_ago, day=datetime.date(2030, 3, day)) for hours_ago, day in games.items()]
    assert days_in_a_row(played, NOON, datetime.timezone(datetime.timedelta(hours=offset))) == days


@pytest.mark.parametrize(
    ("results", "by_heart", "step"),
    [
        ([], 0, ("character", "ariel", 2)),
        ([result(level=1)], 0, ("character", "prospero", 1)),
        ([result(score=60)] * 4, 0, ("stronger_bots", "prospero", 3)),
        ([result(score=90, level=3, seat=seat) for seat in CAST], 0, ("rehearse", "ariel", 3)),
        ([result()], 6, ("by_heart", "prospero", 2)),
        ([result(seat=seat, by_heart=True) for seat in CAST], 6, ("match", "ariel", 2)),
    ],
)
def test_the_next_step(results, by_heart, step):
    found = next_step(results, by_heart)
    assert (found["kind"], found["seat"], found["level"]) == step
