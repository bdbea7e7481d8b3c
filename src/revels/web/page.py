"""The HTML around every page. Its addresses are all relative, so the site works under any path."""

import json
from html import escape

from fastapi import Request
from fastapi.responses import HTMLResponse

from revels.games.registry import GAMES, facts_of
from revels.web.addresses import reach
from revels.web.callers import cookie, device_tag
from revels.web.static_files import bundle

DESCRIPTION = "Two table games out of Shakespeare, to play with friends or bots, with no account."
FIRST_FONTS = ("eb-garamond-latin-400-normal.woff2", "im-fell-english-latin-400-normal.woff2")
NO_SCRIPT = '<noscript><p class="notice">Revels needs JavaScript. Turn it on, then reload.</p></noscript>'


def root(request: Request) -> str:
    """The way from this page up to the site's root, such as "../"."""
    # The raw path, since a browser does not count an escaped slash as a level.
    path: bytes = request.scope.get("raw_path") or request.scope["path"].encode()
    inside = path.partition(b"?")[0].removeprefix(request.scope.get("root_path", "").encode())
    return "../" * (inside.count(b"/") - 1) or "./"


def page(
    request: Request,
    entry: str,
    *,
    title: str = "",
    description: str = DESCRIPTION,
    body: str = "",
    data: object = None,
    status: int = 200,
    private: bool = False,
) -> HTMLResponse:
    """The page whose script is `client/pages/{entry}.tsx`. `body` is trusted HTML; the rest is escaped."""
    client, top = bundle(), root(request)
    static, files, own = f"{top}static/", client.files, client.pages[entry]
    links = [
        *(
            f'<link rel="stylesheet" href="{static}{name}">'
            for name in (files["kit.css"], own["style"])
            if name
        ),
        *(f'<link rel="modulepreload" href="{static}{name}">' for name in own["imports"]),
        *(
            f'<link rel="preload" as="font" type="font/woff2" crossorigin href="{static}{files[name]}">'
            for name in FIRST_FONTS
        ),
    ]
    games = json.dumps([facts_of(game) for game in GAMES.values()])
    html = f"""<!doctype html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
<title>{escape(f"{title} · Revels" if title else "Revels")}</title>
<meta name="description" content="{escape(description)}">
<meta name="revels-device" content="{device_tag(cookie(request))}">
<meta name="theme-color" content="#f3ead6">
<meta property="og:type" content="website">
<meta property="og:site_name" content="Revels">
<meta property="og:title" content="{escape(title or "Revels")}">
<meta property="og:description" content="{escape(description)}">
<meta property="og:image" content="{escape(reach(request)[1])}/static/{files["icon-512.png"]}">
<link rel="icon" href="{static}{files["icon.svg"]}">
<link rel="apple-touch-icon" href="{static}{files["icon-192.png"]}">
<link rel="manifest" href="{top}manifest.webmanifest">
<script src="{static}{files["theme.js"]}"></script>
<script defer src="{static}{files["old-browser.js"]}"></script>
{"".join(links)}
<script type="module" src="{static}{own["script"]}"></script>
</head>
<body>
<div id="top"></div>
<main id="main" tabindex="-1" data-page="{escape(json.dumps(data))}" data-games="{escape(games)}"
>{body or NO_SCRIPT}</main>
</body>
</html>
"""
    unlisted = {"X-Robots-Tag": "noindex"} if private else {}
    return HTMLResponse(html, status, {"Cache-Control": "no-cache", **unlisted})
