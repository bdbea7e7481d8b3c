"""A recording comes in, its words go back, and nothing is kept."""

from fastapi import APIRouter, Request
from typing_extensions import TypedDict

from revels.speech import Listener, SpeechStatus, Unheard
from revels.web.context import config
from revels.web.errors import Problem

router = APIRouter(tags=["speech"])

STATUSES = {"audio_too_long": 413, "speech_busy": 429, "speech_not_ready": 503, "speech_unavailable": 503}
RECORDING = {"required": True, "content": {"audio/webm": {"schema": {"type": "string", "format": "binary"}}}}


class Transcript(TypedDict):
    text: str


def _listener(request: Request) -> Listener:
    state = request.app.state
    if not hasattr(state, "listener"):
        state.listener = Listener(config(request).speech_model)
    found: Listener = state.listener
    return found


@router.get("/api/speech")
async def speech_status(request: Request) -> SpeechStatus:
    """Whether the server can transcribe, and how far its model's download has got."""
    return _listener(request).status()


@router.post("/api/speech/model", status_code=202)
async def load_speech_model(request: Request) -> SpeechStatus:
    """Starts to load the host's model, downloading it if need be."""
    _listener(request).wake()
    return _listener(request).status()


@router.post("/api/speech/transcripts", openapi_extra={"requestBody": RECORDING})
async def transcribe(request: Request) -> Transcript:
    """The words in up to 20 seconds of WebM, Ogg, MP4 or WAV. This makes no move."""
    try:
        return {"text": await _listener(request).transcribe(await request.body())}
    except Unheard as error:
        raise Problem(STATUSES.get(error.cause, 422), error.cause, str(error)) from None
