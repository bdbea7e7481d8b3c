from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from revels.play import CHARACTERS, play
from revels.referee import cues
from revels.rehearsal.cards import STAGES, Card, merged, next_dozen, up_next
from revels.rehearsal.exercises import faded, view_of
from revels.rehearsal.marking import marked, recall_of
from revels.rehearsal.progress import read_progress, write_progress
from tests.learners import FATHOM, line_of

NOW = datetime(2026, 4, 23, 12, tzinfo=UTC)
NEW = Card(kind="line", line=line_of(FATHOM).id, parts=("ariel",))


def learnt(card=NEW):
    for _ in STAGES:
        card = card.attempted("knew", NOW)
    return card


@pytest.mark.parametrize("part", CHARACTERS)
@pytest.mark.parametrize("kind", ["line", "sequel"])
def test_each_first_dozen_passes_the_referee_and_the_next_is_new(part, kind):
    dozen = next_dozen({}, part, kind)
    assert len({card.id for card in dozen}) == 12
    for card in dozen:
        assert recall_of(marked(card, view_of(card, NOW)["words"]["text"])) == "knew"
    assert not {card.id for card in dozen} & {card.id for card in next_dozen(merged({}, dozen), part, kind)}


def test_the_sequels_are_to_the_best_lines_of_the_other_three():
    best = {cue.id for rival in ("prospero", "miranda", "caliban") for cue in cues(rival)[:4]}
    assert {card.line for card in next_dozen({}, "ariel", "sequel")} == best


def test_rests_grow_while_a_line_is_known():
    card, rests = learnt(), []
    for _ in range(5):
        rests.append(card.due - card.tried)
        card = card.attempted("knew", card.due)
    assert rests[0] == timedelta(minutes=10)
    assert all(earlier < later for earlier, later in pairwise(rests))
    assert rests[-1] > timedelta(days=30)


def test_a_forgotten_line_gets_its_first_letters_back_and_is_then_tested_again():
    known = learnt().attempted("knew", NOW + timedelta(minutes=10))
    lapsed = known.attempted("forgot", known.due)
    assert (lapsed.stage, lapsed.by_heart) == ("letters", False)
    assert lapsed.memory.stability < known.memory.stability
    regained = lapsed.attempted("knew", known.due)
    assert (regained.stage, regained.is_due(known.due)) == ("cue", True)


@pytest.mark.parametrize("known_before", [False, True])
def test_a_line_whose_last_test_failed_is_not_by_heart_until_one_is_passed(known_before):
    card = learnt() if known_before else NEW.placed("cue", None, NOW)
    later = NOW + timedelta(hours=1)
    regained = card.attempted("forgot", NOW).attempted("knew", later)
    assert (regained.stage, regained.by_heart, regained.is_due(later)) == ("cue", False, True)
    assert regained.attempted("knew", later).by_heart


@pytest.mark.parametrize("known_before", [False, True])
def test_a_prompted_line_is_not_by_heart_and_stays_due(known_before):
    card = learnt() if known_before else NEW.placed("cue", None, NOW)
    prompted = card.attempted("shaky", NOW, prompted=True)
    assert (prompted.stage, prompted.by_heart, prompted.is_due(NOW)) == ("cue", False, True)
    assert card.attempted("shaky", NOW).by_heart


def test_a_session_works_on_three_lines_at_a_time_and_ends():
    cards, now, order = merged({}, next_dozen({}, "caliban", "line")), NOW, []
    while card := up_next([*cards.values()], now):
        now += timedelta(seconds=5)
        cards[card.id] = card.attempted("knew", now)
        order.append(card.id)
    assert len(order) == 48
    assert len(set(order[:9])) == 3
    assert all(earlier != later for earlier, later in pairwise(order))


def test_a_review_comes_before_a_new_line():
    fresh, other = (Card(kind="line", line=cue.id) for cue in cues("caliban")[:2])
    later = NOW + timedelta(days=1)
    assert up_next([fresh, learnt(), other.attempted("knew", later)], later).id == NEW.id


@pytest.mark.parametrize("stage", STAGES)
def test_fading_loses_no_letter(stage):
    for line in play().lines[::23]:
        assert "".join(piece["shown"] + piece["faded"] for piece in faded(line.text, stage, 1)) == line.text


def test_the_gaps_move_at_each_try():
    gaps = [{piece["faded"] for piece in faded(FATHOM, "gaps", tries)} - {""} for tries in (1, 2)]
    assert gaps == [{"fathom", "thy", "lies"}, {"Full", "five", "father"}]


@settings(max_examples=40)
@given(
    st.lists(st.tuples(st.sampled_from(["forgot", "shaky", "knew", "knew"]), st.integers(-(10**5), 10**8)))
)
def test_any_history_can_be_saved_even_if_the_clock_goes_back(history):
    card, now = learnt(), NOW
    for recall, seconds in history:
        now += timedelta(seconds=seconds)
        card = card.attempted(recall, now)
    assert read_progress(write_progress({card.id: card})) == {card.id: card}


def test_merging_keeps_the_later_work_and_every_part_either_way_round():
    older, newer = (
        NEW.attempted("knew", NOW - timedelta(days=1)),
        learnt().model_copy(update={"parts": ("prospero",)}),
    )
    for first, second in ((older, newer), (newer, older)):
        (card,) = merged({first.id: first}, [second]).values()
        assert (card.memory, card.parts) == (newer.memory, ("prospero", "ariel"))
