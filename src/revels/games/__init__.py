"""The games, as pure rules."""
