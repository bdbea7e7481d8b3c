"""A recording comes in, its words go back, and nothing is kept."""

from typing import Annotated

from fastapi import Depends, Request
from typing_extensions import TypedDict

from revels.speech import Listener, SpeechStatus, Unheard
from revels.web.dependencies import (
    ServerConfig,
)
from revels.web.errors import Problem
from revels.web.routing import Router, accepts

router = Router(tags=["speech"])

STATUSES = {"audio_too_long": 413, "speech_busy": 429, "speech_not_ready": 503, "speech_unavailable": 503}
RECORDING = {"required": True, "content": {"audio/webm": {"schema": {"type": "string", "format": "binary"}}}}


class Transcript(TypedDict):
    text: str


async def get_listener(request: Request, config: ServerConfig) -> Listener:
    state = request.app.state
    if not hasattr(state, "listener"):
        state.listener = Listener(config.speech_model)
    found: Listener = state.listener
    return found


Transcriber = Annotated[Listener, Depends(get_listener)]


@router.get("/api/speech")
async def speech_status(listener: Transcriber) -> SpeechStatus:
    """Whether the server can transcribe, and how far its model's download has got."""
    return listener.status()


@router.post("/api/speech/model", status_code=202)
async def load_speech_model(listener: Transcriber) -> SpeechStatus:
    """Starts to load the host's model, downloading it if need be."""
    listener.wake()
    return listener.status()


@router.post("/api/speech/transcripts", openapi_extra={"requestBody": RECORDING})
@accepts(upload=True)
async def transcribe(request: Request, listener: Transcriber) -> Transcript:
    """The words in up to 20 seconds of WebM, Ogg, MP4 or WAV. This makes no move."""
    try:
        return {"text": await listener.transcribe(await request.body())}
    except Unheard as error:
        raise Problem(STATUSES.get(error.cause, 422), error.cause, str(error)) from None
