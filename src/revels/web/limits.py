"""How much one server will take. Each is far above real use, and `docs/hosting.md` lists them."""

import os
from collections.abc import Mapping
from typing import Self

from pydantic import BaseModel, PositiveInt, ValidationError

PREFIX = "REVELS_LIMIT_"


class Limits(BaseModel, frozen=True, extra="forbid"):
    body: PositiveInt = 256 * 1024
    """Bytes in a request."""
    upload: PositiveInt = 8 * 1024 * 1024
    """Bytes in a request that carries a record, rehearsal progress or a recording."""
    request_seconds: PositiveInt = 60
    """For a request to arrive, headers and body."""
    record_seconds: PositiveInt = 20
    """Of CPU time, to check a record that someone has sent."""
    nesting: PositiveInt = 32
    """Levels of JSON."""
    values: PositiveInt = 500
    """Values in a request's JSON. A route that takes a long list declares more."""
    rate: PositiveInt = 1000
    """Requests and socket messages a second from one address, kept up."""
    burst: PositiveInt = 30_000
    """Requests and socket messages that one address may run ahead of `rate`."""
    new_tables: PositiveInt = 10_000
    """Tables and classes made in an hour from one address."""
    tables: PositiveInt = 1_000_000
    """Tables in the database."""
    entries: PositiveInt = 20_000
    """Entries in one table's log: its moves, votes and talk."""
    connections: PositiveInt = 10_000
    """Open sockets on one server."""
    connections_per_table: PositiveInt = 500
    idle_seconds: PositiveInt = 600
    """Before a table that nobody is watching leaves memory."""

    @classmethod
    def from_env(cls, environment: Mapping[str, str] = os.environ) -> Self:
        """Reads REVELS_LIMIT_BODY and the like. A `ValueError` has a sentence for the host."""
        chosen = {
            name.removeprefix(PREFIX).lower(): text
            for name, text in environment.items()
            if name.startswith(PREFIX)
        }
        try:
            return cls.model_validate(chosen)
        except ValidationError as error:
            fault = error.errors()[0]
        variable = f"{PREFIX}{fault['loc'][0]}".upper()
        if fault["type"] == "extra_forbidden":
            known = ", ".join(PREFIX + name.upper() for name in cls.model_fields)
            raise ValueError(f"{variable} is not a limit; the limits are {known}.")
        raise ValueError(f"{variable} must be a whole number above 0, not {fault['input']!r}.")
