"""Every refusal has one shape: {"error": {"message", "code", …}}."""

import json
from collections.abc import Mapping
from typing import NotRequired

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from typing_extensions import TypedDict

from revels.classes.classroom import NoSuchClass
from revels.classes.homework import NoSuchHomework
from revels.games.errors import Malformed, Refusal, fault_in_words
from revels.records.jsonl import RecordError
from revels.store import Conflict, Unavailable
from revels.tables import errors as table


class ErrorDetail(TypedDict):
    message: str
    code: str
    rule: NotRequired[str]
    line: NotRequired[int]


class ErrorReply(TypedDict):
    error: ErrorDetail


class Receipt(TypedDict):
    """What became of a move that was sent on the socket."""

    id: str | None
    status: int
    error: NotRequired[ErrorDetail]


class Problem(Exception):
    """A route's own refusal. The message is a sentence for the person who asked."""

    def __init__(self, status: int, code: str, message: str, *, retry_after: int | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.code = code
        self.retry_after = retry_after


KINDS: dict[type[Exception], tuple[int, str]] = {
    table.NotSeated: (401, "not_seated"),
    table.PupilsOnly: (403, "pupils_only"),
    table.Locked: (403, "locked"),
    table.Forbidden: (403, "forbidden"),
    table.NoSuchTable: (404, "no_such_table"),
    NoSuchClass: (404, "no_such_class"),
    NoSuchHomework: (404, "no_such_homework"),
    table.Taken: (409, "seat_taken"),
    table.Stale: (409, "stale"),
    Conflict: (409, "conflict"),
    Refusal: (422, "illegal"),
    Malformed: (422, "malformed"),
    RecordError: (422, "bad_record"),
    table.OverLimit: (429, "over_limit"),
    table.NoSearch: (503, "no_search"),
    table.Damaged: (503, "damaged"),
    Unavailable: (503, "unavailable"),
}
REFUSALS: tuple[type[Exception], ...] = (Problem, *KINDS)
HEADERS = {
    401: {"WWW-Authenticate": "Bearer"},
    408: {"Connection": "close"},
    429: {"Retry-After": "2"},
    503: {"Retry-After": "2"},
}
FRAMEWORK_ERRORS = {
    404: (404, "not_found", "There is nothing at this address."),
    405: (405, "wrong_method", "This address does not take that method."),
}


def _reply(status: int, detail: ErrorDetail, headers: Mapping[str, str] | None = None) -> Response:
    # ASCII, because a message may quote input that is not valid Unicode.
    body = json.dumps({"error": detail})
    return Response(body, status, {**HEADERS.get(status, {}), **(headers or {})}, "application/json")


def explained(error: Exception) -> tuple[int, ErrorDetail]:
    """A refusal's status, and what to say of it."""
    if isinstance(error, Problem):
        return error.status, {"message": str(error), "code": error.code}
    status, code = next(found for kind, found in KINDS.items() if isinstance(error, kind))
    detail: ErrorDetail = {"message": str(error), "code": code}
    if isinstance(error, Conflict):
        detail["message"] = "Something else changed this at the same moment. Try again."
    if isinstance(error, Refusal | RecordError):
        detail["message"] = error.message
        if error.rule:
            detail["rule"] = error.rule
    if isinstance(error, RecordError):
        detail["line"] = error.line
    return status, detail


def refusal_reply(error: Exception) -> Response:
    wait = error.retry_after if isinstance(error, Problem) else None
    return _reply(*explained(error), {"Retry-After": str(wait)} if wait else None)


async def _on_invalid_request(request: Request, error: Exception) -> Response:
    assert isinstance(error, RequestValidationError)
    fault = error.errors()[0]
    if fault["loc"] == ("body",):
        message = "The request’s body must be a JSON object."
    else:
        message = fault_in_words({**fault, "loc": fault["loc"][1:]}, "request")
    return _reply(422, {"message": message, "code": "malformed"})


async def on_http_error(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    status, code, message = FRAMEWORK_ERRORS.get(
        error.status_code, (error.status_code, "refused", error.detail)
    )
    return _reply(status, {"message": message, "code": code}, error.headers)


async def _on_fault(request: Request, error: Exception) -> Response:
    return _reply(
        500, {"message": "Something went wrong in the server. Its log has the cause.", "code": "fault"}
    )


async def _on_disconnect(request: Request, error: Exception) -> Response:
    """Nobody will read this. The status is the one that nginx logs."""
    return Response(status_code=499)


def handle_errors(app: FastAPI) -> None:
    """All but `REFUSALS`, which may be shown as pages."""
    app.add_exception_handler(RequestValidationError, _on_invalid_request)
    app.add_exception_handler(HTTPException, on_http_error)
    app.add_exception_handler(ClientDisconnect, _on_disconnect)
    app.add_exception_handler(Exception, _on_fault)
