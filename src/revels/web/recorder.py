"""Gives routes the recorder of classes' games."""

from typing import Annotated

from fastapi import Depends, Request

from revels.classes.recording import Recorder


async def get_recorder(request: Request) -> Recorder:
    recorder: Recorder = request.app.state.recorder
    return recorder


Recording = Annotated[Recorder, Depends(get_recorder)]
