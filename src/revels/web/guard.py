"""What every request passes first: its origin, rate, size and nesting are checked, and its reply is
given the headers that keep a browser safe. Plain ASGI, since it runs for every move."""

import asyncio
import ipaddress
import json
import logging
import math
import re
import time
from collections.abc import Iterable
from itertools import accumulate
from typing import Protocol
from urllib.parse import urlsplit

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from revels.web.limits import Limits

log = logging.getLogger("revels.guard")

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
UPLOADS = re.compile(r"/api/(tables$|records|review|rehearsal|speech)")
NOT_JSON = ("/api/speech/transcripts", "/api/rehearsal/import")
MAKES_TABLES = ("/api/tables", "/api/classes")
BYTES_TO_A_REQUEST = 4096
MOST_ADDRESSES = 50_000

STRINGS = re.compile(rb'"[^"]*"')
NOT_BRACKETS = bytes(set(range(256)) - set(b'[]{}"'))
STEPS = {ord("["): 1, ord("{"): 1, ord("]"): -1, ord("}"): -1, ord('"'): 0}


class Settings(Protocol):
    @property
    def public_url(self) -> str | None: ...
    @property
    def limits(self) -> Limits: ...


class Refused(Exception):
    def __init__(self, status: int, code: str, message: str, retry_after: int = 0) -> None:
        self.status, self.code, self.message, self.retry_after = status, code, message, retry_after

    async def reply(self, send: Send) -> None:
        body = json.dumps({"error": {"message": self.message, "code": self.code}}).encode()
        headers = [JSON, *DATA_HEADERS, (b"content-length", b"%d" % len(body))]
        if self.retry_after:
            headers.append((b"retry-after", b"%d" % self.retry_after))
        await send({"type": "http.response.start", "status": self.status, "headers": headers})
        await send({"type": "http.response.body", "body": body})


class Allowance:
    """A token bucket for each address, kept as the one moment at which it will be full again."""

    def __init__(self, rate: float, burst: int) -> None:
        self._interval = 1 / rate
        self._span = burst / rate
        self._full_at: dict[str, float] = {}

    def spend(self, address: str, amount: int = 1) -> int:
        """0 if that is allowed, or else the seconds to wait."""
        now = time.monotonic()
        full_at = max(self._full_at.get(address, now), now)
        if (wait := full_at - now + self._interval - self._span) > 1e-6:
            return math.ceil(wait)
        if len(self._full_at) >= MOST_ADDRESSES and address not in self._full_at:
            deepest = sorted(self._full_at.items(), key=lambda item: item[1])[MOST_ADDRESSES // 2 :]
            self._full_at = dict(deepest)
        self._full_at[address] = full_at + amount * self._interval
        return 0


def address_of(scope: Scope) -> str:
    """One household has a whole /64 of IPv6, so that counts as one address."""
    host: str = (scope.get("client") or ("",))[0]
    if ":" not in host:
        return host
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or address.packed[:8].hex())


def origin_of(url: str) -> bytes:
    """As a browser would send it."""
    parts = urlsplit(url)
    host = parts.hostname or ""
    host = f"[{host}]" if ":" in host else host.encode("idna").decode()
    usual = parts.port in (None, 443 if parts.scheme == "https" else 80)
    return f"{parts.scheme}://{host}{'' if usual else f':{parts.port}'}".encode()


def nests_deeper(body: bytes, limit: int) -> bool:
    if body.count(b"[") + body.count(b"{") <= limit:
        return False
    marks = body.replace(b"\\\\", b"").replace(b'\\"', b"").translate(None, NOT_BRACKETS)
    brackets = STRINGS.sub(b"", marks.replace(b'""', b""))
    return any(map(limit.__lt__, accumulate(map(STEPS.__getitem__, brackets))))


def with_headers(headers: Iterable[tuple[bytes, bytes]]) -> list[tuple[bytes, bytes]]:
    """A route's own header stands, such as a static file's caching."""
    own = list(headers)
    names = {name for name, _ in own}
    return own + [pair for pair in (DATA_HEADERS if JSON in own else PAGE_HEADERS) if pair[0] not in names]


