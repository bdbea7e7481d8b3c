"""The pages around the games: home, tables, the rules and the rest of the manual."""

import asyncio
from textwrap import shorten
from urllib.parse import urlunsplit

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse

from revels.games.registry import GAMES
from revels.store import Unavailable
from revels.tables.errors import Damaged, NoSuchTable
from revels.tables.model import joining
from revels.tables.model.table import Table
from revels.web import manual
from revels.web.dependencies import (
    ServerConfig,
    Service,
)
from revels.web.errors import explained, on_http_error, refusal_reply
from revels.web.page import DESCRIPTION, page, root
from revels.web.routing import Router
from revels.web.static_files import bundle

router = Router(include_in_schema=False)
# Chat programs often ask for the head of a link before they fetch it.
READ = ["GET", "HEAD"]


def not_found(request: Request) -> HTMLResponse:
    return page(request, "not-found", title="No such page", status=404)


def _wants_html(request: Request) -> bool:
    return request.method == "GET" and "text/html" in request.headers.get("accept", "")


async def missing_page(request: Request, error: Exception) -> Response:
    """A person who follows a bad link gets a page, and a program gets the usual refusal."""
    if _wants_html(request):
        return not_found(request)
    return await on_http_error(request, error)


async def refusal_page(request: Request, error: Exception) -> Response:
    """The same for a link that is refused, such as that of a play that is no longer shared."""
    # Some programs accept HTML too, so under /api only a browser's own word counts.
    is_page = "/api/" not in request.url.path or request.headers.get("sec-fetch-dest") == "document"
    if not (is_page and _wants_html(request)):
        return refusal_reply(error)
    status, detail = explained(error)
    return page(request, "not-found", title="That cannot be shown", data=detail["message"], status=status)


@router.api_route("/", methods=READ)
async def home(request: Request) -> HTMLResponse:
    return page(request, "home")


@router.get("/new/{game}")
async def new_table(request: Request, game: str) -> HTMLResponse:
    if game not in GAMES:
        return not_found(request)
    return page(request, "new", title=f"A new table of {GAMES[game].title}", data={"game": game})


def _invitation(table: Table) -> tuple[str, str]:
    """What a chat shows of a table's link. It names nobody, since the chat's servers keep it."""
    title = table.game.title
    if table.current.locked:
        return f"A private game of {title}", "This table is locked: only its players can open it."
    if table.current.rounds:
        return (
            f"A round of {title}",
            "Four deals against bots, in your own time. Open the link and give a name.",
        )
    if table.outcome:
        return f"A game of {title}, played out", "See who won, and step through how it went."
    if joining.has_room(table):
        return (
            f"Come and play {title}",
            "A seat is waiting. Open the link and give a name: no account, no app.",
        )
    return f"A game of {title}", "Open the link to watch, or to ask the table for a seat."


@router.api_route("/t/{table_id}", methods=READ)
async def table(
    request: Request, config: ServerConfig, service: Service, table_id: str, earlier: str | None = None
) -> Response:
    """Any game's link leads to the game that its series has reached, unless it ends in `?earlier`."""
    status = 200
    try:
        found = await service.table(table_id)
        if found.latest and earlier is None:
            # Relative, so that it keeps a proxy's sub-path. A browser keeps the part after the #.
            address = urlunsplit(("", "", found.latest.id, request.url.query, ""))
            return RedirectResponse(address, headers={"Cache-Control": "no-store"})
        title, description = _invitation(found)
    except NoSuchTable:
        title, description, status = "No such table", DESCRIPTION, 404
    except (Damaged, Unavailable):
        # The page says what is wrong, and goes on trying.
        title, description = "A table", DESCRIPTION
    data = {
        "id": table_id,
        "notifier": f"static/{bundle().files['notifier.js']}",
        "entries": config.limits.entries,
    }
    return page(
        request, "table", title=title, description=description, data=data, status=status, private=True
    )


@router.get("/record")
async def record(request: Request) -> HTMLResponse:
    return page(request, "record", title="A game’s record")


@router.get("/rules")
async def rules(request: Request) -> HTMLResponse:
    return page(request, "rules", title="The rules")


def _manual_page(request: Request, chapter: manual.Chapter, foot: str = "") -> HTMLResponse:
    return page(
        request,
        "manual",
        title=chapter.title,
        description=shorten(chapter.summary, 200, placeholder="…") or DESCRIPTION,
        body=f'<article class="chapter narrow">{chapter.html}{foot}</article>',
    )


def _chapter(request: Request, address: str) -> HTMLResponse:
    if (source := manual.sources().get(address)) is None:
        return not_found(request)
    link = f'<a class="btn quiet" href="{root(request)}manual">All of the manual</a>'
    return _manual_page(request, manual.chapter(source), f'<p class="to-index no-print">{link}</p>')


@router.api_route("/rules/{name}", methods=READ)
async def rules_of(request: Request, name: str) -> HTMLResponse:
    return _chapter(request, f"rules/{name}")


@router.api_route("/manual", methods=READ)
async def manual_index(request: Request) -> HTMLResponse:
    # The first time, this reads every page for its title.
    return _manual_page(request, await asyncio.to_thread(manual.index))


@router.get("/manual/{name:path}")
async def manual_page(request: Request, name: str) -> HTMLResponse:
    return _chapter(request, f"manual/{name}")


@router.get("/manifest.webmanifest")
async def manifest() -> JSONResponse:
    files = bundle().files
    icons = [
        {"src": f"static/{files[f'icon-{size}.png']}", "sizes": f"{size}x{size}", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    described = {
        "name": "Revels",
        "description": DESCRIPTION,
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": "#f3ead6",
        "theme_color": "#f3ead6",
        "icons": icons,
    }
    return JSONResponse(described, media_type="application/manifest+json")
