"""`python -m revels.bots.compiling` compiles the bots' search ahead of time, into the user's cache."""

import sys

from revels.bots.gambit.loader import NO_NUMBA, has_numba, kernel

if __name__ == "__main__":
    if not has_numba():
        sys.exit(NO_NUMBA)
    kernel()
