import pytest

import revels
from revels.agents import greedy, play


@pytest.mark.parametrize(
    ("agents", "others", "error", "words"),
    [
        (greedy, greedy, TypeError, "maps seats to agents"),
        ({}, 2, TypeError, "An agent is a function.*not 2"),
        ({"ariel": lambda *_: "KC"}, greedy, revels.Malformed, "playing ariel returned 'KC'"),
    ],
)
def test_a_beginners_mistake_is_named(agents, others, error, words):
    with pytest.raises(error, match=words):
        play(revels.start(seed=1, recitation="off"), agents, others)
