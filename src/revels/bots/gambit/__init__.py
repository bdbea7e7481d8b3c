"""The bots and the coach for Miranda's Gambit."""
