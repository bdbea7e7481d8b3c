"""Live tables: seats, votes, undo, clocks and bots’ turns, written once for every game."""
