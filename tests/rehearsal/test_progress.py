import json
from datetime import UTC, datetime
from pathlib import Path

import pytest

from revels.games.errors import Malformed
from revels.play import CHARACTERS, play
from revels.rehearsal.cards import Card
from revels.rehearsal.passages import Selection, cards_of
from revels.rehearsal.progress import read_progress, write_progress

TEXT = Path(__file__).with_name("progress-1.json").read_text("utf-8")


def test_format_1_is_read_for_ever():
    cards = read_progress(TEXT)
    fathom, sequel = cards.values()
    assert (fathom.cue.text, fathom.parts, fathom.by_heart) == (
        "Full fathom five thy father lies;",
        ("ariel",),
        True,
    )
    assert fathom.due == datetime(2026, 4, 25, 12, 10, tzinfo=UTC)
    assert (sequel.cue.sequel, sequel.stage) == ("Of his bones are coral made;", "whole")
    assert read_progress(write_progress(cards)) == cards


def test_format_2_is_read_for_ever():
    text = Path(__file__).with_name("progress-2.json").read_text("utf-8")
    cards = read_progress(text)
    assert [(card.id, card.done, card.proved) for card in cards.values()] == [
        ("meaning-3058w5", True, True),
        ("next-858", False, False),
        ("line-3870", False, False),
    ]
    assert write_progress(cards) == text


def test_a_file_of_format_1_is_written_again_in_format_2_with_the_same_cards():
    written = write_progress(read_progress(TEXT))
    assert json.loads(written)["revels_rehearsal"] == 2
    assert read_progress(written) == read_progress(TEXT)


def test_a_learner_of_the_whole_play_can_save_and_load():
    known = next(iter(read_progress(TEXT).values())).with_verdict(True).with_verdict(False).as_loaded()
    fullest = {**vars(known), "parts": CHARACTERS}
    sequels = [Card(kind="sequel", line=line.id) for line in play().lines[:-1]]
    every = [*cards_of(Selection(), {}), *sequels]
    cards = {card.id: Card(**{**fullest, "kind": card.kind, "line": card.line}) for card in every}
    assert len(read_progress(write_progress(cards))) == len(every)


@pytest.mark.parametrize(
    "saved",
    [
        *(TEXT.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.replace(" ", "\u00a0").encode(),
        f"\n\n  {TEXT}\n\n".encode(),
        json.dumps(json.loads(TEXT), indent=4, sort_keys=True).encode(),
        TEXT.replace("T12:10:00Z", "T14:10:00+02:00").encode(),
    ],
    ids=range(11),
)
def test_a_file_as_people_save_it_reads_as_a_clean_one(saved):
    assert read_progress(saved) == read_progress(TEXT)


@pytest.mark.parametrize(
    ("file", "words"),
    [
        (b"", "empty"),
        (b"\xff\xd8\xff\xe0 a photograph", "not a rehearsal file"),
        (b'{"revels": 1, "game": "gambit"}\n{"seat": "ariel"}', "not a rehearsal file"),
        (b"[" * 100_000, "not a rehearsal file"),
        (TEXT[:-40], "cut short at line"),
        (TEXT + TEXT, "damaged"),
        (TEXT.replace('rehearsal": 1', 'rehearsal": 3, "more": 0'), "newer Revels"),
        (TEXT.replace('rehearsal": 1', 'rehearsal": true'), "whole number"),
        (TEXT.replace('"cards"', '"cards": [], "cards"'), "twice"),
        (TEXT.replace('"cards"', '"card"'), "nothing else"),
        (TEXT.replace('"stage"', '"stag"'), "Card 1: “stag”"),
        (TEXT.replace('"sequel"', '"prequel"'), "Card 2: “kind”"),
        (TEXT.replace('"857"', '"1"'), "not a line of the play"),
        (TEXT.replace("2.3065", "NaN"), "“stability”"),
        (TEXT.replace("2026-04-25", "9999-12-31"), "“due”"),
        (TEXT.replace("12:10:00Z", "12:10:00"), "timezone"),
    ],
    ids=range(16),
)
def test_a_bad_file_is_refused_with_its_cause(file, words):
    with pytest.raises(Malformed, match=words):
        read_progress(file)
