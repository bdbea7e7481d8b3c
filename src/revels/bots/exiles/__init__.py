"""The bots that play Exiles. `player.py` chooses their moves, and `words/` holds what they say."""
