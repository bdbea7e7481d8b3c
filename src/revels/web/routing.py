"""The router that every group of routes uses. It reads each body within the limits that its route declares.

router = Router(prefix="/api", tags=["records"])

@router.post("/records/view")
@accepts(upload=True)
async def view_record(body: StepRequest) -> RecordStep: ...
"""

import asyncio
import codecs
import io
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from fastapi import APIRouter, Request, Response
from fastapi.routing import APIRoute
from starlette.datastructures import MutableHeaders

from revels.records.shape import Shape, pieces_of
from revels.tables.runtime.threads import yielding_often
from revels.web.errors import ErrorReply, Problem
from revels.web.guard import READS
from revels.web.limits import Limits
from revels.web.long_json import LONG, parse
from revels.web.rates import Rates, log_refusal

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True, slots=True)
class RouteLimits:
    upload: bool = False
    makes_tables: bool = False
    values: int = 0


_declared: dict[Callable[..., Any], RouteLimits] = {}


def accepts(*, upload: bool = False, makes_tables: bool = False, values: int = 0) -> Callable[[F], F]:
    """Declares a route's limits. It goes under the route's own decorator.

    With `upload` the body may reach `Limits.upload`, in place of `Limits.body`.
    With `makes_tables` each request counts against `Limits.new_tables`.
    `values` is how many the JSON's lists may hold beyond `Limits.values`; give such a list `fail_fast`.
    """

    def declare(endpoint: F) -> F:
        _declared[endpoint] = RouteLimits(upload, makes_tables, values)
        return endpoint

    return declare


async def _read_body(request: Request, most: int, seconds: int) -> bytes:
    too_large = f"That is too large: the most is {most:,} bytes."
    if int(request.headers.get("content-length", 0)) > most:
        raise Problem(413, "too_large", too_large)
    # It grows as the body arrives, and gives its bytes with no further copy.
    body = io.BytesIO()
    try:
        async with asyncio.timeout(seconds):
            async for chunk in request.stream():
                if body.tell() + len(chunk) > most:
                    raise Problem(413, "too_large", too_large)
                body.write(chunk)
    except TimeoutError:
        raise Problem(408, "too_slow", f"The request did not arrive within {seconds} seconds.") from None
    return body.getvalue()


def _parsed(body: bytes, limits: Limits, more_values: int) -> Any:
    """Refuses JSON that would be slow to parse or validate, since every table waits for that."""
    shape = Shape(limits.values + more_values)
    for piece in pieces_of(body):
        shape.feed(piece)
        if shape.depth > limits.nesting:
            raise Problem(422, "too_deep", f"That JSON is nested more than {limits.nesting} deep.")
        if shape.is_full:
            raise Problem(422, "malformed", "That JSON holds far more values than this request takes.")
    try:
        return parse(body.removeprefix(codecs.BOM_UTF8))
    except ValueError as error:
        raise Problem(422, "malformed", f"The request’s body is not JSON in UTF-8: {error}.") from None


async def _beside_the_loop(work: Callable[[], Any]) -> Any:
    with yielding_often:
        return await asyncio.to_thread(work)


class _ReadRequest(Request):
    """A request whose body has been read, for FastAPI to read again."""

    def __init__(self, request: Request, body: bytes, parsed: Any) -> None:
        super().__init__(request.scope, request.receive)
        self._read, self._parsed = body, parsed

    async def body(self) -> bytes:
        return self._read

    async def json(self) -> Any:
        return self._parsed


class LimitedRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()
        declared = _declared.get(self.endpoint, RouteLimits())

        async def handle_within_limits(request: Request) -> Response:
            if request.method in READS:
                return await handle(request)
            limits: Limits = request.app.state.config.limits
            rates: Rates = request.app.state.rates
            parsed = None
            try:
                most = limits.upload if declared.upload else limits.body
                body = await _read_body(request, most, limits.request_seconds)
                rates.count_body(request.scope, len(body))
                if body and self.body_field:
                    reading = partial(_parsed, body, limits, declared.values)
                    parsed = await _beside_the_loop(reading) if len(body) > LONG else reading()
                    # `curl -d` labels JSON as a form. The guard refuses other sites' forms by their origin.
                    MutableHeaders(scope=request.scope)["content-type"] = "application/json"
                if declared.makes_tables:
                    rates.count_new_table(request.scope)
            except Problem as refusal:
                log_refusal(request.scope, refusal)
                raise
            return await handle(_ReadRequest(request, body, parsed))

        return handle_within_limits


class JsonBytes(Response):
    """A reply whose JSON is already written."""

    media_type = "application/json"


class Router(APIRouter):
    def __init__(self, **settings: Any) -> None:
        refusal = {"model": ErrorReply, "description": "A refusal, which changes nothing"}
        super().__init__(route_class=LimitedRoute, responses={"4XX": refusal, 503: refusal}, **settings)
