import json

import pytest

from tests.harness import guest


@pytest.mark.parametrize(
    ("game", "turns", "cause"),
    [
        ("gambit", [None, {"move": "play", "card": "ZZ"}], "card"),
        ("gambit", [None, {}], "“move” is missing"),
        ("gambit", [None] * 201, "turns"),
        ("exiles", [{"move": "speak", "text": " "}], "Write something"),
        ("exiles", [{"move": "speak", "text": "half an emoji \ud83d"}], "text"),
    ],
    ids=["no such card", "no move", "too many turns", "no words", "broken text"],
)
def test_bad_turns_are_refused_with_their_cause(server, game, turns, cause):
    reply = guest(server).post(f"/api/guides/{game}", content=json.dumps({"turns": turns}))
    assert reply.status_code == 422
    assert cause in reply.json()["error"]["message"]
