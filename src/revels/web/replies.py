"""Replies that several groups of routes give."""

from fastapi import Request, Response

from revels.tables.model.keys import Caller
from revels.tables.runtime.cache import CachedTable
from revels.web.context import service


def snapshot(request: Request, cached: CachedTable, who: Caller) -> Response:
    """The same text that the asker's sockets are sent, so it is made once."""
    return Response(cached.snapshot(who, service(request).up_since), media_type="application/json")
