"""The journey: ten games of Gambit for one player, which follow the scenes of the play."""
