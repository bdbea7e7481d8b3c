import random

import numpy as np
import pytest

from bench.voices import recorded
from revels.speech import MAX_SECONDS, Unheard
from revels.speech.audio import decode, voiced
from tests.learners import tone, wav


def cause(work, *arguments):
    with pytest.raises(Unheard) as refusal:
        work(*arguments)
    return refusal.value.cause


@pytest.mark.parametrize(
    "recording",
    [
        pytest.param(lambda: wav(tone(2, 44_100), 44_100, channels=2), id="stereo wav"),
        pytest.param(lambda: recorded(wav(tone(2))), id="chrome"),
        pytest.param(lambda: recorded(wav(tone(2)), "ogg"), id="firefox"),
        pytest.param(lambda: recorded(wav(tone(2)), "mp4", "aac"), id="safari"),
    ],
)
def test_each_browsers_format_gives_the_same_sound(recording):
    sound = decode(recording())
    assert len(sound) == pytest.approx(32_000, rel=0.03)
    assert np.abs(np.fft.rfft(sound)).argmax() * 16_000 / len(sound) == pytest.approx(440, abs=2)


def test_a_recording_that_is_cut_off_keeps_its_start():
    whole = recorded(wav(tone(4)))
    assert 16_000 < len(decode(whole[: len(whole) // 2])) < 48_000


def test_length_is_limited_by_the_sound_and_not_by_the_bytes():
    assert len(decode(wav(tone(MAX_SECONDS)))) == MAX_SECONDS * 16_000
    assert cause(decode, recorded(wav(np.zeros(16_000 * (MAX_SECONDS + 3))))) == "audio_too_long"
    assert cause(decode, wav(np.zeros(4000), rate=1)) == "audio_too_long"


def test_a_click_is_too_short():
    assert cause(decode, wav(tone(0.05))) == "empty_audio"
    assert cause(decode, wav(np.zeros(0))) in {"empty_audio", "undecodable_audio"}


@pytest.mark.parametrize("bytes_", [b"words", b"OggS" + bytes(200), b"\x1a\x45\xdf\xa3", b"RIFF\0\0\0\0WAVE"])
def test_what_is_not_sound_is_refused(bytes_):
    assert cause(decode, bytes_) == "undecodable_audio"


def test_a_playlist_does_not_open_the_file_that_it_names(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "kept.wav").write_bytes(wav(tone(1)))
    assert cause(decode, b"ffconcat version 1.0\nfile kept.wav\n") == "undecodable_audio"


def test_damage_gives_sound_or_a_sentence():
    rng, outcomes = random.Random(4), set()
    for whole in (wav(tone(0.5)), recorded(wav(tone(0.5))), recorded(wav(tone(0.5)), "mp4", "aac")):
        for _ in range(40):
            damaged = bytearray(whole)
            for _ in range(4):
                damaged[rng.randrange(rng.choice([60, len(damaged)]))] = rng.randrange(256)
            try:
                outcomes.add(bool(np.isfinite(decode(bytes(damaged))).all()))
            except Unheard:
                outcomes.add("refused")
    assert outcomes == {True, "refused"}


@pytest.mark.parametrize(
    "sound", [np.zeros(32_000), np.random.default_rng(1).normal(0, 0.1, 32_000), tone(2)]
)
def test_silence_hiss_and_a_whistle_are_not_a_voice(sound):
    assert cause(voiced, sound.astype(np.float32)) == "silent_audio"
