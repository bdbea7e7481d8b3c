"""A table as pure data: its events, seats, votes and clocks. Nothing here does I/O."""
