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


def new_member() -> str:
    return secrets.token_hex(8)


@dataclass(frozen=True, slots=True)
class Caller:
    """Whoever sent a request: their bearer token, hashed, their player's id, and the seat that they chose."""

    token: str | None = None
    player: str | None = None
    seat: str | None = None
