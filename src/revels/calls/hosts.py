"""Where calls may go. Players choose the addresses, so each is checked when given and when used."""

from collections.abc import Iterable
from typing import Literal

import httpx

Service = Literal["discord", "slack", "ntfy"]
PUSH = ("fcm.googleapis.com", ".push.services.mozilla.com", ".push.apple.com", ".notify.windows.com")
"""One that starts with a dot stands for the hosts under it."""
CHAT: dict[str, tuple[Service, str]] = {
    "discord.com": ("discord", "/api/webhooks/"),
    "ptb.discord.com": ("discord", "/api/webhooks/"),
    "canary.discord.com": ("discord", "/api/webhooks/"),
    "discordapp.com": ("discord", "/api/webhooks/"),
    "hooks.slack.com": ("slack", "/services/"),
    "ntfy.sh": ("ntfy", "/"),
}
"""With the start of a webhook's path."""


def _parsed(address: str) -> httpx.URL | None:
    """By the parser that will send it, so that the two cannot disagree about its host."""
    try:
        url = httpx.URL(address)
        usable = url.host and url.scheme in ("http", "https") and 0 < (url.port or 1) < 65536
    except (httpx.InvalidURL, UnicodeError):
        return None
    return url if usable and not url.userinfo else None


def service_of(address: str) -> Service:
    """On a host's own server, a path like Discord's or Slack's gets that format, and any other plain text."""
    url = httpx.URL(address)
    if url.host in CHAT:
        return CHAT[url.host][0]
    return next((service for service, path in CHAT.values() if url.path.startswith(path)), "ntfy")


class Hosts:
    def __init__(self, allowed: Iterable[str] = ()) -> None:
        """Each is a host, with or without a port. A `ValueError` has a sentence for whoever gave them."""
        self._allowed: set[tuple[str, int | None]] = set()
        for name in filter(None, map(str.strip, allowed)):
            host, colon, port = name.rpartition(":")
            if not (colon and port.isdecimal()):
                host, port = name, ""
            if not (url := _parsed(f"https://{name}")) or set(host) & set("/?#* "):
                raise ValueError(f"--notify-hosts takes names such as ntfy.example.org:8080, not {name!r}.")
            self._allowed.add((url.host, int(port) if port else None))

    def allow(self, address: str, *, push: bool) -> str | None:
        """The host, or family of hosts, by which an address is allowed. None if it is not."""
        if not (url := _parsed(address)):
            return None
        port = url.port or (443 if url.scheme == "https" else 80)
        if self._allowed & {(url.host, None), (url.host, port)}:
            return url.host
        if (url.scheme, port) != ("https", 443):
            return None
        if push:
            return next((h for h in PUSH if (url.host.endswith(h) if h[0] == "." else url.host == h)), None)
        return url.host if url.host in CHAT and url.path.startswith(CHAT[url.host][1]) else None
