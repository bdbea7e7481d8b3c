"""Calls players to their turns, by Web Push and by webhook."""
