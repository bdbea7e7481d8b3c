import json

import pytest

from tests.evening import refusal
from tests.harness import guest


@pytest.mark.parametrize(
    ("game", "turns", "code", "cause"),
    [
        ("gambit", [None, {"move": "play", "card": "ZZ"}], "malformed", "card"),
        ("gambit", [None, {}], "malformed", "“move” is missing"),
        ("gambit", [None] * 201, "malformed", "turns"),
        ("exiles", [{"move": "speak", "text": " "}], "illegal", "Write something"),
        ("exiles", [{"move": "speak", "text": "half an emoji \ud83d"}], "malformed", "hex escape"),
    ],
    ids=["no such card", "no move", "too many turns", "no words", "broken text"],
)
def test_bad_turns_are_refused_with_their_cause(server, game, turns, code, cause):
    reply = guest(server).post(f"/api/guides/{game}", content=json.dumps({"turns": turns}))
    assert cause in refusal(reply, 422, code)["message"]
