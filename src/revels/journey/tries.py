"""A player's tries at the stages. Each is a table, and each finished one is a row of `results`."""

import json
from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from sqlalchemy import Connection, select

from revels.games.gambit import GAME
from revels.journey.stages import Stage, stages
from revels.journey.stars import CLEARED, listed
from revels.store.schema import results
from revels.tables.model import creation, joining, lobby
from revels.tables.model.dealing import Dealing
from revels.tables.model.keys import hashed, new_secret
from revels.tables.runtime.listing import Listing
from revels.tables.runtime.transaction import Transaction


class Finished(NamedTuple):
    stage: str
    stars: int


class Standing(NamedTuple):
    finished: Sequence[Finished]
    """The earliest first."""
    playing: dict[str, str]
    """The table of the unfinished try at each stage that has one."""

    def tries(self, stage: str) -> int:
        return sum(one.stage == stage for one in self.finished)

    def stars(self, stage: str) -> int:
        """Those earned in any try."""
        return reduce(or_, (one.stars for one in self.finished if one.stage == stage), 0)

    def next_stage(self) -> str | None:
        """The first that is not cleared, from where the player has got to. None once all are."""
        order = list(stages())
        reached = [*self.playing, *(one.stage for one in reversed(self.finished))]
        start = next((order.index(stage) for stage in reached if stage in order), 0)
        return next((one for one in order[start:] + order[:start] if not self.stars(one) & CLEARED), None)


def _finished(db: Connection, player: str | None) -> list[Finished]:
    own = select(results.c.stage, results.c.stars).filter_by(player=player or "")
    return [
        Finished(*row) for row in db.execute(own.where(results.c.stage.is_not(None)).order_by(results.c.at))
    ]


def files(db: Connection, player: str) -> dict[str, str]:
    kept = [{"stage": one.stage, "stars": listed(one.stars)} for one in _finished(db, player)]
    return {"journey.json": json.dumps(kept, indent=2)} if kept else {}


def standing(db: Connection, listing: Listing, player: str | None) -> Standing:
    playing: dict[str, str] = {}
    for game, _, _ in listing.of_player(db, player or "", latest=True):
        # A table that is borrowed, or at which someone else has sat down, is not this player's to replace.
        owners = [owner for _, _, players in game["holders"] for owner in players[:1]]
        if (stage := game["stage"]) and not game["over"] and owners == [player]:
            playing.setdefault(stage, game["id"])
    return Standing(_finished(db, player), playing)


def begin(tx: Transaction, listing: Listing, stage: Stage, name: str, player: str) -> str:
    """Starts a table, which replaces any unfinished try at the stage. Gives its id."""
    if earlier := standing(tx.db, listing, player).playing.get(stage.id):
        tx.delete([earlier])
    settings = {"level": stage.level, "hints": stage.hints}
    dealing = Dealing(kind="picked", code=stage.deal, stage=stage.id)
    draft = creation.new_table(
        GAME.name, stage.rules.as_json(), stage.aids.as_json(), settings, dealing=dealing
    )
    joining.sit(draft, joining.newcomer(name, hashed(new_secret()), player), stage.seat)
    lobby.start(draft)
    return tx.create(draft)
