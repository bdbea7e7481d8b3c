"""Where others can reach this server, and the host's button that opens a tunnel."""

from secrets import compare_digest
from typing import Literal

from fastapi import Request, Response
from fastapi.responses import RedirectResponse
from typing_extensions import TypedDict

from revels.web.addresses import Reach, is_lasting, reach
from revels.web.config import Config
from revels.web.dependencies import ServerConfig
from revels.web.errors import Problem
from revels.web.routing import Router
from revels.web.tunnel import Tunnel, install_command, installed_program

router = Router(tags=["hosting"])


class TunnelView(TypedDict):
    state: Literal["closed", "opening", "open"]
    failure: str | None
    """Why the last attempt failed."""
    install: str | None
    """The command that installs cloudflared, if it is missing."""


class Address(TypedDict):
    url: str
    reach: Reach
    lasting: bool
    """Whether it will be the same next week."""
    tunnel: TunnelView | None
    """Only for the host's own browser."""


def _cookie(config: Config) -> str:
    """Servers on one computer share their cookies."""
    return f"revels_host_{config.port}"


def _proved(config: Config, secret: str) -> Tunnel | None:
    tunnel = config.tunnel
    return tunnel if tunnel and secret.isascii() and compare_digest(secret, tunnel.secret) else None


@router.get("/host/{secret}", include_in_schema=False)
async def become_host(config: ServerConfig, secret: str) -> Response:
    """The link of an earlier start still leads home, so that a bookmark of it works."""
    reply = RedirectResponse("../")
    if _proved(config, secret):
        reply.set_cookie(_cookie(config), secret, httponly=True, samesite="strict")
    return reply


@router.get("/api/address")
async def address(request: Request, config: ServerConfig) -> Address:
    """The start of every link that this server gives out, and who can open it."""
    who_can, url = reach(request)
    shown: TunnelView | None = None
    if tunnel := _proved(config, request.cookies.get(_cookie(config), "")):
        shown = {
            "state": "opening" if tunnel.opening else "open" if tunnel.url else "closed",
            "failure": tunnel.failure,
            "install": None if installed_program() else install_command(),
        }
    return {"url": url, "reach": who_can, "lasting": is_lasting(request), "tunnel": shown}


@router.post("/api/tunnel", status_code=202)
async def open_tunnel(request: Request, config: ServerConfig) -> None:
    """Starts to open a tunnel, for the host's own browser. `/api/address` follows it."""
    if not (tunnel := _proved(config, request.cookies.get(_cookie(config), ""))):
        raise Problem(403, "not_the_host", "Only whoever started Revels can open a tunnel.")
    tunnel.start()
