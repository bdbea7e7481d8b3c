import pytest

from revels.play import play
from revels.play.metre import steps

STEPS = {line: step for scene in play().scenes for line, step in steps(scene).items()}


def step_of(text):
    (line,) = (line for line in play().lines if line.text == text)
    return STEPS.get(line.id, 0)


@pytest.mark.parametrize(
    "pieces",
    [
        ["And thy no greater father.", "More to know"],
        ["There's no harm done.", "O, woe the day!", "No harm."],
        ["That has such people in't!", "'Tis new to thee."],
        ["Hereditary sloth instructs me.", "O,"],
    ],
)
def test_each_piece_of_a_shared_line_starts_where_the_last_left_off(pieces):
    for at, piece in enumerate(pieces):
        assert step_of(piece) == sum(len(earlier) + 1 for earlier in pieces[:at])


@pytest.mark.parametrize("text", ["Ay, sir.", "Yes, for a score of kingdoms you should wrangle,"])
def test_a_line_is_not_stepped_if_it_or_the_one_before_is_whole(text):
    assert step_of(text) == 0


def test_prose_and_songs_are_never_stepped():
    assert {play().line(line).kind for line in STEPS} == {"verse"}
