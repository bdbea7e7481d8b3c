"""Takes sockets and well-formed moves past FastAPI, whose routing costs more than a move itself does."""

import re

from fastapi import Request, Response
from pydantic import ValidationError
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from revels.tables.runtime.service import TableService
from revels.web.context import caller
from revels.web.errors import REFUSALS, failed, refused
from revels.web.live import live
from revels.web.routes.moves import MoveRequest, moved_and_shown

ROUTE = re.compile(r"/api/tables/([^/]+)/(moves|live)")
PLAIN_QUERY = re.compile(rb"(?:seat=([\w-]+))?")


class Express:
    """Stands behind the guard, which hands on a request's body in one piece."""

    def __init__(self, app: ASGIApp, service: TableService) -> None:
        self.app = app
        self.service = service

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        route = ROUTE.fullmatch(scope.get("path", ""))
        if route and route[2] == "live" and scope["type"] == "websocket":
            await live(self.service, route[1], scope, receive, send)
        elif route and route[2] == "moves" and scope.get("method") == "POST":
            await self._move(route[1], scope, receive, send)
        else:
            await self.app(scope, receive, send)

    async def _move(self, table_id: str, scope: Scope, receive: Receive, send: Send) -> None:
        message, query = await receive(), PLAIN_QUERY.fullmatch(scope["query_string"])
        try:
            body = MoveRequest.model_validate_json(message["body"])
        except ValidationError:
            body = None
        if body is None or query is None:

            async def again() -> Message:
                return message

            # The ordinary route reads what is unusual, or says what is wrong with it.
            await self.app(scope, again, send)
            return
        request = Request(scope)
        try:
            who = caller(request, query[1].decode() if query[1] else None)
            shown = await moved_and_shown(self.service, table_id, who, body)
        except REFUSALS as refusal:
            await (await refused(request, refusal))(scope, receive, send)
        except Exception as fault:
            await (await failed(request, fault))(scope, receive, send)
            raise
        else:
            if not scope["state"]["wire"].reply(scope, shown):
                await Response(shown, media_type="application/json")(scope, receive, send)
