from typing import Literal

Cause = Literal[
    "empty_audio",
    "audio_too_long",
    "undecodable_audio",
    "silent_audio",
    "speech_busy",
    "speech_not_ready",
    "speech_unavailable",
]


class Unheard(Exception):
    """Why there is no transcript, in a sentence for the player."""

    def __init__(self, cause: Cause, message: str) -> None:
        super().__init__(message)
        self.cause = cause


class BadModel(Exception):
    """Why a model cannot be used, in a sentence for the host."""
