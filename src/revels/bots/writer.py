"""A language-model server that a host has named, which speaks the OpenAI chat-completions protocol."""

import asyncio
import ipaddress
import logging
import time
import urllib.request
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from functools import cached_property
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from revels.bots.completions import Dialect, Unusable

if TYPE_CHECKING:
    import httpx

log = logging.getLogger("revels.writer")
MOST_BYTES = 200_000
LOADING_SECONDS = 300
"""How long a server may take to load its model."""
REST_SECONDS, LONGEST_REST = 10, 3600
"""How long a server that is over its limits is left alone if it does not say, and at most."""
ADVICE = {
    401: " (check REVELS_WRITER_KEY)",
    403: " (check REVELS_WRITER_KEY)",
    404: " (check --writer-model, and that --writer-url ends in /v1)",
}


def _is_nearby(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith((".localhost", ".local"))


def proxy_for(url: str) -> str | None:
    """The system's proxy, only for HTTPS beyond this network: it could read the script and key over HTTP."""
    address = urlsplit(url)
    host = address.hostname or ""
    if address.scheme != "https" or _is_nearby(host) or urllib.request.proxy_bypass(host):
        return None
    proxies = urllib.request.getproxies()
    proxy = proxies.get("https") or proxies.get("all")
    if not proxy or proxy.lower().startswith("socks"):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def _rest_asked(reply: "httpx.Response") -> float:
    """Retry-After is a number of seconds or a date."""
    value = reply.headers.get("Retry-After", "")
    with suppress(ValueError):
        seconds = int(value) if value.isdecimal() else parsedate_to_datetime(value).timestamp() - time.time()
        return max(0, min(seconds, LONGEST_REST))
    return REST_SECONDS if reply.status_code == 429 else 0


@dataclass(eq=False)
class Writer:
    url: str = field(repr=False)
    """It ends in /v1."""
    model: str
    key: str | None = field(default=None, repr=False)
    seconds: float = 8
    """How long a bot waits for a reply."""

    def __post_init__(self) -> None:
        self._dialect = Dialect()
        self._resting_until = 0.0
        self._overdue: asyncio.Task[str | Unusable] | None = None

    @property
    def host(self) -> str:
        """What players are told of the address: never a password or a path in it."""
        return urlsplit(self.url).netloc.rpartition("@")[2]

    @cached_property
    def _client(self) -> "httpx.AsyncClient":
        import httpx

        headers = {"Authorization": f"Bearer {self.key}"} if self.key else {}
        # A table has one request open at most, and must not queue behind other tables' slow ones.
        limits = httpx.Limits(max_connections=None)
        # Given a transport, the client takes no proxy from the environment.
        transport = httpx.AsyncHTTPTransport(proxy=proxy_for(self.url), limits=limits)
        return httpx.AsyncClient(headers=headers, timeout=None, transport=transport)

    async def open(self) -> None:
        """Loads the certificates, off the event loop."""
        await asyncio.to_thread(lambda: self._client)

    async def close(self) -> None:
        if self._overdue:
            self._overdue.cancel()
            await asyncio.wait([self._overdue])
        await self._client.aclose()

    async def write(self, instructions: str, request: str) -> str | None:
        """The model's whole reply, without its thoughts. If there is none in time, the log says why."""
        if time.monotonic() < self._resting_until:
            return None
        messages = [{"role": "system", "content": instructions}, {"role": "user", "content": request}]
        try:
            async with asyncio.timeout(self.seconds):
                while isinstance(reply := await self._patiently(messages), Unusable) and reply.ask_again:
                    pass
        except TimeoutError:
            reply = Unusable(f"took over {self.seconds:g} seconds")
        if isinstance(reply, str):
            return reply
        log.warning("The writer at %s %s, so a bot used its own words", self.host, reply.trouble)
        return None

    async def _patiently(self, messages: list[dict[str, str]]) -> str | Unusable:
        """One request at a time is left open when its bot gives up: hanging up stops Ollama's loading."""
        asking = asyncio.create_task(self._ask(messages))
        try:
            return await asyncio.shield(asking)
        except asyncio.CancelledError:
            if self._overdue and not self._overdue.done():
                asking.cancel()
            else:
                self._overdue = asking
            raise

    async def _ask(self, messages: list[dict[str, str]]) -> str | Unusable:
        import httpx

        fields = self._dialect.fields()
        body = {"model": self.model, "messages": messages, **fields}
        try:
            async with (
                asyncio.timeout(LOADING_SECONDS),
                self._client.stream("POST", f"{self.url}/chat/completions", json=body) as reply,
            ):
                received = b""
                async for chunk in reply.aiter_bytes():
                    received += chunk
                    if len(received) > MOST_BYTES:
                        return Unusable("sent far more than a speech")
        # An error's own words could repeat the key, or what a player wrote.
        except (httpx.HTTPError, TimeoutError) as error:
            return Unusable(f"could not be reached ({type(error).__name__})")
        if reply.is_success:
            return self._dialect.read(fields, received)
        status = reply.status_code
        trouble = f"answered with status {status}{ADVICE.get(status, '')}"
        if rest := _rest_asked(reply):
            self._resting_until = max(self._resting_until, time.monotonic() + rest)
            return Unusable(f"{trouble} and is left alone for {rest:.0f} seconds")
        return Unusable(trouble, ask_again=status in {400, 422} and self._dialect.refused(fields, received))
