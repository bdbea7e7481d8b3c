"""Turns a recording into the sound of a voice, all in memory."""

import io

import av
import numpy as np
from faster_whisper.vad import VadOptions, get_speech_timestamps
from numpy.typing import NDArray

from revels.speech.errors import Unheard
from revels.speech.measures import MAX_SECONDS, RATE

Sound = NDArray[np.float32]

# FFmpeg is never left to guess: some of the formats that it knows are lists of files and addresses to open.
CONTAINERS = {
    (0, b"\x1a\x45\xdf\xa3"): "matroska",
    (0, b"OggS"): "ogg",
    (4, b"ftyp"): "mp4",
    (8, b"WAVE"): "wav",
}
# A page stops its recorder at the limit, which takes a moment.
LONGEST = (MAX_SECONDS + 2) * RATE
SHORTEST = RATE // 4
MARGIN = RATE // 2

UNDECODABLE = "That recording could not be read. Say it again, or type the line."
TOO_SHORT = "That was too short to hear. Hold the button down for as long as you speak."
TOO_LONG = f"That was longer than {MAX_SECONDS} seconds. One line is enough."
SILENT = "No voice could be heard. Come closer to the microphone and say it again."


def decode(recording: bytes) -> Sound:
    """One channel at `RATE`. Stops as soon as it passes the limit, however long the recording says it is."""
    kind = next((name for (at, mark), name in CONTAINERS.items() if recording.startswith(mark, at)), None)
    if kind is None:
        raise Unheard("undecodable_audio", UNDECODABLE)
    resampler = av.AudioResampler(format="flt", layout="mono", rate=RATE)
    pieces: list[Sound] = []
    length = 0
    try:
        with av.open(io.BytesIO(recording), "r", format=kind) as container:
            for frame in container.decode(audio=0):
                # Counted before resampling, which would blow up a recording that claims a tiny rate.
                length += frame.samples * RATE // frame.sample_rate
                if length > LONGEST:
                    raise Unheard("audio_too_long", TOO_LONG)
                pieces += [np.asarray(part.to_ndarray()[0]) for part in resampler.resample(frame)]
    except (av.FFmpegError, IndexError, ValueError, ZeroDivisionError):
        # A recorder that is cut off leaves a ragged end, and what came before it is good.
        if not pieces:
            raise Unheard("undecodable_audio", UNDECODABLE) from None
    if length < SHORTEST:
        raise Unheard("empty_audio", TOO_SHORT)
    return np.nan_to_num(np.concatenate(pieces)).clip(-1, 1).astype(np.float32)


def voiced(sound: Sound) -> Sound:
    """The first word to the last, with a margin. Whisper would make up words for silence and noise."""
    stretches = get_speech_timestamps(sound, VadOptions(threshold=0.4, speech_pad_ms=0))
    if not stretches:
        raise Unheard("silent_audio", SILENT)
    return sound[max(0, stretches[0]["start"] - MARGIN) : stretches[-1]["end"] + MARGIN]
