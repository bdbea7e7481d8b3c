"""Revels: two Shakespearean table games."""
