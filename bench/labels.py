"""Measures how far the two readings of whom each line is about agree.

python bench/labels.py
"""

from pathlib import Path

from revels.play import CHARACTERS, play
from revels.play.labels import read_ranges
from revels.play.text import ROW


def main() -> None:
    """Agreement of the two readings, by rows of the source file that others speak."""
    folder = Path(__file__).parent / "readings"
    readings = [read_ranges((folder / name).read_text("utf-8")) for name in ("first.txt", "second.txt")]
    print("The two readings: rows, first, second, both, agreement, Cohen's kappa")
    for who in CHARACTERS:
        rows = {p // ROW for line in play().lines if who not in line.speakers for p in line.positions}
        first, second = (
            rows & {row for start, stop in found[who] for row in range(start // ROW, (stop - 1) // ROW + 1)}
            for found in readings
        )
        agreed = 1 - len(first ^ second) / len(rows)
        p, q = len(first) / len(rows), len(second) / len(rows)
        chance = p * q + (1 - p) * (1 - q)
        counts = "".join(f"{len(found):6}" for found in (rows, first, second, first & second))
        print(f"  {who:<10}{counts}{agreed:8.1%}{(agreed - chance) / (1 - chance):7.3f}")


if __name__ == "__main__":
    main()