class Guard:
    def __init__(self, app: ASGIApp, config: Settings) -> None:
        self.app = app
        self.limits = limits = config.limits
        self.public_origin = origin_of(config.public_url) if config.public_url else None
        self.requests = Allowance(limits.rate, limits.burst)
        self.new_tables = Allowance(limits.new_tables / 3600, limits.new_tables)
        self.complaints = Allowance(1 / 60, 1)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            await self._request(scope, receive, send)
        elif scope["type"] == "websocket":
            await self._socket(scope, receive, send)
        else:
            await self.app(scope, receive, send)

    async def _request(self, scope: Scope, receive: Receive, send: Send) -> None:
        address = address_of(scope)
        unread: list[Message] = []
        try:
            self._check_rate(address)
            if scope["method"] not in READS:
                headers = dict(scope["headers"])
                self._check_origin(headers)
                unread.append(await self._body(scope["path"], headers, address, receive))
                if unread[0]["type"] == "http.disconnect":
                    return
                if scope["path"].endswith(MAKES_TABLES) and (wait := self.new_tables.spend(address)):
                    message = "Too many tables have been made from your address. Try again in a while."
                    raise Refused(429, "too_many_requests", message, wait)
        except Refused as refusal:
            self._complain(address, refusal)
            await refusal.reply(send)
            return

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = with_headers(message.get("headers", ()))
            await send(message)

        await self.app(scope, replay, send_guarded)

    async def _socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        address = address_of(scope)
        try:
            self._check_origin(dict(scope["headers"]))
            self._check_rate(address)
        except Refused as refusal:
            self._complain(address, refusal)
            await receive()
            # Closing before accepting is a 403. Only an open socket can tell a browser why.
            if refusal.status == 429:
                await send({"type": "websocket.accept"})
            await send({"type": "websocket.close", "code": 4000 + refusal.status, "reason": refusal.code})
            return

        async def receive_slowly() -> Message:
            message = await receive()
            # A socket that floods is made to wait, and nothing more is read from it meanwhile.
            while message["type"] == "websocket.receive" and (wait := self.requests.spend(address)):
                await asyncio.sleep(wait)
            return message

        await self.app(scope, receive_slowly, send)

    def _check_rate(self, address: str) -> None:
        if wait := self.requests.spend(address):
            message = "Too many requests have come from your address. Try again in a moment."
            raise Refused(429, "too_many_requests", message, wait)

    def _check_origin(self, headers: dict[bytes, bytes]) -> None:
        """Browsers name the page behind every write and socket. Programs name none, and pass."""
        origin = headers.get(b"origin")
        if origin is None or origin == self.public_origin:
            return
        if origin.partition(b"://")[2].lower() != headers.get(b"host", b"?").lower():
            raise Refused(
                403,
                "foreign_origin",
                "That came from a page on another site. If Revels is behind a proxy or tunnel, "
                "its host must start it with --public-url and the address that players open.",
            )

    async def _body(self, path: str, headers: dict[bytes, bytes], address: str, receive: Receive) -> Message:
        limit = self.limits.upload if UPLOADS.match(path) else self.limits.body
        size = int(headers.get(b"content-length", 0))
        chunks, received = [], 0
        while size <= limit:
            message = await receive()
            if message["type"] == "http.disconnect":
                return message
            chunks.append(message.get("body", b""))
            received += len(chunks[-1])
            size = max(size, received)
            if not message.get("more_body"):
                break
        if size > limit:
            raise Refused(413, "too_large", f"That is too large: the most is {limit:,} bytes.")
        if size >= BYTES_TO_A_REQUEST:
            self.requests.spend(address, size // BYTES_TO_A_REQUEST)
        body = b"".join(chunks)
        if not path.endswith(NOT_JSON) and nests_deeper(body, self.limits.nesting):
            raise Refused(422, "too_deep", f"That JSON is nested more than {self.limits.nesting} deep.")
        return {"type": "http.request", "body": body, "more_body": False}

    def _complain(self, address: str, refusal: Refused) -> None:
        """At most once a minute for each kind, so that a flood cannot fill the log."""
        if not self.complaints.spend(refusal.code):
            log.warning("Refused a request from %s: %s", address, refusal.message)
