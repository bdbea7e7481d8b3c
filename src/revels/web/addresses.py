"""Where other people can reach this server, as links and QR codes."""

import re
from ipaddress import IPv4Address
from typing import Literal
from urllib.parse import urlsplit

import ifaddr
import segno
from fastapi import Request
from typing_extensions import TypedDict

from revels.web.config import Config
from revels.web.default_route import default_adapter

Reach = Literal["computer", "network", "internet"]
VIRTUAL = re.compile(r"^(docker|br-|veth|virbr|vbox|vmnet|u?tun|tailscale|wg)|virtual|vmware", re.IGNORECASE)
"""Adapters that phones seldom share, by name or, on Windows, by description."""


class QrCode(TypedDict):
    size: int
    path: str
    """SVG path data for the dark squares, in a square of `size` that includes the quiet border."""


def network_addresses() -> list[str]:
    """This computer's addresses on local networks, that of the default route first."""
    default = default_adapter()
    found = [
        (default not in (adapter.name, ip.ip), bool(VIRTUAL.search(adapter.nice_name)), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and not IPv4Address(ip.ip).is_loopback
        and not IPv4Address(ip.ip).is_link_local
    ]
    return [address for *_, address in sorted(found)]


def reach(request: Request) -> tuple[Reach, str]:
    """Who can open this server's links, and the address that they start with, which has no closing slash."""
    settings: Config = request.app.state.config
    asked = str(request.base_url).rstrip("/")
    if outside := settings.outside_url:
        return "internet", outside
    if settings.share and request.url.hostname not in ("localhost", "127.0.0.1", "::1"):
        return "network", asked
    return ("network", settings.network_url) if settings.network_url else ("computer", asked)


def is_lasting(request: Request) -> bool:
    """Whether the address in links will be the same next week: one that the host chose, and no tunnel's."""
    chosen: str | None = request.app.state.config.public_url
    return chosen is not None and not (urlsplit(chosen).hostname or "").endswith(".trycloudflare.com")


def qr_code(text: str) -> QrCode:
    rows = [list(row) for row in segno.make_qr(text, error="m").matrix_iter(border=4)]
    squares = (f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark)
    return {"size": len(rows), "path": "".join(squares)}
