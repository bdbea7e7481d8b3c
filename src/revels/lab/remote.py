"""A seat at a live table, held over HTTP and its socket as a browser would hold it."""

import json
import re
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import suppress
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import parse_qs, urlsplit
from urllib.request import Request, urlopen

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from revels.games.contract import Json

_REPLY_SECONDS = 30
_LONGEST_PAUSE = 5.0


class Refused(Exception):
    """The server said no, and would say so again."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Unreachable(Exception):
    """No answer came, or one that may change: the server is down, busy or restarting."""


class RemoteTable:
    """The table of an invitation, or of a rejoin link and its seat. Raises ValueError for any other URL."""

    def __init__(self, url: str) -> None:
        url = url.strip()
        parts = urlsplit(url if "://" in url else f"http://{url}")
        path = re.fullmatch(r"(.*)/t/([\w-]+)/?", parts.path, re.ASCII)
        if parts.scheme not in ("http", "https") or not parts.hostname or not path:
            raise ValueError(f"“{url}” is not an invitation, which looks like http://HOST:1611/t/ID.")
        self._base, self.id = f"{parts.scheme}://{parts.netloc}{path[1]}", path[2]
        self.token = parse_qs(parts.fragment).get("rejoin", [""])[0]

    @property
    def invitation(self) -> str:
        return f"{self._base}/t/{self.id}"

    @property
    def _api(self) -> str:
        return f"{self._base}/api/tables/{self.id}"

    def call(self, path: str = "", body: Json | None = None) -> Any:
        """Gets one of the table's routes, or posts to it. Raises Refused or Unreachable."""
        headers = {"Content-Type": "application/json", **self._proof()}
        request = Request(self._api + path, None if body is None else json.dumps(body).encode(), headers)
        try:
            with urlopen(request, timeout=_REPLY_SECONDS) as reply:
                return json.loads(reply.read() or "null")
        except HTTPError as error:
            with error, suppress(ValueError, LookupError, TypeError, OSError):
                message = json.load(error)["error"]["message"]
                raise (
                    Unreachable(message) if error.code in (429, 503) else Refused(error.code, message)
                ) from None
            # The reply is a proxy's, not the server's own.
            raise Unreachable(str(error)) from None
        except (OSError, HTTPException) as error:
            raise Unreachable(str(getattr(error, "reason", error))) from None
        except ValueError:
            raise Unreachable("the reply is not from a Revels server") from None

    def latest(self) -> Any:
        """A snapshot of the game that the table's series has reached, which calls then go to."""
        self.id = self.call()["table"]["latest"]
        return self.call()

    def move(self, move: Json, version: int) -> None:
        """With its version, a move whose reply was lost cannot be made twice."""
        self.call("/moves", {"id": uuid.uuid4().hex, "move": move, "version": version})

    def act(self, **action: object) -> None:
        self.call("/actions", {"id": uuid.uuid4().hex, "action": action})

    def follow(self, respond: Callable[[Json], bool], tell: Callable[[str], None]) -> Json:
        """Gives `respond` the latest snapshot until it says that it has finished, and returns that one.

        It reconnects for as long as it takes. Raises Refused if the table is deleted or shuts this seat out.
        """
        pause = 0.0
        while True:
            try:
                for snapshot in self._snapshots():
                    if respond(snapshot):
                        return snapshot
                    if pause:
                        tell("Connected again.")
                    pause = 0
            except (Unreachable, WebSocketException, OSError) as error:
                if not pause:
                    tell(f"The connection was lost ({error}). Trying again.")
            time.sleep(pause := min(2 * pause + 0.2, _LONGEST_PAUSE))

    def _snapshots(self) -> Iterator[Json]:
        # Over HTTP a refusal comes with its reason.
        self.call()
        url = f"ws{self._api.removeprefix('http')}/live"
        with connect(url, additional_headers=self._proof(), max_queue=None) as socket:
            while True:
                latest = socket.recv()
                with suppress(TimeoutError):
                    while True:
                        latest = socket.recv(timeout=0)
                yield json.loads(latest)

    def _proof(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}
