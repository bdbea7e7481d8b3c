"""The balance lab: bots play many games of Miranda's Gambit, and the results are counted."""
