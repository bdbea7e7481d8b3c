"""Parses a body that holds a long record without one long call, which would stop every table."""

import re
import secrets
from contextlib import suppress
from typing import Any

from pydantic_core import from_json

LONG = 64 * 1024
LONGEST_ESCAPE = len(r"\ud83c\udfad")
RECORD = re.compile(rb'"record"\s{0,9}:\s{0,9}"')


def _stretch(body: bytes, start: int) -> tuple[str, int] | None:
    """About `LONG` bytes of a string, cut between two characters. None if the string ends within them."""
    for end in range(start + LONG, start + LONG - LONGEST_ESCAPE, -1):
        with suppress(ValueError):
            return from_json(b'"%b"' % body[start:end]), end
    return None


def parse(body: bytes) -> Any:
    """As `from_json`. A long `record` is decoded in stretches, and put back once the rest is parsed."""
    if len(body) > LONG and (field := RECORD.search(body, 0, LONG)):
        stretches, at = [], field.end()
        while at + LONG < len(body) and (found := _stretch(body, at)):
            stretch, at = found
            stretches.append(stretch)
        mark = secrets.token_hex(16)
        # An error's place must be counted in the whole body.
        with suppress(ValueError):
            match from_json(body[: field.end()] + mark.encode() + body[at:]):
                case {"record": str(rest)} as parsed if rest.startswith(mark):
                    return {**parsed, "record": "".join([*stretches, rest.removeprefix(mark)])}
    return from_json(body)
