"""The caller's rehearsal cards, as a route reads and changes them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import Annotated, TypeVar

from fastapi import Depends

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


@dataclass(frozen=True, slots=True)
class Deck:
    """`which` are the cards that the work needs. The referee is slow, so it runs outside the transaction."""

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
        self,
        work: Callable[[Cards, datetime], T],
        which: deck.Which = deck.EVERY,
        *,
        answering: bool = False,
        once: bool = False,
    ) -> T:
        """Stores whatever `work` changes. An answer that is evidence goes into a pupil's marks with it.

        Work that would do more each time is done `once`, as by `Asker.make`.
        """
        if answering and self._signed_out:
            raise Problem(401, "no_pupil", "You have been signed out of your class, so that was not marked.")

        def worked(stored: deck.Stored) -> tuple[T, Cards, Cards, Verdict | None]:
            after, now = dict(before := deck.parsed(stored)), datetime.now(UTC)
            return work(after, now), before, after, verdict_between(before, after, now) if answering else None

        def store(
            stored: deck.Stored,
            result: T,
            before: Cards,
            after: Cards,
            verdict: Verdict | None,
            tx: Transaction,
        ) -> T | None:
            player = self.ask.player(tx)
            if deck.read(tx.db, player, which) != stored:
                raise Conflict
            deck.remove(tx.db, player, before.keys() - after.keys())
            deck.save(tx.db, player, [card for card in after.values() if card != before.get(card.id)])
            if verdict:
                answers.record(tx.db, answers.Answer(player, verdict.card.id, verdict.right, tx.now))
            return result if once else None

        for _ in range(RACES):
            stored = await self._stored(which)
            result, before, after, verdict = await self.lanes.quick.run(partial(worked, stored))
            with suppress(Conflict):
                if after == before:
                    return result
                write = self.ask.make if once else self.ask.write_own
                return await write(partial(store, stored, result, before, after, verdict)) or result
        raise Conflict


async def get_deck(store: Database, lanes: Workers, ask: Asking) -> Deck:
    return Deck(store, lanes, ask)


OwnDeck = Annotated[Deck, Depends(get_deck)]
