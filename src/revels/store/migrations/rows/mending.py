"""Finishes, in tables' logs, the changes that a crash cut short."""

import re
from collections.abc import Set

from revels.store.migrations.rows.classes import School
from revels.store.migrations.rows.logs import Series
from revels.store.migrations.rows.source import Json, Source, class_of

ERASED_NAME = "Someone"
ERASED_LINE = "This was erased at a player’s request."


def _any_of(names: Set[str]) -> re.Pattern[str]:
    either = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.compile(rf"(?<!\w)(?:{either})(?!\w| \(\d+\))")


def _names_of(series: Series, member: str) -> set[str]:
    seats = (seat for seat in (*series.seats(), *series.claimants()) if seat.get("member") == member)
    said = (line for line in series.events("said") if line.get("by") == member)
    return {each["name"] for each in (*seats, *said) if "name" in each}


def _rename(series: Series, member: str, name: str) -> None:
    """A number after the name only tells two people apart."""
    stale = {each for each in _names_of(series, member) if name not in (each, re.sub(r" \(\d+\)$", "", each))}
    if not stale:
        return
    for seat in series.seats():
        holder = seat if "name" in seat else seat.get("former", {})
        if seat.get("member") == member and holder.get("name") in stale:
            holder["name"] = name
    for event in series.events("said", "renamed"):
        if member in (event.get("by"), event.get("member")):
            event["name"] = name
        elif member in event.get("about", ()):
            event["text"] = _any_of(stale).sub(lambda _: name, event["text"])


def obey_class(school: School, series: Series) -> None:
    """The roster's names, and the lesson's aids. Pupils choose for themselves who is prompted."""
    for member in {seat.get("member", "") for seat in series.seats()} & school.pupils.keys():
        if class_of(member):
            _rename(series, member, school.pupils[member]["name"])
    planned = school.lessons[school.places[series.id][0]]["plan"]["aids"]
    if now := series.latest.last("made", "configured"):
        aids = now["aids"] | {name: value for name, value in planned.items() if name != "prompted"}
        if aids != now["aids"]:
            change = {"options": now["options"], "aids": aids, "settings": now["settings"]}
            series.latest.add({"event": "configured", **change})


def _replace(event: Json, *kept: str, **new: object) -> None:
    left = {name: event[name] for name in kept if name in event}
    event.clear()
    event |= left | new


def _forget(series: Series, member: str, names: Set[str]) -> None:
    """Their moves stay."""
    mentions = _any_of(names).search
    for game in series.games:
        for vote, question in game.open_votes().items():
            if question["kind"] != "game" and mentions(question["text"]):
                game.add({"event": "closed", "vote": vote})
    for event in series.events("seated", "said", "renamed", "proposed"):
        match event:
            case {"seat": seat}:
                if seat.get("member") == member or seat.get("former", {}).get("owner") == member:
                    seat.pop("former", None)
                if seat.get("member") == member and "name" in seat:
                    seat |= {"name": ERASED_NAME, "tokens": [], "lent": []}
                    seat.pop("owner", None)
            case {"event": "renamed"} if event["member"] == member:
                event["name"] = ERASED_NAME
            case {"event": "said", "name": _} if event.get("by") != member:
                pass
            case {"event": "said"} if "name" in event or mentions(event["text"]):
                _replace(event, "event", "id", text=ERASED_LINE)
            case {"question": question} if question["kind"] != "game" and mentions(question["text"]):
                question["text"] = ""
                _replace(question.get("claimant", {}), "id")


def finish_erasing(old: Source, series: Series) -> None:
    """For a pupil who is gone, and for anyone whom only some games of the series have forgotten."""

    def is_gone(player: str | None) -> bool:
        return class_of(player) is not None and player not in old.players

    seats = [seat for seat in series.seats() if "name" in seat]
    theirs_alone = bool(seats) and all(is_gone(seat.get("owner")) for seat in seats)
    if theirs_alone and not series.latest.last("made").get("in_class"):
        series.delete()
        return
    # Outside their class a pupil is a member like any other, and is known as the seat's owner.
    owned = (*seats, *series.claimants())
    gone = {s["member"] for s in owned if is_gone(s.get("member")) or is_gone(s.get("owner"))}
    gone |= {member for event in series.events("forgotten") for member in event["members"]} - old.players
    for member in gone - old.players:
        if names := _names_of(series, member) - {ERASED_NAME}:
            _forget(series, member, names)
