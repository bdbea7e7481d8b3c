"""How often one address may ask."""

import asyncio
import ipaddress
import logging
import math
import time

from starlette.types import Scope

from revels.web.errors import Problem
from revels.web.limits import Limits

log = logging.getLogger("revels.guard")

MOST_ADDRESSES = 50_000
BYTES_PER_REQUEST = 4096
"""A body counts as one more request for each of these."""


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


class Turnstile:
    """Spaces out requests that come all at once, so that other people's can pass between them."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self._free_at = seconds, 0.0

    async def wait(self) -> None:
        now = time.monotonic()
        turn = max(now, self._free_at)
        self._free_at = turn + self._seconds
        await asyncio.sleep(turn - now)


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


class Rates:
    """One server's allowances."""

    def __init__(self, limits: Limits) -> None:
        self.requests = Allowance(limits.rate, limits.burst)
        self._new_tables = Allowance(limits.new_tables / 3600, limits.new_tables)
        self._calls_to_address, self._calls_to_host = Allowance(1 / 5, 30), Allowance(20, 200)
        self.reviews = Turnstile(0.01)

    def count_request(self, scope: Scope) -> None:
        if wait := self.requests.spend(address_of(scope)):
            message = "Too many requests have come from your address. Try again in a moment."
            raise Problem(429, "too_many_requests", message, retry_after=wait)

    def count_body(self, scope: Scope, size: int) -> None:
        if size >= BYTES_PER_REQUEST:
            self.requests.spend(address_of(scope), size // BYTES_PER_REQUEST)

    def spend_call(self, address: str, host: str) -> int:
        """As `Allowance.spend`, for a call that this server would make."""
        return self._calls_to_address.spend(address) or self._calls_to_host.spend(host)

    def count_new_table(self, scope: Scope) -> None:
        if wait := self._new_tables.spend(address_of(scope)):
            message = "Too many tables have been made from your address. Try again in a while."
            raise Problem(429, "too_many_requests", message, retry_after=wait)


_warnings = Allowance(1 / 60, 1)


def log_refusal(scope: Scope, refusal: Problem) -> None:
    """At most once a minute for each kind, so that a flood cannot fill the log."""
    if not _warnings.spend(refusal.code):
        log.warning("Refused a request from %s: %s", address_of(scope), refusal)
