"""Secrets that prove a seat. Only their hashes are kept."""

import hashlib
import re
import secrets
from dataclasses import dataclass


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def new_table_id() -> str:
    return secrets.token_urlsafe(12)


def is_table_id(text: str) -> bool:
    return re.fullmatch(r"[A-Za-z0-9_-]{16}", text) is not None


def hashed(secret: str) -> str:
    # The secrets are long and random, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


@dataclass(frozen=True, slots=True)
class Caller:
    """Whoever sent a request: their token, hashed, their player's id, and the seat that they chose."""

    token: str | None = None
    player: str | None = None
    seat: str | None = None


def pupil_player(class_id: str, pupil_id: str) -> str:
    """A pupil's player id names their class, so a table can tell its pupils with no look at the roster."""
    return f"{class_id}.{pupil_id}"


def class_of(player: str | None) -> str | None:
    """None unless the player is a pupil."""
    return (player or "").rpartition(".")[0] or None
