"""Gambit puzzles: the last tricks of a game, with every hand face up and a proved answer."""
