"""Prints shares beside their targets, and keeps the names of those missed."""

from collections.abc import Iterable

Case = tuple[bool, str]


class Report:
    def __init__(self, show: bool) -> None:
        self.show = show
        self.missed: list[str] = []

    def rate(self, name: str, cases: Iterable[Case], *, least: float = 0, most: float = 100) -> None:
        """Print the share accepted. With --show, list the cases that went the unwanted way."""
        results = list(cases)
        accepted = sum(ok for ok, _ in results)
        share = 100 * accepted / len(results) if results else float("nan")
        target = f"at least {least}%" if least else f"at most {most}%" if most < 100 else ""
        print(f"{name:<58}{accepted:>6} /{len(results):>6} {share:7.2f}%  {target}")
        if target and not least <= share <= most:
            self.missed.append(name)
        if self.show:
            wanted = most == 100 and not name.startswith("  miss")
            print(*(f"      {note}\n" for ok, note in results if ok != wanted), sep="", end="")
