"""How much sound is taken, and in what form the recogniser wants it."""

RATE = 16_000
MAX_SECONDS = 20
MAX_BYTES = 2 * 1024 * 1024
