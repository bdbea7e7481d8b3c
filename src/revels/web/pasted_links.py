"""Chat programs pass a link on with the full stop, bracket or space that followed it."""

import string
from urllib.parse import quote, urlunsplit

from starlette.requests import Request
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from revels.web.page import root

TRAILING = "".join(set(string.punctuation + string.whitespace + "’”»…。，、）！\xa0\u200b") - set("-_"))
"""No page's address ends with one of these."""


class PastedLinks:
    """Middleware that sends such a link to its page."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        respond = self.app
        if scope["type"] == "http" and scope["path"][-1:] in TRAILING and scope["method"] in ("GET", "HEAD"):
            path = scope["path"].removeprefix(scope.get("root_path", "")).removeprefix("/")
            if path and not path.startswith(("api/", "static/")):
                # Relative, so that it keeps a proxy's sub-path.
                address = root(Request(scope)) + quote(path.rstrip(TRAILING))
                query = scope["query_string"].decode("latin-1")
                respond = RedirectResponse(urlunsplit(("", "", address, query, "")))
        await respond(scope, receive, send)
