"""The caller's rehearsal cards, as a route reads and changes them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import Annotated, Any, NamedTuple, TypeVar, cast

from fastapi import Depends
from pydantic_core import to_jsonable_python

from revels.classes import answers
from revels.rehearsal import deck
from revels.rehearsal.cards import Cards
from revels.rehearsal.evidence import Verdict, verdict_between
from revels.store import Conflict, Store
from revels.tables.runtime.transaction import Transaction
from revels.tables.runtime.workers import Lanes
from revels.web.asking import Asker, Asking
from revels.web.callers import PLAYER_TOKEN, PUPIL_COOKIE, bearer, cookie, set_cookie, set_device_cookie
from revels.web.dependencies import Database, Workers
from revels.web.errors import Problem

T = TypeVar("T")
RACES = 20


class _Change(NamedTuple):
    reply: Any
    before: Cards
    after: Cards
    verdict: Verdict | None


@dataclass(frozen=True, slots=True)
class Deck:
    """`which` are the cards that the work needs. The work may be slow, so it runs outside the transaction."""

    store: Store
    lanes: Lanes
    ask: Asker

    async def _stored(self, which: deck.Which) -> deck.Stored:
        return await self.store.query(lambda db: deck.read(db, self.ask.known_player(db), which))

    @property
    def _signed_out(self) -> bool:
        """Whether the request's secret was a pupil's, and has been cancelled."""
        secret = bearer(self.ask.request) or cookie(self.ask.request) or ""
        return not self.ask.who.player and secret.startswith((PLAYER_TOKEN, PUPIL_COOKIE))

    async def read(self, work: Callable[[Cards, datetime], T], which: deck.Which = deck.EVERY) -> T:
        stored = await self._stored(which)
        if self._signed_out and not self.ask.who.token:
            # They have chosen to rehearse for themselves, as a newcomer.
            own = (cookie(self.ask.request) or "").removeprefix(PUPIL_COOKIE)
            set_cookie(self.ask.request, self.ask.response, own)
        elif not (self.ask.who.token and self.ask.who.player):
            set_device_cookie(self.ask.request, self.ask.response)
        return await self.lanes.quick.run(lambda: work(deck.parsed(stored), datetime.now(UTC)))

    async def update(
        self, work: Callable[[Cards, datetime], T], which: deck.Which = deck.EVERY, *, answering: bool = False
    ) -> T:
        """Stores what `work` changes, as `Asker.make` does. An answer that is evidence goes into marks."""
        if answering and self._signed_out:
            raise Problem(401, "no_pupil", "You have been signed out of your class, so that was not marked.")

        def worked(stored: deck.Stored) -> _Change:
            after, now = dict(before := deck.parsed(stored)), datetime.now(UTC)
            reply = to_jsonable_python(work(after, now))
            return _Change(reply, before, after, verdict_between(before, after, now) if answering else None)

        def store(stored: deck.Stored, change: _Change, tx: Transaction) -> Any:
            (reply, before, after, verdict), player = change, self.ask.player(tx)
            if deck.read(tx.db, player, which) != stored:
                raise Conflict
            deck.remove(tx.db, player, before.keys() - after.keys())
            deck.save(tx.db, player, [card for card in after.values() if card != before.get(card.id)])
            if verdict:
                answers.record(tx.db, answers.Answer(player, verdict.card.id, verdict.right, tx.now))
            return reply

        for _ in range(RACES):
            stored = await self._stored(which)
            try:
                change = await self.lanes.quick.run(partial(worked, stored))
            except Problem:
                # It may be this very request that moved the card on.
                if reply := await self.ask.made_before():
                    return cast(T, reply)
                raise
            if change.after == change.before:
                return cast(T, await self.ask.made_before() or change.reply)
            with suppress(Conflict):
                return cast(T, await self.ask.make(partial(store, stored, change)))
        raise Conflict


async def get_deck(store: Database, lanes: Workers, ask: Asking) -> Deck:
    return Deck(store, lanes, ask)


OwnDeck = Annotated[Deck, Depends(get_deck)]
