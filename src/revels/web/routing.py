"""The router that every group of routes uses. It reads each body within the limits that its route declares.

router = Router(prefix="/api", tags=["records"])

@router.post("/records/view")
@accepts(upload=True)
async def view_record(body: StepRequest) -> RecordStep: ...
"""

import asyncio
import io
import json
from collections.abc import Callable, Coroutine, Set
from dataclasses import dataclass
from typing import Any, TypeVar

from fastapi import APIRouter, Request, Response
from fastapi.routing import APIRoute
from pydantic import BaseModel
from pydantic_core import from_json

from revels.records.shape import CHUNK, Shape, has_more_values
from revels.web.errors import ErrorReply, Problem
from revels.web.guard import READS
from revels.web.limits import Limits
from revels.web.rates import Rates, log_refusal

F = TypeVar("F", bound=Callable[..., Any])
UNKNOWN_VALUES = 50_000
"""Allowed in fields that a route ignores. They are parsed, which is cheap, but never validated."""
LONG_JSON = 1_000_000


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


def _known_fields(body_type: object) -> Set[str] | None:
    """The fields that a route validates, if it lets all others through."""
    if not (isinstance(body_type, type) and issubclass(body_type, BaseModel)):
        return None
    return None if body_type.model_config.get("extra") == "forbid" else body_type.model_fields.keys()


def _known_part_fits(body: bytes, known: Set[str], most: int) -> bool:
    try:
        sent = json.loads(body)
    except ValueError:
        return False
    if not isinstance(sent, dict):
        return False
    containers = [value for name in known if isinstance(value := sent.get(name), list | dict)]
    return not has_more_values(json.dumps(containers), most)


async def _check_json(body: bytes, limits: Limits, more_values: int, known: Set[str] | None) -> None:
    """Refuses JSON that would be slow to parse or validate."""
    if (encoding := json.detect_encoding(body)) != "utf-8":
        body = body.decode(encoding, errors="replace").encode()
    too_many = Problem(422, "malformed", "That JSON holds far more values than this request takes.")
    most = limits.values + more_values
    shape = Shape(most if known is None else most + UNKNOWN_VALUES)
    for start in range(0, len(body), CHUNK):
        if start:
            await asyncio.sleep(0)
        shape.feed(body[start : start + CHUNK])
        if shape.depth > limits.nesting:
            raise Problem(422, "too_deep", f"That JSON is nested more than {limits.nesting} deep.")
        # Where unknown fields are refused, each one would build an error.
        if shape.is_full or (known is None and shape.fields > limits.values):
            raise too_many
    if known is not None and shape.marks > most and not _known_part_fits(body, known, most):
        raise too_many


class _ReadRequest(Request):
    """A request whose body has been read, for FastAPI to read again."""

    def __init__(self, request: Request, body: bytes, *, as_json: bool) -> None:
        if as_json:
            # `curl -d` labels JSON as a form. The guard refuses other sites' forms by their origin.
            others = [header for header in request.scope["headers"] if header[0] != b"content-type"]
            request.scope["headers"] = [*others, (b"content-type", b"application/json")]
        super().__init__(request.scope, request.receive)
        self._read = body

    async def body(self) -> bytes:
        return self._read

    async def json(self) -> Any:
        # Every table waits for this. `json` is the more forgiving, but much slower on a long record.
        is_long = len(self._read) > LONG_JSON and json.detect_encoding(self._read) == "utf-8"
        return from_json(self._read) if is_long else json.loads(self._read)


class LimitedRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()
        declared = _declared.get(self.endpoint, RouteLimits())
        known = _known_fields(self.body_field.field_info.annotation) if self.body_field else None

        async def handle_within_limits(request: Request) -> Response:
            if request.method in READS:
                return await handle(request)
            limits: Limits = request.app.state.config.limits
            rates: Rates = request.app.state.rates
            is_json = self.body_field is not None
            try:
                most = limits.upload if declared.upload else limits.body
                body = await _read_body(request, most, limits.request_seconds)
                rates.count_body(request.scope, len(body))
                if is_json:
                    await _check_json(body, limits, declared.values, known)
                if declared.makes_tables:
                    rates.count_new_table(request.scope)
            except Problem as refusal:
                log_refusal(request.scope, refusal)
                raise
            return await handle(_ReadRequest(request, body, as_json=is_json))

        return handle_within_limits


class JsonBytes(Response):
    """A reply whose JSON is already written."""

    media_type = "application/json"


class Router(APIRouter):
    def __init__(self, **settings: Any) -> None:
        refusal = {"model": ErrorReply, "description": "A refusal, which changes nothing"}
        super().__init__(route_class=LimitedRoute, responses={"4XX": refusal, 503: refusal}, **settings)
