"""Adding pupils to a class, giving them codes, and putting them out."""

import secrets
from collections import Counter
from collections.abc import Sequence
from functools import partial

from revels.classes import codes
from revels.classes.classroom import Classroom
from revels.classes.roster import MOST_PUPILS, ROSTER, Pupil, Roster, enrolled_pupil
from revels.games.errors import Refusal
from revels.players import PlayerService
from revels.store import Store
from revels.tables.model import moderation, ownership
from revels.tables.model.keys import pupil_player
from revels.tables.model.seats import name_key
from revels.tables.runtime.ownership import PlayedGames
from revels.tables.runtime.service import TableService


async def with_code(store: Store, typed: str) -> Pupil | None:
    """The roster has the last word, so a code that was replaced is dead even if its document remains."""
    key = codes.key_of(typed)
    found = await store.get(codes.KIND, key)
    pupil = await enrolled_pupil(store, found[0]) if found else None
    return pupil if pupil and pupil.code and codes.key_of(pupil.code) == key else None


def newcomers(roster: Roster, names: Sequence[str]) -> tuple[list[str], list[str]]:
    """The names that are not yet on the roster, and those that are. Of two Sams, one may be each."""
    known, new, old = Counter(name_key(pupil.name) for pupil in roster.pupils), list[str](), list[str]()
    for name in names:
        known[name_key(name)] -= 1
        (new if known[name_key(name)] < 0 else old).append(name)
    return new, old


class Pupils:
    """One class's. Each change may be cut short and asked for again, and then finishes the job."""

    def __init__(self, service: TableService, players: PlayerService, group: Classroom) -> None:
        self._store, self._games = service.store, PlayedGames(service)
        self._players, self._group = players, group

    async def roster(self) -> Roster:
        return await ROSTER.read(self._store, self._group.id)

    async def add(self, names: Sequence[str], *, skip_known: bool) -> list[Pupil]:
        def wanted(roster: Roster) -> Sequence[str]:
            new = newcomers(roster, names)[0] if skip_known else names
            if (count := len(roster.pupils) + len(new)) > MOST_PUPILS:
                raise Refusal(None, f"A class has at most {MOST_PUPILS} pupils, and that would make {count}.")
            return new

        before = await self.roster()
        made = [await self._new_pupil(name) for name in wanted(before)]

        def extended(roster: Roster) -> Roster:
            if len(wanted(roster)) != len(made):
                raise Refusal(None, "Someone else has just changed the roster. Look at it, and try again.")
            return roster.model_copy(update={"pupils": (*roster.pupils, *made)})

        await ROSTER.update(self._store, self._group.id, extended)
        await self._group.supervise_all()
        if made and not before.pupils:
            await self._group.change_every_series(partial(moderation.keep_for, class_id=self._group.id))
        return made

    async def _new_pupil(self, name: str) -> Pupil:
        player = pupil_player(self._group.id, pupil_id := secrets.token_hex(6))
        await self._store.players.create(player, name)
        return Pupil(id=pupil_id, name=name, player=player, code=await self._new_code(player))

    async def _new_code(self, player: str) -> str:
        code = codes.new_code()
        await self._store.put(codes.KIND, codes.key_of(code), player, 0)
        return code

    async def _change(self, pupil_id: str, **changes: object) -> Pupil:
        roster = await ROSTER.update(
            self._store, self._group.id, lambda roster: roster.changed(pupil_id, **changes)
        )
        return roster.pupil(pupil_id)

    async def replace_code(self, pupil_id: str) -> None:
        """Whoever used the old code is signed out. A pupil who was removed is thereby let back in."""
        player = (await self.roster()).pupil(pupil_id).player
        await self._change(pupil_id, code=await self._new_code(player))
        await self._sign_out(player)
        await self._games.change_each(player, partial(ownership.reclaim, member=player))

    async def remove(self, pupil_id: str) -> None:
        """Their work stays, for the teacher."""
        player = (await self._change(pupil_id, code=None)).player
        await self._sign_out(player)
        await self._games.change_each(player, partial(moderation.remove, member=player))

    async def _sign_out(self, player: str) -> None:
        devices = [device.id for device in await self._store.players.devices(player)]
        await self._players.sign_out(player, devices, revoke_links=True)
