"""A deal on which two people can trade whatever the bots do."""

import json

from revels.games.gambit.cards import DECK
from revels.games.gambit.cast import SEATS

# Whatever the others do, Ariel can take the first trick, Prospero the second, and Ariel the third.
_ARIEL = ["KC", "AC", "2D", "AS", "3H", "4H", "5H", "3S", "4S", "3D", "4D", "3C"]
_PROSPERO = ["4C", "AD", "2S", "6H", "7H", "8H", "5S", "6S", "5D", "6D", "5C", "6C"]
_REST = [card for card in DECK if card not in _ARIEL + _PROSPERO]
DEAL = {"prospero": _PROSPERO, "miranda": _REST[::2], "ariel": _ARIEL, "caliban": _REST[1::2]}


def set_table(host, cards="", **options):
    """A table on the set deal, with these cards already played."""
    header = {"revels": 1, "game": "gambit", "options": options, "deal": DEAL}
    holder = {card: seat for seat in SEATS for card in DEAL[seat]}
    moves = [{"seat": holder[card], "move": "play", "card": card} for card in cards.split()]
    return host.table(record="\n".join(map(json.dumps, [header, *moves])))


def two_tricks():
    """After which Prospero may ask Ariel for a trade."""
    low = {
        (seat, suit): next(card for card in DEAL[seat] if card[1] == suit) for seat in SEATS for suit in "CD"
    }
    return (
        f"KC {low['caliban', 'C']} 4C {low['miranda', 'C']} 2D {low['caliban', 'D']} AD {low['miranda', 'D']}"
    )
