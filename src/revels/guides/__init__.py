"""Guided games: set deals and scenes in which a newcomer learns by playing, under the real rules."""
