"""Middleware that checks every request's origin and rate, and adds the headers that keep a browser safe."""

import asyncio
from collections.abc import Iterable
from urllib.parse import urlsplit

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from revels.web.errors import Problem, refusal_reply
from revels.web.rates import Rates, address_of, log_refusal

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data:; "
    "media-src 'self' blob:; connect-src 'self'; manifest-src 'self'; worker-src 'self'; "
    "base-uri 'self'; form-action 'self'; frame-ancestors 'none'"
)
DATA_HEADERS = [(b"x-content-type-options", b"nosniff"), (b"cache-control", b"no-store")]
PAGE_HEADERS = [
    (b"content-security-policy", POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"x-frame-options", b"DENY"),
    # A table's address is its invitation, so no other site is told it.
    (b"referrer-policy", b"same-origin"),
    (b"permissions-policy", b"camera=(), geolocation=(), microphone=(self)"),
    (b"cache-control", b"no-store"),
]
JSON = (b"content-type", b"application/json")

READS = frozenset({"GET", "HEAD", "OPTIONS"})


def origin_of(url: str) -> bytes:
    """As a browser would send it."""
    parts = urlsplit(url)
    host = parts.hostname or ""
    host = f"[{host}]" if ":" in host else host.encode("idna").decode()
    usual = parts.port in (None, 443 if parts.scheme == "https" else 80)
    return f"{parts.scheme}://{host}{'' if usual else f':{parts.port}'}".encode()


def with_headers(headers: Iterable[tuple[bytes, bytes]]) -> list[tuple[bytes, bytes]]:
    """A route's own header stands, such as a static file's caching."""
    own = list(headers)
    names = {name for name, _ in own}
    return own + [pair for pair in (DATA_HEADERS if JSON in own else PAGE_HEADERS) if pair[0] not in names]


class Guard:
    def __init__(self, app: ASGIApp, rates: Rates, public_url: str | None) -> None:
        self.app = app
        self.rates = rates
        self.public_origin = origin_of(public_url) if public_url else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            await self._request(scope, receive, send)
        elif scope["type"] == "websocket":
            await self._socket(scope, receive, send)
        else:
            await self.app(scope, receive, send)

    async def _request(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = with_headers(message.get("headers", ()))
            await send(message)

        respond = self.app
        try:
            self.rates.count_request(scope)
            if scope["method"] not in READS:
                self._check_origin(scope)
        except Problem as refusal:
            log_refusal(scope, refusal)
            respond = refusal_reply(refusal)
        await respond(scope, receive, send_with_headers)

    async def _socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            self._check_origin(scope)
            self.rates.count_request(scope)
        except Problem as refusal:
            log_refusal(scope, refusal)
            await receive()
            # Closing before accepting is a 403. Only an open socket can tell a browser why.
            if refusal.status == 429:
                await send({"type": "websocket.accept"})
            await send({"type": "websocket.close", "code": 4000 + refusal.status, "reason": refusal.code})
            return
        address = address_of(scope)

        async def receive_throttled() -> Message:
            message = await receive()
            # A socket that floods is made to wait, and nothing more is read from it meanwhile.
            while message["type"] == "websocket.receive" and (wait := self.rates.requests.spend(address)):
                await asyncio.sleep(wait)
            return message

        await self.app(scope, receive_throttled, send)

    def _check_origin(self, scope: Scope) -> None:
        """Browsers name the page behind every write and socket. Programs name none, and pass."""
        headers = dict(scope["headers"])
        origin = headers.get(b"origin")
        if origin is None:
            # A privacy extension can strip Origin, but not this.
            own = headers.get(b"sec-fetch-site") not in (b"cross-site", b"same-site")
        else:
            host = origin.partition(b"://")[2].lower()
            own = origin == self.public_origin or host == headers.get(b"host", b"?").lower()
            if not own and (outside := scope["app"].state.config.outside_url):
                own = origin == origin_of(outside)
        if not own:
            raise Problem(
                403,
                "foreign_origin",
                "That came from a page on another site. If Revels is behind a proxy or tunnel, "
                "its host must start it with --public-url and the address that players open.",
            )
