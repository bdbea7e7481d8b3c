"""Miranda's Gambit on bitboards, compiled by numba. Reach it through `revels.bots.gambit.loader`."""
