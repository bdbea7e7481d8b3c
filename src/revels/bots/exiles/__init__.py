"""The bots that play Exiles. `company.py` chooses their moves, and `words/` holds what they say."""
