from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest
from pydantic import ValidationError

from revels.play.meanings import people
from revels.rehearsal.cards import STAGES, Card, merged
from revels.rehearsal.passages import Selection, cards_of, progress_of, to_ask

NOW = datetime(2026, 4, 23, 12, tzinfo=UTC)
SONG = Selection(first="857", last="862")


def held(*cards):
    return {card.id: card for card in cards}


def by_heart(card):
    for _ in STAGES:
        card = card.attempted("knew", NOW)
    return card


@pytest.mark.parametrize("speaker", people().notes)
def test_every_speakers_part_can_be_rehearsed(speaker):
    part = Selection(speaker=speaker, sensitive=True)
    assert part.lines
    assert all(speaker in line.speakers for line in part.lines)
    assert [card.line for card in cards_of(part, {}, ["line"])] == [line.id for line in part.lines]
    assert cards_of(part, {}, ["next"])


@pytest.mark.parametrize(
    ("limits", "title", "lines"),
    [
        ({"scene": "epilogue"}, "Epilogue", 20),
        (
            {"scene": "epilogue", "first": "3869"},
            "Epilogue: “As you from crimes … indulgence set me free”",
            2,
        ),
        ({"first": "857", "last": "857"}, "Act 1, Scene 2: “Full fathom five thy father lies”", 1),
        ({"speaker": "master", "scene": "1.1"}, "Master’s part in Act 1, Scene 1", 2),
        ({"speaker": "ariel", "scene": "1.1"}, "Ariel’s part in Act 1, Scene 1", 0),
    ],
)
def test_a_selection_has_the_lines_that_meet_all_its_limits(limits, title, lines):
    selection = Selection(**limits)
    assert (selection.title, len(selection.lines)) == (title, lines)


@pytest.mark.parametrize(
    "limits", [{"scene": "6.1"}, {"speaker": "hamlet"}, {"first": "1"}, {"first": "862", "last": "857"}]
)
def test_a_selection_that_is_not_in_the_play_is_refused(limits):
    with pytest.raises(ValidationError):
        Selection(**limits)


def test_a_passage_asks_all_three_kinds_brings_back_a_miss_and_ends():
    cards, now, asked = {}, NOW, []
    while card := to_ask(cards_of(SONG, cards), now):
        now += timedelta(seconds=5)
        missed = not asked
        cards[card.id] = card.attempted("knew", now) if card.is_said else card.answered(not missed, now)
        asked.append(card.id)
    assert asked[:3] == ["meaning-857", "next-857", "line-857"]
    assert asked.count("meaning-857") == 2
    assert all(earlier != later for earlier, later in pairwise(asked[:-4]))
    progress = progress_of(SONG, cards)
    assert progress["tallies"] == {
        "next": {"questions": 6, "done": 6, "judged": 6},
        "meaning": {"questions": 2, "done": 2, "judged": 2},
        "line": {"questions": 6, "done": 6, "judged": 0},
    }
    assert (progress["met"], progress["understood"], progress["by_heart"]) == (6, 4, 6)
    assert progress["missed"] == ["meaning-857"]


def test_a_sequel_counts_for_the_line_that_was_learnt():
    cards = held(by_heart(Card(kind="sequel", line="857")))
    assert progress_of(Selection(first="857", last="857"), cards)["by_heart"] == 0
    assert progress_of(Selection(first="858", last="858"), cards)["by_heart"] == 1


def test_a_file_brings_progress_but_no_marks_and_cannot_hide_a_miss():
    card = Card(kind="meaning", line="857")
    claimed = card.answered(True, NOW + timedelta(days=1)).as_loaded()
    tally = progress_of(SONG, held(claimed))["tallies"]["meaning"]
    assert (tally["done"], tally["judged"]) == (1, 0)
    assert not claimed.answered(False, NOW).done
    missed = card.answered(False, NOW)
    for first, second in ((missed, claimed), (claimed, missed)):
        assert merged(held(first), [second])[card.id].judged == missed.judged
