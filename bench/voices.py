"""Lines read aloud by Piper's synthetic voices, for the speech benchmark and tests."""

import hashlib
import io
import json
import os
import re
import wave
from functools import cache
from pathlib import Path

import av
import numpy as np
from platformdirs import user_cache_path

os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

VOICES = {
    "john": "en/en_US/john/medium/en_US-john-medium.onnx",
    "ljspeech": "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx",
    "cori": "en/en_GB/cori/high/en_GB-cori-high.onnx",
}
CACHE = user_cache_path("revels") / "voices"

# The synthesiser spells out clipped words letter by letter, as no reader would.
READING = [
    (r"(?i)\b(?!(?:i|you|he|she|we|they|who|thou)'d)(\w+)'d\b", r"\1ed"),
    (r"(?i)\bi'\s?(?=th)", "in "),
    (r"(?i)\bo'\s?(?=th)|\bo' ", "of "),
    (r"(?i)\bth'\s?", "the "),
    (r"\s*(--|—)\s*", ", "),
    (r" / ", " "),
]


@cache
def _voice(name: str):
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from piper import PiperConfig, PiperVoice

    model, config = (hf_hub_download("rhasspy/piper-voices", VOICES[name] + end) for end in ("", ".json"))
    onnxruntime.set_seed(1611)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model, options)
    return PiperVoice(session, PiperConfig.from_dict(json.loads(Path(config).read_text("utf-8"))))


def spoken(text: str, voice: str, *, varied: bool = False) -> Path:
    """A WAV file of the words, with half a second of quiet at each end. It is made once and kept.

    A `varied` reading has Piper's usual noise, which depends on what was read before it; a test needs none.
    """
    from piper import SynthesisConfig

    for pattern, replacement in READING:
        text = re.sub(pattern, replacement, text)
    path = (
        CACHE / f"{voice}{'' if varied else '-steady'}-{hashlib.sha256(text.encode()).hexdigest()[:16]}.wav"
    )
    if not path.exists():
        manner = None if varied else SynthesisConfig(noise_scale=0, noise_w_scale=0)
        chunks = list(_voice(voice).synthesize(text, manner))
        rate = chunks[0].sample_rate
        quiet = bytes(rate // 2 * 2)
        whole = io.BytesIO()
        with wave.open(whole, "wb") as file:
            file.setparams((1, 2, rate, 0, "NONE", ""))
            file.writeframes(quiet + b"".join(chunk.audio_int16_bytes for chunk in chunks) + quiet)
        CACHE.mkdir(parents=True, exist_ok=True)
        path.write_bytes(whole.getvalue())
    return path


def recorded(wav: bytes, container: str = "webm", codec: str = "libopus") -> bytes:
    """A mono WAV file as a browser's recorder would send it: Opus in WebM, unless told otherwise."""
    with wave.open(io.BytesIO(wav)) as file:
        samples = np.frombuffer(file.readframes(file.getnframes()), np.int16)
        frame = av.AudioFrame.from_ndarray(samples[None], format="s16", layout="mono")
        frame.sample_rate = file.getframerate()
    sent = io.BytesIO()
    with av.open(sent, "w", format=container) as output:
        stream = output.add_stream(codec, rate=48_000, layout="mono", bit_rate=48_000)
        output.mux([*stream.encode(frame), *stream.encode(None)])
    return sent.getvalue()
