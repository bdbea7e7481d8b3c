"""A server's one recogniser: loaded on first need, and shared through a short queue."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Literal, TypeVar

from typing_extensions import TypedDict

from revels.speech.errors import BadModel, Cause, Unheard
from revels.speech.measures import MAX_BYTES, MAX_SECONDS

if TYPE_CHECKING:
    from revels.speech.audio import Sound
    from revels.speech.recogniser import Recogniser

log = logging.getLogger("revels.speech")
T = TypeVar("T")

QUEUE = 8
RETRY_SECONDS = 10
LOADING_SECONDS = 30
Phase = Literal["absent", "idle", "downloading", "loading", "ready", "failed"]

MESSAGES: dict[Phase, str] = {
    "absent": "This server was set up without speech recognition.",
    "idle": "The speech model has not been loaded yet.",
    "downloading": "The server is fetching its speech model. This happens only once.",
    "loading": "The server is loading its speech model.",
    "ready": "Hold the button and say the line.",
    "failed": "The server could not load its speech model. Its log tells the host why.",
}


class SpeechStatus(TypedDict):
    state: Phase
    message: str
    received: int
    """Bytes of the model that have been downloaded."""
    size: int
    """Bytes of the model, once a download has begun."""
    max_seconds: int


class Worker:
    """One worker thread, with room for only so many to wait."""

    def __init__(self, name: str) -> None:
        self._worker = ThreadPoolExecutor(1, thread_name_prefix=name)
        self._room = threading.Semaphore(QUEUE)

    async def run(self, work: Callable[[], T]) -> T:
        if not self._room.acquire(blocking=False):
            raise Unheard("speech_busy", "Too many people are speaking at once. Try again, or type the line.")
        future = self._worker.submit(work)
        future.add_done_callback(lambda _: self._room.release())
        return await asyncio.wrap_future(future)


class Listener:
    def __init__(self, model: str | None) -> None:
        self._model = model
        self._phase: Phase = "idle" if find_spec("faster_whisper") else "absent"
        self._received = self._size = 0
        self._failed_at = 0.0
        self._not_loading = threading.Event()
        self._recogniser: Recogniser | None = None
        # Two lanes, so that a bad recording is turned away at once and not after others' transcripts.
        self._decoding = Worker("decoding")
        self._hearing = Worker("hearing")
        if self._phase == "absent":
            log.info('To hear spoken lines, use `scripts/run --with speech`, or `pip install ".[speech]"`.')

    def status(self) -> SpeechStatus:
        return {
            "state": self._phase,
            "message": MESSAGES[self._phase],
            "received": self._received,
            "size": self._size,
            "max_seconds": MAX_SECONDS,
        }

    def wake(self) -> None:
        """Starts to load the model, unless that is in hand or has only just failed."""
        rested = self._phase == "failed" and time.monotonic() - self._failed_at > RETRY_SECONDS
        if self._phase == "idle" or rested:
            self._enter("loading")
            # A daemon, so that a download never holds up the server's shutdown.
            threading.Thread(target=self._load, name="speech-model", daemon=True).start()

    async def transcribe(self, recording: bytes) -> str:
        """The words of a recording. Raises Unheard."""
        if self._phase == "absent":
            raise Unheard("speech_unavailable", MESSAGES["absent"])
        if not recording:
            raise Unheard("empty_audio", "The recording was empty. Hold the button down while you speak.")
        if len(recording) > MAX_BYTES:
            raise Unheard("audio_too_long", f"That recording is too large. Keep to {MAX_SECONDS} seconds.")
        sound = await self._decoding.run(lambda: _voice(recording))
        self.wake()
        return await self._hearing.run(lambda: self._hear(sound))

    def _hear(self, sound: "Sound") -> str:
        # Loading takes moments and is worth the wait. A download is not.
        self._not_loading.wait(LOADING_SECONDS)
        if self._recogniser is None:
            cause: Cause = "speech_unavailable" if self._phase == "failed" else "speech_not_ready"
            raise Unheard(cause, MESSAGES[self._phase])
        if words := self._recogniser.hear(sound):
            return words
        raise Unheard("silent_audio", "No words could be made out. Say it again, or type the line.")

    def _enter(self, phase: Phase) -> None:
        self._phase = phase
        if phase == "loading":
            self._not_loading.clear()
        else:
            self._not_loading.set()

    def _load(self) -> None:
        try:
            # First, as when decoding: threads that import a package in different orders can deadlock.
            import_module("revels.speech.audio")
            from revels.speech.models import locate
            from revels.speech.recogniser import Recogniser

            folder = locate(self._model, self._progress)
            self._enter("loading")
            self._recogniser = Recogniser(folder)
        except Exception as error:
            log.error("Speech is off: %s", error, exc_info=not isinstance(error, BadModel))
            self._failed_at = time.monotonic()
            self._enter("failed")
        else:
            log.info("The speech model is ready.")
            self._enter("ready")

    def _progress(self, received: int, size: int) -> None:
        if size and (self._phase != "downloading" or 10 * received // size > 10 * self._received // size):
            log.info("Downloading the speech model: %d%% of %d MB", 100 * received // size, size // 10**6)
        self._received, self._size = received, size
        self._enter("downloading")


def _voice(recording: bytes) -> "Sound":
    from revels.speech.audio import decode, voiced

    return voiced(decode(recording))
