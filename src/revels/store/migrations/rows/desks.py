"""Whoever sat at a class's table without being on its roster becomes a pupil who has only those seats."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from revels.store.migrations.rows.classes import School, apart, enrol, name_key
from revels.store.migrations.rows.logs import Series
from revels.store.migrations.rows.source import Source, class_of

CODE_ALPHABET = "23456789CDFHJKMNPRTVWXY"


@dataclass
class _Holder:
    name: str
    owner: str | None
    seated: bool = False
    """They hold a seat in the latest game, or one is kept for them."""
    put_out: bool = False


def _holders(old: Source, series: Series) -> dict[str, _Holder]:
    """By member, each under their last name and owner."""
    found: dict[str, _Holder] = {}
    for game in series.games:
        shown: dict[str, str] = {}
        for event in game.events("seated", "unseated"):
            seat = event["seat"] if event["event"] == "seated" else {"id": event["seat"]}
            shown.pop(seat["id"], None)
            if "name" in seat and "member" in seat:
                shown[seat["id"]] = apart(seat["name"], set(map(name_key, shown.values())))
                found[seat["member"]] = _Holder(shown[seat["id"]], seat.get("owner"))
    asking = [each["claimant"] for each in series.latest.open_votes().values() if "claimant" in each]
    for seat in (*series.latest.seats(), *asking):
        if "name" in seat and "member" in seat:
            found.setdefault(seat["member"], _Holder(seat["name"], seat.get("owner")))
        if seat.get("member") in found:
            found[seat["member"]].seated = True
    if series.latest.last("lock").get("locked"):
        barred = set(map(old.player, series.latest.last("access").get("barred", ())))
        for holder in found.values():
            holder.put_out = holder.owner in barred and not holder.seated
    return found


def _enrol(old: Source, school: School, name: str, owner: str | None, *, removed: bool) -> str:
    code = "-".join("".join(secrets.choice(CODE_ALPHABET) for _ in range(4)) for _ in range(3))
    player = secrets.token_hex(16)
    old.insert("players", [{"id": player, "name": name}])
    old.players.add(player)
    pupil = {"id": secrets.token_hex(6), "player": player, "name": name, "code": None if removed else code}
    school.pupils[player] = pupil
    enrol(old, school, pupil, owner)
    return player


def _rewrite(school: School, series: Series) -> None:
    def member(before: str) -> str:
        return school.desks.get(before, before)

    for seat in (*series.seats(), *series.claimants()):
        if seat.get("member") in school.desks:
            seat |= {"member": member(seat["member"]), "pupil": True}
            # Someone who erased their own player left their name, for the teacher.
            if "name" in seat:
                seat.setdefault("owner", seat["member"])
    for event in series.events("said", "renamed"):
        event |= {name: member(event[name]) for name in ("by", "member") if name in event}
        if "about" in event:
            event["about"] = list(map(member, event["about"]))


def enrol_desks(old: Source, school: School, played: Sequence[Series]) -> None:
    """One pupil for each name that a player sat under. That player is only noted as having enrolled them."""
    people: dict[tuple[str, str], dict[str, _Holder]] = {}
    for series in played:
        for member, holder in _holders(old, series).items():
            if not class_of(member) and holder.owner not in school.staff:
                people.setdefault((holder.owner or member, name_key(holder.name)), {})[member] = holder
    for (owner, _), holders in people.items():
        own = list(holders.values())
        # Being enrolled opens the class's tables, which a roster or the teacher had shut to these.
        shut_out = bool(school.roster.get("pupils")) or any(each.put_out for each in own)
        removed = shut_out and not any(each.seated for each in own)
        player = _enrol(old, school, own[-1].name, owner if owner in old.players else None, removed=removed)
        school.desks |= dict.fromkeys(holders, player)
        if holders.keys() & school.roster.get("muted", ()):
            old.run("UPDATE pupils SET muted = :muted WHERE player = :player", muted=True, player=player)
    for series in played:
        _rewrite(school, series)
