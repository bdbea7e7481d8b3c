"""Keeps tables' logs and everything round them in SQLite or PostgreSQL. Knows no game."""

from revels.store.address import default_url
from revels.store.database import insert_new
from revels.store.errors import Conflict, StoreError, Unavailable
from revels.store.group_commit import Writing
from revels.store.log_writer import Change
from revels.store.store import Store

__all__ = ["Change", "Conflict", "Store", "StoreError", "Unavailable", "Writing", "default_url", "insert_new"]
