"""Hearing a line that is said aloud. Nothing here imports the `speech` extra until it is needed."""

from revels.speech.errors import Unheard
from revels.speech.listener import Listener, SpeechStatus
from revels.speech.measures import MAX_BYTES, MAX_SECONDS

__all__ = ["MAX_BYTES", "MAX_SECONDS", "Listener", "SpeechStatus", "Unheard"]
