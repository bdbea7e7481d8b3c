"""What brings a player back to Miranda's Gambit: their own results, matches, and the daily deal."""
