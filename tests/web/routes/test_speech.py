import numpy as np
import pytest

from tests.evening import refusal
from tests.harness import eventually, guest
from tests.learners import hub, reciting, send, tone, wav


def reaching(player, state):
    return eventually(lambda: (now := player.get("/api/speech").json())["state"] == state and now, state)


def test_bad_recordings_get_a_sentence_and_cost_no_turn(server):
    party, player = reciting(server)
    before = player.look(party.id)
    for recording, status, code in [
        (b"", 422, "empty_audio"),
        (wav(tone(0.1)), 422, "empty_audio"),
        (b"not a sound", 422, "undecodable_audio"),
        (wav(np.zeros(32_000)), 422, "silent_audio"),
        (wav(tone(30)), 413, "audio_too_long"),
        (bytes(3_000_000), 413, "audio_too_long"),
    ]:
        refusal(send(player, recording), status, code)
    assert player.look(party.id) == before


@pytest.mark.parametrize(
    ("name", "advice"),
    [("troupe/deaf", "could not be downloaded"), ("troupe/ear", "not a faster-whisper model")],
)
@pytest.mark.slow
def test_the_host_is_told_what_is_wrong_with_a_hub_name(serve, tmp_path, name, advice):
    with hub({"config.json": b"{}"}, tmp_path / "cache") as source:
        server = serve("--speech-model", name, env=source.env)
        guest(server).post("/api/speech/model")
        reaching(guest(server), "failed")
    assert f"{name} " in server.log()
    assert advice in server.log()
    assert "Traceback" not in server.log()
