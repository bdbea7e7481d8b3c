"""Tries at the deals of a series' rounds, and their standings. Whoever has begun a try is a member."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, Literal

from sqlalchemy import Connection, Row, delete, func, insert, select, update
from typing_extensions import TypedDict

from revels.store.schema import results, round_tries
from revels.tables.errors import Forbidden, Locked
from revels.tables.model import creation
from revels.tables.model.dealing import Dealing
from revels.tables.model.events import Kept
from revels.tables.model.keys import Caller, hashed
from revels.tables.model.rounds import Deal
from revels.tables.model.seats import numbered
from revels.tables.runtime.transaction import Transaction

MOST_MEMBERS = 40
TryState = Literal["untried", "playing", "finished", "deleted"]


class RoundResult(TypedDict):
    deal: int
    score: int | None
    """Null until it is worked out, and on a server without the bots' search."""
    won: bool
    replay: bool
    """Whether its table is still there."""


class RoundMember(TypedDict):
    number: int
    """From 1, in order of joining."""
    name: str
    you: bool
    finished: list[int]
    """The deals that they have played to the end."""
    results: list[RoundResult]
    """Only at the deals that the caller has played. So are `total`, `wins` and `place`."""
    total: int
    wins: int
    place: int
    """By total, and then by wins. Members who are level share one."""


def tries_in(db: Connection, series: str) -> Sequence[Row[Any]]:
    """The earliest first. `won` is null until a try ends, and `credited` if a bot made most of its moves."""
    own = (results.c.game == round_tries.c.game) & (results.c.seat == round_tries.c.seat)
    tries = select(round_tries, results.c.won, results.c.score, results.c.player.label("credited"))
    tries = tries.outerjoin(results, own).where(round_tries.c.series == series)
    return db.execute(tries.order_by(round_tries.c.began, round_tries.c.player)).all()


def state_of(own: Row[Any] | None) -> TryState:
    if own is None:
        return "untried"
    return "finished" if own.won is not None else "playing" if own.table_id else "deleted"


def open_to(tries: Iterable[Row[Any]], player: str | None) -> set[int]:
    """The deals whose results and replays a player may see, since they cannot play them any more."""
    return {each.deal for each in tries if each.player == player and state_of(each) != "playing"}


def by_member(tries: Iterable[Row[Any]]) -> list[list[Row[Any]]]:
    members = defaultdict(list)
    for each in tries:
        members[each.player].append(each)
    return list(members.values())


def _result(each: Row[Any]) -> RoundResult:
    """A game that a bot mostly played earns nothing."""
    score, won = (each.score, each.won) if each.credited else (0, False)
    return {"deal": each.deal, "score": score, "won": won, "replay": each.table_id is not None}


def standings(tries: Sequence[Row[Any]], player: str | None) -> list[RoundMember]:
    members, opened, rows = by_member(tries), open_to(tries, player), list[RoundMember]()
    for number, (own, name) in enumerate(zip(members, numbered(m[0].name for m in members), strict=True), 1):
        finished = sorted((each for each in own if state_of(each) == "finished"), key=lambda each: each.deal)
        shown = [_result(each) for each in finished if each.deal in opened]
        rows.append(
            {
                "number": number,
                "name": name,
                "you": own[0].player == player,
                "finished": [each.deal for each in finished],
                "results": shown,
                "total": sum(each["score"] or 0 for each in shown),
                "wins": sum(each["won"] for each in shown),
                "place": 1,
            }
        )
    for row in rows:
        row["place"] += sum((each["total"], each["wins"]) > (row["total"], row["wins"]) for each in rows)
    return sorted(rows, key=lambda row: row["place"])


def begin_try(tx: Transaction, series: str, deal: Deal, caller: Caller, name: str, *, guessing: bool) -> str:
    """Starts a table that only its player can see, unless they have. Gives its id."""
    assert caller.player
    latest, tries = tx.latest(series), tries_in(tx.db, series)
    own = {each.deal: each for each in tries if each.player == caller.player}
    if begun := own.get(deal.number):
        if begun.table_id is None:
            raise Forbidden("You have had your try at that deal, and deleted its table.")
        return str(begun.table_id)
    if not own and not latest.table.admits(caller):
        raise Locked
    if not own and len(by_member(tries)) >= MOST_MEMBERS:
        raise Forbidden(f"This table’s rounds have {MOST_MEMBERS} players already, which is the most.")
    terms, dealing = deal.terms, Dealing(kind="round", code=deal.code, round_of=series)
    aids, settings = terms.aids | {"guessing": guessing}, {"level": terms.level, "hints": False}
    draft = creation.new_table(latest.table.game.name, terms.options, aids, settings, dealing=dealing)
    made = tx.create(creation.alone(draft, name, caller.player, deal.seat))
    member = {"series": series, "player": caller.player}
    tx.db.execute(update(round_tries).filter_by(**member).values(name=name))
    row = {"deal": deal.number, "seat": deal.seat, "name": name, "began": tx.now, "table_id": made}
    tx.db.execute(insert(round_tries).values(**member, **row, game=hashed(made)))
    # Playing its rounds is using the series, so it does not expire.
    latest.essential = True
    latest.add(Kept())
    return made


def deals_tried(db: Connection, player: str | None) -> dict[str, int]:
    """For each series of which they are a member, how many of its deals they can play no more."""
    own = (results.c.game == round_tries.c.game) & (results.c.seat == round_tries.c.seat)
    spent = func.count().filter(results.c.won.is_not(None) | round_tries.c.table_id.is_(None))
    counted = (
        select(round_tries.c.series, spent).outerjoin(results, own).where(round_tries.c.player == player)
    )
    return dict(db.execute(counted.group_by(round_tries.c.series)).all())


def keep_first_tries(db: Connection, old: str, new: str) -> None:
    """Before two players become one. Where both tried a deal, the try that was begun first stands."""
    both, seen = select(round_tries).where(round_tries.c.player.in_((old, new))), set()
    for each in db.execute(both.order_by(round_tries.c.began)).all():
        if (each.series, each.deal) in seen:
            db.execute(delete(round_tries).filter_by(series=each.series, deal=each.deal, player=each.player))
        seen.add((each.series, each.deal))


def files(db: Connection, player: str) -> dict[str, str]:
    own = db.execute(select(round_tries).filter_by(player=player).order_by(round_tries.c.began))
    kept = [{"series": t.series, "deal": t.deal, "name": t.name, "table": t.table_id} for t in own]
    return {"rounds.json": json.dumps(kept, indent=2, ensure_ascii=False)} if kept else {}
