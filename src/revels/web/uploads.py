"""Records that people send. Judging a line is slow, so each is checked once, within a time limit."""

import hashlib
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any
from weakref import WeakValueDictionary

from cachetools import TTLCache
from fastapi import Depends
from pydantic import BaseModel, Field

from revels.games.errors import Malformed
from revels.records.jsonl import Record, read_record
from revels.records.shape import pieces_of
from revels.tables.runtime.workers import Lanes, checkpoint
from revels.web.dependencies import ServerConfig, Workers
from revels.web.errors import Problem
from revels.web.limits import Limits

KEPT_MOVES = 60_000
KEPT_SECONDS = 600
CHARACTERS_PER_MOVE = 300
"""A record of long speeches counts as more moves than it has."""


def time_limit(limits: Limits) -> Callable[[], None]:
    """Made on a worker and called between a record's moves, it refuses the record once its time is spent."""
    due = time.thread_time() + limits.record_seconds

    def check() -> None:
        checkpoint()
        if time.thread_time() > due:
            message = "That record takes too long to check here. “revels replay” reads it with no limit."
            raise Problem(413, "too_large", message)

    return check


class SentRecord(BaseModel):
    record: str | None = None
    key: Annotated[
        str | None,
        Field(max_length=64, description="From an earlier reply, in place of `record`. 404 if forgotten."),
    ] = None


@dataclass(frozen=True)
class OpenRecord:
    key: str
    record: Record
    states: list[Any]
    """Before the first move and after each, as a table would have them: each line has its passage."""
    weight: int

    def at(self, step: int | None) -> int:
        """The step to show: the last, if `step` is None or past the end."""
        return len(self.record.moves) if step is None else min(step, len(self.record.moves))


_recent: TTLCache[str, OpenRecord] = TTLCache(KEPT_MOVES, KEPT_SECONDS, getsizeof=lambda kept: kept.weight)
"""By their text, so that a record which is refused is never hashed."""
_by_key: WeakValueDictionary[str, OpenRecord] = WeakValueDictionary()


def _key(text: str) -> str:
    digest = hashlib.blake2b(digest_size=24)
    for piece in pieces_of(text):
        digest.update(piece.encode(errors="surrogatepass"))
    return digest.hexdigest()


def _open(text: str, limits: Limits) -> OpenRecord:
    check = time_limit(limits)
    record = read_record(text, check)
    game, states = record.game, [record.game.begin(record.header)]
    for move in record.moves:
        states.append(game.apply(states[-1], game.with_verdict(states[-1], move)))
        check()
    return OpenRecord(_key(text), record, states, max(len(states), len(text) // CHARACTERS_PER_MOVE))


@dataclass(frozen=True, slots=True)
class RecordOpener:
    lanes: Lanes
    limits: Limits

    async def open(self, sent: SentRecord) -> OpenRecord:
        if (text := sent.record) is not None:
            opened = await self.lanes.uploads.run(lambda: _open(text, self.limits), key=text, cache=_recent)
            _by_key[opened.key] = opened
            return opened
        if sent.key is None:
            raise Malformed("“record” is missing from the request.")
        _recent.expire()
        if (kept := _by_key.get(sent.key)) is None:
            raise Problem(404, "no_such_record", "The server no longer has that record. Send it again.")
        return kept


async def get_opener(lanes: Workers, config: ServerConfig) -> RecordOpener:
    return RecordOpener(lanes, config.limits)


Records = Annotated[RecordOpener, Depends(get_opener)]
