"""Real synthesised speech, through a real model."""

import re
from itertools import product

import numpy as np
import pytest

from bench.voices import recorded, spoken
from revels.referee import judge_answer, judge_recitation
from revels.speech.audio import decode
from tests.evening import refusal
from tests.harness import Server, eventually, guest
from tests.learners import FATHOM, hub, model_folder, send, wav

pytestmark = pytest.mark.model

LINES = [
    ("prospero", "We are such stuff as dreams are made on", "and our little life is rounded with a sleep"),
    ("miranda", "How many goodly creatures are there here!", "How beauteous mankind is! O brave new world"),
    ("ariel", "Those are pearls that were his eyes", "Nothing of him that doth fade"),
    (
        "caliban",
        "Be not afeard; the isle is full of noises",
        "Sounds and sweet airs, that give delight and hurt not",
    ),
]


def ready(server):
    player = guest(server)
    player.post("/api/speech/model")
    eventually(lambda: player.get("/api/speech").json()["state"] in {"ready", "failed"})
    assert player.get("/api/speech").json()["state"] == "ready", server.log()
    return player


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("hearing")


@pytest.fixture(scope="module")
def player(folder):
    (folder / "tmp").mkdir()
    server = Server(folder, "--speech-model", str(model_folder()), env={"TMPDIR": str(folder / "tmp")})
    try:
        yield ready(server)
    finally:
        server.stop()


def heard(player, recording):
    reply = send(player, recording)
    assert reply.status_code == 200, reply.text
    return reply.json()["text"]


def said(words, voice="ljspeech", *form):
    return recorded(spoken(words, voice).read_bytes(), *form)


def accepted(character, words):
    return judge_recitation(character, words)["ruling"]["accepted"]


def test_most_spoken_lines_and_sequels_are_accepted_uncorrected(player):
    missed = []
    for voice, (character, line, sequel) in product(["john", "ljspeech"], LINES):
        recited, answered = heard(player, said(line, voice)), heard(player, said(sequel, voice))
        cue = judge_recitation(character, line)
        missed += [recited] * (not accepted(character, recited))
        missed += [answered] * (not judge_answer(cue, answered)["ruling"]["accepted"])
        assert not judge_answer(cue, recited)["ruling"]["accepted"]
    # Of 16. This model is smaller than the default, whose accuracy bench/speech.py measures.
    assert len(missed) <= 4, missed


@pytest.mark.parametrize(
    ("words", "kept"),
    [
        ("Full fathom nine thy brother lies", "brother"),
        ("Please pass the cheese and the potatoes", "potatoes"),
    ],
)
def test_what_was_not_the_line_is_not_heard_as_the_line(player, words, kept):
    transcript = heard(player, said(words))
    assert kept in transcript.lower()
    assert not accepted("ariel", transcript)


def test_safaris_format_and_a_quiet_voice_in_a_noisy_room_are_heard(player):
    _, line, _ = LINES[0]
    assert accepted("prospero", heard(player, said(line, "ljspeech", "mp4", "aac")))
    voice = np.pad(decode(said(line)), 4 * 16_000) / 10
    noise = np.random.default_rng(1).normal(0, 0.002, len(voice))
    assert accepted("prospero", heard(player, wav(voice + noise)))


def test_a_speech_near_the_limit_is_heard_to_its_end(player):
    speech = (
        "Our revels now are ended. These our actors, as I foretold you, were all spirits and are melted into"
        " air, into thin air: and, like the baseless fabric of this vision, the cloud-capped towers, the"
        " gorgeous palaces, the solemn temples, the great globe itself"
    )
    transcript = heard(player, said(speech)).lower().rstrip(".,!")
    assert re.fullmatch("our revels .* thin air.* temples.* itself", transcript)


def test_silence_is_not_given_words(player):
    reply = send(player, wav(np.zeros(48_000)))
    refusal(reply, 422, "silent_audio")


def test_nothing_of_a_recording_is_kept(player, folder):
    def kept():
        return {
            path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and "shm" not in path.name
        }

    before = kept()
    assert "father" in heard(player, said(FATHOM))
    assert kept() == before


def test_a_model_is_downloaded_once_and_then_needs_no_hub(serve, tmp_path):
    files = {file.name: file.read_bytes() for file in model_folder().iterdir()}
    with hub(files, tmp_path / "cache") as source:
        server = serve("--speech-model", "troupe/ear", env=source.env)
        early = send(guest(server), said(FATHOM))
        assert refusal(early, 503)["code"] == "speech_not_ready"
        source.resume.set()
        assert "father" in heard(ready(server), said(FATHOM))
    server.stop()
    server.start()
    assert "father" in heard(guest(server), said(FATHOM))
