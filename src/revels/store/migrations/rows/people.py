"""Players, their credentials and cards, and the series and bookmarks that are listed under them."""

from collections.abc import Set
from datetime import datetime

from revels.store.migrations.rows.logs import Series
from revels.store.migrations.rows.source import Json, Source, class_of, compact

CHARACTERS = ("prospero", "miranda", "ariel", "caliban")


def move_players(old: Source, pupils: Set[str]) -> None:
    """Leaves out a pupil who is on no roster: one who was never enrolled, or was being erased."""
    old.players = {player for player in old.names if player in pupils or not class_of(player)}
    old.insert("players", ({"id": player, "name": old.names[player]} for player in old.players))
    devices = ({**row._asdict(), "kind": "device"} for row in old.devices)
    links = (
        {"id": row.id, "player": row.player, "kind": "link", "label": None, "added": row.made, "seen": None}
        for row in old.links
    )
    old.insert("credentials", (row for row in (*devices, *links) if row["player"] in old.players))


def move_holders(old: Source, series: Series) -> None:
    if series.id not in old.games:
        return
    seats = [*series.seats(), *series.claimants()]
    named = {p for seat in seats for p in (seat.get("owner"), seat.get("member"), *seat.get("lent", ()))}
    old.insert("holders", ({"series": series.id, "player": player} for player in old.players & named))
    # A seat's token had a bookmark of its own, and now reads its owner's.
    owners = {token: seat.get("owner") for seat in seats for token in seat.get("tokens", ())}
    for game in series.games:
        read: dict[str, int] = {}
        for reader, moves in old.bookmarks.get(game.id, {}).items():
            player = old.player(reader) if old.player(reader) in old.players else owners.get(reader)
            if player in old.players and (player == reader or player not in read):
                read[player] = moves
        old.insert("bookmarks", ({"table_id": game.id, "player": p, "moves": n} for p, n in read.items()))


def _tried(card: Json) -> float | None:
    return datetime.fromisoformat(card["tried"]).timestamp() if card.get("tried") else None


def _merged(own: Json, other: Json) -> Json:
    """The one that was tried later, for the parts of both, with the better record of judged answers."""
    card = dict(max(own, other, key=lambda each: _tried(each) or 0))
    if parts := [name for name in CHARACTERS if name in (*own.get("parts", ()), *other.get("parts", ()))]:
        card["parts"] = parts
    if records := [each["judged"] for each in (own, other) if "judged" in each]:
        card["judged"] = max(
            records, key=lambda r: (not r.get("loaded"), r.get("right", 0), r.get("wrong", 0))
        )
    return card


def move_cards(old: Source) -> None:
    for player, files in old.belongings("rehearsal"):
        cards: dict[str, Json] = {}
        for card in (card for file in files for card in file["cards"]):
            key = f"{card['kind']}-{card['line']}"
            cards[key] = _merged(cards[key], card) if key in cards else card
        rows = (
            {"player": player, "id": key, "place": int(card["line"].partition("w")[0]), "added": number}
            | {"tried": _tried(card), "body": compact(card)}
            for number, (key, card) in enumerate(cards.items())
        )
        old.insert("cards", rows)
