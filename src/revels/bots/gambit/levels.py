"""How hard each level of bot thinks."""

SIMULATIONS = {1: 4, 2: 200, 3: 500_000}
"""The most for one move, by level."""
