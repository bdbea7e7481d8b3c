"""How much one server will take. Each is far above real use, and `docs/hosting.md` lists them."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Self


@dataclass(frozen=True, slots=True)
class Limits:
    body: int = 256 * 1024
    """Bytes in a request."""
    upload: int = 8 * 1024 * 1024
    """Bytes in a request that carries a record, rehearsal progress or a recording."""
    request_seconds: int = 60
    """For a request to arrive, headers and body."""
    record_seconds: int = 20
    """Of CPU time, to check a record that someone has sent."""
    nesting: int = 32
    """Levels of JSON."""
    rate: int = 1000
    """Requests and socket messages a second from one address, kept up."""
    burst: int = 30_000
    """Requests and socket messages that one address may run ahead of `rate`."""
    new_tables: int = 10_000
    """Tables and classes made in an hour from one address."""
    tables: int = 1_000_000
    """Tables in the database."""
    entries: int = 20_000
    """Entries in one table's log: its moves, votes and talk."""
    connections: int = 10_000
    """Open sockets on one server."""
    connections_per_table: int = 500
    idle_seconds: int = 600
    """Before a table that nobody is watching leaves memory."""

    @classmethod
    def from_env(cls, environment: Mapping[str, str] = os.environ) -> Self:
        """Reads REVELS_LIMIT_BODY and the like. A `ValueError` has a sentence for the host."""
        names = {f"REVELS_LIMIT_{field.name.upper()}": field.name for field in fields(cls)}
        chosen = {}
        for variable, text in environment.items():
            if not variable.startswith("REVELS_LIMIT_"):
                continue
            if variable not in names:
                raise ValueError(f"{variable} is not a limit; the limits are {', '.join(names)}.")
            if not text.strip().isdecimal() or int(text) < 1:
                raise ValueError(f"{variable} must be a whole number above 0, not {text!r}.")
            chosen[names[variable]] = int(text)
        return cls(**chosen)
