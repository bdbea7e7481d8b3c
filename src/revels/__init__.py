"""Revels: two Shakespearean table games. docs/python.md describes the public names."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from revels.api import Game, Malformed, RecordError, Refusal, from_view, read_record, start

__all__ = ["Game", "Malformed", "RecordError", "Refusal", "from_view", "read_record", "start"]


def __getattr__(name: str) -> object:
    # On first use, so that importing any one part of the package does not import the rest.
    if name in __all__:
        return getattr(import_module("revels.api"), name)
    if name in ("agents", "batch", "referee"):
        return import_module(f"revels.{name}")
    raise AttributeError(f"module 'revels' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
