"""Hearing a line that is said aloud. Nothing here imports the `speech` extra until it is needed."""

import os

from revels.speech.errors import Unheard
from revels.speech.listener import Listener, SpeechStatus
from revels.speech.measures import MAX_BYTES, MAX_SECONDS

__all__ = ["MAX_BYTES", "MAX_SECONDS", "Listener", "SpeechStatus", "Unheard"]

# ONNX Runtime, which finds the speech in a recording, otherwise reports its use to Microsoft.
# It reads this once, when it is first imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
