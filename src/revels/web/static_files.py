"""The bundled client. Every file's name holds a hash of its content, so browsers may keep it for ever."""

import json
from functools import lru_cache
from pathlib import Path
from typing import TypedDict

from fastapi import FastAPI, Request, Response

from revels.web.errors import Problem

STATIC = Path(__file__).parent / "static"
MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".woff2": "font/woff2",
}
ENCODINGS = {"br": ".br", "gzip": ".gz"}


class Entry(TypedDict):
    script: str
    imports: list[str]
    style: str | None


class Bundle:
    """One build of the client, held in memory so that a rebuild never pulls a file from under a page."""

    def __init__(self) -> None:
        index = json.loads((STATIC / "index.json").read_bytes())
        self.pages: dict[str, Entry] = index["pages"]
        self.files: dict[str, str] = index["files"]
        """The hashed names of the files that every page shares."""
        self.assets = {path.name: path.read_bytes() for path in (STATIC / "assets").iterdir()}


@lru_cache(maxsize=1)
def _bundle(built: int) -> Bundle:
    return Bundle()


def bundle() -> Bundle:
    try:
        return _bundle((STATIC / "index.json").stat().st_mtime_ns)
    except FileNotFoundError:
        raise Problem(503, "no_client", "The client has not been built: run scripts/setup.") from None


def accepted_encodings(header: str) -> set[str]:
    offers = (offer.partition(";") for offer in header.lower().replace(" ", "").split(","))
    return {name for name, _, weight in offers if weight.rstrip("0.") != "q="}


async def static_file(request: Request) -> Response:
    name, assets = request.path_params["name"], bundle().assets
    media_type = MEDIA_TYPES.get(Path(name).suffix)
    if media_type is None or name not in assets:
        raise Problem(404, "not_found", "There is no such file. Reload the page.")
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    accepted = accepted_encodings(request.headers.get("accept-encoding", ""))
    for encoding, suffix in ENCODINGS.items():
        if encoding in accepted and name + suffix in assets:
            return Response(assets[name + suffix], 200, {**headers, "Content-Encoding": encoding}, media_type)
    return Response(assets[name], 200, headers, media_type)


def mount_static(app: FastAPI) -> None:
    app.add_route("/static/{name}", static_file, include_in_schema=False)
