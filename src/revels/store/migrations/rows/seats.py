"""Gives each seat in a log its owner, its borrowers and its member, and each remark its author."""

from revels.store.migrations.rows.logs import Series
from revels.store.migrations.rows.source import Json, Source, class_of


class _Owners:
    """A seat listed its players in order of latest use. Its owner is the one who has held it longest."""

    def __init__(self, old: Source) -> None:
        self._old = old
        self._by_member: dict[str | None, str] = {}

    def _players(self, holder: Json) -> list[str]:
        return list(dict.fromkeys(map(self._old.player, holder.pop("devices", ()))))

    def convert(self, seat: Json) -> None:
        # The first release knew a member by the seat's first token.
        if "member" not in seat and seat.get("tokens"):
            seat["member"] = seat["tokens"][0][:16]
        member, players = seat.get("member"), self._players(seat)
        if class_of(member):
            seat["pupil"] = True
        if players:
            # A pupil's seat was theirs, whoever opened its link.
            earlier = member if class_of(member) else self._by_member.get(member)
            seat["owner"] = self._by_member[member] = earlier if earlier in players else players[0]
            seat["lent"] = [each for each in players if each != seat["owner"]]
        if (former := seat.get("former")) and (players := self._players(former)):
            former["owner"] = next((each for each in players if each in self._by_member.values()), players[0])


def convert(old: Source, series: Series) -> None:
    owners = _Owners(old)
    by_name: dict[str, str] = {}
    by_line: dict[int, str] = {}
    for event in series.events("seated", "proposed", "said"):
        if event["event"] == "seated":
            owners.convert(seat := event["seat"])
            if "name" in seat and "member" in seat:
                by_name[seat["name"]] = seat["member"]
        elif event["event"] == "proposed":
            owners.convert(event["question"].get("claimant", {}))
        elif "name" in event:
            # The first release stored only the name. A rematch repeats the latest lines, with their numbers.
            author = event.get("by") or by_line.get(event["id"]) or by_name.get(event["name"])
            if author:
                event["by"] = by_line[event["id"]] = author
