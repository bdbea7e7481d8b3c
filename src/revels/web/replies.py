"""Replies that several groups of routes give."""

from fastapi import Request, Response

from revels.tables.keys import Asker
from revels.tables.room import Room
from revels.web.context import hall


def snapshot(request: Request, room: Room, who: Asker) -> Response:
    """The same text that the asker's sockets are sent, so it is made once."""
    return Response(room.shown(who, hall(request).awake), media_type="application/json")
