"""A request's one transaction, with the player whom it may make and its Idempotency-Key."""

import base64
import hmac
from collections.abc import Callable, Mapping
from typing import Annotated, Any, TypeVar

from fastapi import Depends, Header, Request, Response
from sqlalchemy import Connection, Row, delete, insert, select

from revels.players import credentials, rows
from revels.players.labels import device_label
from revels.store.schema import receipts
from revels.tables.model.keys import Caller, hashed, new_secret
from revels.tables.runtime.service import TableService
from revels.tables.runtime.transaction import Transaction
from revels.web import callers
from revels.web.dependencies import Service, Who
from revels.web.errors import Problem

T = TypeVar("T")
KEPT_SECONDS = 24 * 3600
UNGUESSABLE = 20
"""Characters in the key of a request that carries no other secret."""


class Asker:
    def __init__(
        self, request: Request, response: Response, service: TableService, who: Caller, key: str | None
    ) -> None:
        self.request, self.response, self.who = request, response, who
        self._service, self._key = service, key
        self._sent = callers.cookie(request)
        self._scope = callers.bearer(request) or self._sent or ""
        self._salt = new_secret()
        self._sets_cookie = False
        self._about: Mapping[str, str | None] = {}

    def secret(self, purpose: str) -> str:
        """A new one; or, for a request that `make` has seen before, the same as then.

        It follows from the request's own secrets, so nothing that is stored gives it away.
        """
        digest = hmac.digest(
            f"{self._scope} {self._key}".encode(), f"{self._salt} {purpose}".encode(), "sha256"
        )
        return base64.urlsafe_b64encode(digest[:24]).decode()

    @property
    def _cookie(self) -> str:
        return self._sent or self.secret("cookie")

    def known_player(self, db: Connection) -> str | None:
        """By a player's token, or else by the cookie, whatever seat's token or class's key comes with it."""
        devices = (callers.Credentials.of(self.request).device, hashed(self._cookie))
        return next(
            filter(None, (credentials.player_of(db, "device", each) for each in devices if each)), None
        )

    def player(self, tx: Transaction) -> str:
        """As `known_player`, who is made unless the request came from one who has since been signed out."""
        self._sets_cookie = not (self.who.token and self.who.player)
        if (player := self.known_player(tx.db)) is None:
            if self.who.player:
                raise Problem(401, "no_player", "This device has been signed out, so that was not kept.")
            player, label = rows.create(tx.db), device_label(callers.user_agent(self.request))
            credentials.add(tx.db, "device", hashed(self._cookie), player=player, label=label)
        return player

    def about(self, **owner: str) -> None:
        """The receipt is erased with this `series`, `class_id` or `player`, and otherwise with its caller."""
        self._about = owner

    async def write(self, work: Callable[[Transaction], T]) -> T:
        result = await self._service.transact(work)
        self._send_cookie()
        return result

    def _send_cookie(self) -> None:
        if self._sets_cookie:
            callers.set_cookie(self.request, self.response, self._cookie)

    async def make(self, work: Callable[[Transaction], T]) -> T:
        """As `write`, but only once for each Idempotency-Key.

        What `work` gives is stored for a day, so it must be JSON, and hold no name or secret.
        """
        if self._key is None:
            return await self.write(work)
        if len(self._key) < UNGUESSABLE and len(self._scope) < UNGUESSABLE:
            message = (
                f"With no cookie or token, an Idempotency-Key needs {UNGUESSABLE} random characters or more."
            )
            raise Problem(422, "malformed", message)
        asked = await self._asked()

        def once(tx: Transaction) -> Any:
            tx.db.execute(delete(receipts).where(receipts.c.made < tx.now - KEPT_SECONDS))
            if receipt := self._receipt(tx.db, asked):
                return receipt.outcome
            made = {"id": self._name(self._scope), "salt": self._salt, "request": self.secret(asked)}
            outcome = work(tx)
            about = self._about or {"player": self.known_player(tx.db)}
            tx.db.execute(insert(receipts), {**made, **about, "made": tx.now, "outcome": outcome})
            return outcome

        result: T = await self.write(once)
        return result

    async def made_before(self) -> Any:
        """What `make` gave when this request was first sent, or None. For one that will not reach it now."""
        if self._key is None:
            return None
        asked = await self._asked()
        receipt = await self._service.store.query(lambda db: self._receipt(db, asked))
        self._send_cookie()
        return receipt and receipt.outcome

    async def _asked(self) -> str:
        request = self.request
        return hashed(
            f"{request.method} {request.url.path}?{request.url.query} {(await request.body()).hex()}"
        )

    def _name(self, scope: str) -> str:
        return hashed(f"{scope} {self._key}")

    def _receipt(self, db: Connection, asked: str) -> Row[Any] | None:
        """Also finds that of a caller who had no cookie until this very request's first reply."""
        own = self._scope, self._salt
        for scope in (self._scope, ""):
            if receipt := db.execute(select(receipts).filter_by(id=self._name(scope))).first():
                self._scope, self._salt = scope, receipt.salt
                if scope == own[0] or self.secret("cookie") == own[0]:
                    if receipt.request != self.secret(asked):
                        raise Problem(
                            422, "key_reused", "That Idempotency-Key was sent with another request."
                        )
                    newcomer = not self._sent and not callers.Credentials.of(self.request).device
                    self._sets_cookie = newcomer and self.known_player(db) is not None
                    return receipt
        self._scope, self._salt = own
        return None


async def get_asker(
    request: Request,
    response: Response,
    service: Service,
    who: Who,
    idempotency_key: Annotated[
        str | None, Header(min_length=1, max_length=200, include_in_schema=False)
    ] = None,
) -> Asker:
    return Asker(request, response, service, who, idempotency_key)


Asking = Annotated[Asker, Depends(get_asker)]
"""A route that builds its own `Response` sends no new cookie."""
