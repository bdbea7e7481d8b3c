"""Changing who a browser is. It is given a new secret each time, so its open pages can tell."""

from typing import Literal

from sqlalchemy import update

from revels.classes.roster import class_of
from revels.classes.teachers import taught_by
from revels.players import credentials
from revels.players.labels import device_label
from revels.store.schema import recipients
from revels.tables.model.keys import hashed
from revels.tables.runtime.transaction import Transaction
from revels.web import belongings, callers
from revels.web.asking import Asker
from revels.web.callers import OWNER_COOKIE

DEVICES_KEPT = 40
"""For each pupil."""
Cookies = dict[str, Literal["sent", "owner", "new", "pupil", "none"]]
"""Where each cookie's secret is to come from, so that a receipt can hold this."""


def _secrets(ask: Asker) -> dict[str, str]:
    return {
        "sent": callers.cookie(ask.request) or "",
        "owner": callers.cookie(ask.request, OWNER_COOKIE) or "",
        "new": ask.secret("device"),
        "pupil": callers.PUPIL_COOKIE + ask.secret("device"),
    }


def _may_lend(tx: Transaction, secret: str | None) -> bool:
    """Whether a secret is that of someone who gets their browser back after a pupil. No teacher does."""
    player = credentials.player_of(tx.db, "device", secret and hashed(secret))
    return player is not None and not class_of(tx.db, player) and not taught_by(tx.db, player)


def sign_in(
    tx: Transaction, ask: Asker, player: str, *, merge: bool = False, installed: bool = False
) -> Cookies:
    """Makes the request's browser one of a player's devices, and gives the cookies to set.

    With `merge`, whoever it was becomes that player too, unless either is a pupil.
    """
    sent, is_pupil = callers.cookie(ask.request), class_of(tx.db, player)
    before = credentials.player_of(tx.db, "device", sent and hashed(sent))
    ask.about(player=player)
    if sent and before == player and not is_pupil:
        return {callers.COOKIE: "sent"}
    cookies: Cookies = {callers.COOKIE: "pupil" if is_pupil else "new"}
    secret = _secrets(ask)[cookies[callers.COOKIE]]
    label = device_label(callers.user_agent(ask.request), installed=installed)
    credentials.add(tx.db, "device", hashed(secret), player=player, label=label)
    if merge and before and not is_pupil and not class_of(tx.db, before):
        belongings.merge(tx, before, player)
        before = player
    if sent and before == player:
        # It is still the same person's browser, so it is still called to their turns.
        tx.db.execute(update(recipients).filter_by(device=hashed(sent)).values(device=hashed(secret)))
    if sent and is_pupil and _may_lend(tx, sent):
        cookies[OWNER_COOKIE] = "sent"
    elif sent:
        credentials.revoke(tx.writing, id=hashed(sent), kind="device")
    if is_pupil:
        credentials.keep_latest(tx.writing, "device", player, DEVICES_KEPT)
    return cookies


def sign_pupil_out(tx: Transaction, ask: Asker) -> Cookies:
    """The pupil whom the request proves, if the teacher has not done so already. Gives the cookies to set."""
    sent = callers.Credentials.of(ask.request)
    if player := credentials.player_of(tx.db, "device", sent.device):
        if not class_of(tx.db, player):
            return {}
        credentials.revoke(tx.writing, id=sent.device)
    if sent.token:
        return {}
    owner = callers.cookie(ask.request, OWNER_COOKIE)
    if owner and not _may_lend(tx, owner):
        credentials.revoke(tx.writing, id=hashed(owner), kind="device")
        owner = None
    return {callers.COOKIE: "owner" if owner else "new", OWNER_COOKIE: "none"}


def set_cookies(ask: Asker, cookies: Cookies) -> None:
    for name, source in cookies.items():
        if secret := _secrets(ask).get(source):
            callers.set_cookie(ask.request, ask.response, secret, name)
        else:
            ask.response.delete_cookie(name)
