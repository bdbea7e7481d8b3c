"""Keeps tables' logs and small documents in SQLite or PostgreSQL. Knows no game."""

from revels.store.address import default_url
from revels.store.errors import Conflict, StoreError, Unavailable
from revels.store.log_writer import Change
from revels.store.store import KEY_BY_TABLE, TABLE_BY_KEY, TAKEN_UP, Listed, Store

__all__ = [
    "KEY_BY_TABLE",
    "TABLE_BY_KEY",
    "TAKEN_UP",
    "Change",
    "Conflict",
    "Listed",
    "Store",
    "StoreError",
    "Unavailable",
    "default_url",
]
