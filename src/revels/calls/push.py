"""Web Push messages. They say why the player is called, and to which table, and nothing else.

The library is imported when it is first needed, which most servers never do.
"""

from collections.abc import Collection, Mapping
from typing import Any

import httpx
from sqlalchemy import Connection, select

from revels.calls.timing import Reason
from revels.store import Writing, insert_new
from revels.store.schema import settings
from revels.tables.model.keys import hashed
from revels.tables.model.table import Table

TITLES: dict[Reason, str] = {
    "clock": "Your time is running out",
    "vote": "Your vote",
    "nudge": "A friend is waiting for you",
    "turn": "Your turn",
    "news": "The story has moved on",
    "round": "A new round is set",
}
"""The most pressing first."""
KEPT_SECONDS = {"post": 3 * 24 * 3600, "live": 600, "room": 600}
"""How long the push service holds a call for a phone that is off."""


def stored_keys(db: Connection) -> dict[str, str] | None:
    keys: dict[str, str] | None = db.scalar(select(settings.c.value).filter_by(name="push_keys"))
    return keys


def new_keys() -> dict[str, str]:
    from webpush.vapid import VAPID

    private, public, application = VAPID.generate_keys()
    return {"private": private.decode(), "public": public.decode(), "application": application}


def store_keys(keys: dict[str, str], writing: Writing) -> dict[str, str]:
    """Gives the keys that stand, since another server may have been first."""
    writing.db.execute(insert_new(writing.db, settings), {"name": "push_keys", "value": keys})
    return stored_keys(writing.db) or keys


def sealed(
    keys: Mapping[str, str], endpoint: str, device_keys: Mapping[str, str], site: str, message: dict[str, Any]
) -> httpx.Request:
    """Raises `ValueError` if the device's keys are not keys."""
    from webpush import WebPush
    from webpush.types import WebPushSubscription

    # The push services ask whom to write to, and Apple's refuses a host that is not public.
    sender = WebPush(keys["private"].encode(), keys["public"].encode(), f"revels@{httpx.URL(site).host}")
    made = sender.get(
        message, WebPushSubscription.model_validate({"endpoint": endpoint, "keys": device_keys})
    )
    headers = {name: str(value) for name, value in made.headers.items()}
    return httpx.Request("POST", endpoint, headers=headers, content=made.encrypted)


def request(
    keys: Mapping[str, str],
    endpoint: str,
    device_keys: Mapping[str, str],
    site: str,
    table: Table,
    reasons: Collection[Reason],
) -> httpx.Request:
    title = next(title for reason, title in TITLES.items() if reason in reasons)
    about, meeting = {"table": table.id}, table.settings.meeting
    if "round" in reasons:
        about, meeting = {"rounds": table.series}, "post"
    made = sealed(keys, endpoint, device_keys, site, {"title": title, "body": table.game.title, **about})
    made.headers["TTL"] = str(KEPT_SECONDS[meeting])
    made.headers["Urgency"] = "high"
    # A call that is still held is replaced by the table's next.
    made.headers["Topic"] = hashed(f"topic {about}")[:32]
    return made
