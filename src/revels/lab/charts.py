"""A report as one page of charts, which needs no script and no network."""

from collections.abc import Sequence
from html import escape
from importlib.resources import files
from math import ceil

from revels.games.contract import Json
from revels.games.gambit.cast import NAME
from revels.lab import arena
from revels.lab.report import Report, Row, conditions, ending_rows, house_rules, lengths, share_rows, win_rows

COLUMNS = 41


def page(found: Report) -> str:
    body = f"""<h2>Wins by character</h2>
<p>A shared win counts for everyone who shares it.</p>
{_bars(win_rows(found))}
<h2>How games end</h2>
{_bars(share_rows(found))}
<h2>Length of Act III</h2>
<p>{lengths(found)}</p>
{_histogram(found)}
<h2>Who wins with whom</h2>
{_bars(ending_rows(found))}
"""
    return _framed("Miranda’s Gambit in the balance", found["options"], conditions(found), body)


def arena_page(found: arena.ArenaReport) -> str:
    standings = arena.labelled(found).items()
    wins = [(name, row["win_rate"], *row["interval"]) for name, row in standings]
    scores = [
        (name, row["score"] / 100, row["score_interval"][0] / 100, row["score_interval"][1] / 100)
        for name, row in standings
    ]
    margins = [
        (
            f"{row['agent']} over {row['over']}",
            arena.with_interval(100 * row["win_rate"], [100 * end for end in row["interval"]], "+"),
            arena.with_interval(row["score"], row["score_interval"], "+"),
        )
        for row in found["margins"]
    ]
    by_seat, costs = [], []
    for name, row in standings:
        by_seat.append([name, *(f"{each['win_rate']:.1%}" for each in row["seats"].values())])
        costs.append([name, f"{1000 * row['seconds_per_move']:,.2f}", f"{row['faults']:,}"])
    body = f"""<h2>Wins</h2>
<p>A shared win counts for everyone who shares it.</p>
{_bars(wins)}
<h2>Fair score</h2>
<p>The share of level 2 bots’ results with the same cards that an agent beat. Level 2 itself scores 50.</p>
{_bars(scores, unit="")}
{_grid("Margins, paired by deal", ("Agents", "Wins, in points", "Score"), margins)}
{_grid("Wins by character", ("Agent", *NAME.values()), by_seat)}
{_grid("Time and faults", ("Agent", "Milliseconds a move", "Faults"), costs)}
"""
    return _framed("Miranda’s Gambit: the arena", found["options"], arena.conditions(found), body)


def _framed(title: str, options: Json, told: str, body: str) -> str:
    style = files("revels.lab").joinpath("charts.css").read_text("utf-8")
    rules = escape(house_rules(options))
    return f"""<!doctype html>
<html lang="en-GB">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Miranda’s Gambit: {rules}</title>
<style>{style}</style>
<main>
<h1>{title}</h1>
<p class="rules">{rules}</p>
<p>{escape(told)} The thin lines are 95% intervals.</p>
{body}</main>
</html>
"""


def _grid(title: str, columns: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    if not rows:
        return ""
    head = "".join(f'<th scope="col">{name}</th>' for name in columns)
    lines = [
        f'<tr><th scope="row">{escape(label)}</th><td>{"</td><td>".join(cells)}</td></tr>'
        for label, *cells in rows
    ]
    return f'<h2>{title}</h2>\n<table class="grid">\n<tr>{head}</tr>\n' + "\n".join(lines) + "\n</table>"


def _bars(rows: list[Row], unit: str = "%") -> str:
    lines = [
        f'<tr><th scope="row">{escape(label)}</th><td class="bar"><svg aria-hidden="true">'
        f'<rect class="track" width="100%" height="100%"/><rect width="{rate:.2%}" height="100%"/>'
        f'<line x1="{low:.2%}" x2="{high:.2%}" y1="50%" y2="50%"/></svg></td>'
        f"<td>{100 * rate:.1f}{unit}<small>{100 * low:.1f}–{100 * high:.1f}</small></td></tr>"
        for label, rate, low, high in rows
    ]
    return "<table>\n" + "\n".join(lines) + "\n</table>"


def _histogram(found: Report) -> str:
    games = {int(turns): number for turns, number in found["length"]["games_by_act3_turns"].items()}
    width = ceil((max(games) + 1) / COLUMNS)
    columns = [0] * max(max(games) // width + 1, 11)
    for turns, number in games.items():
        columns[turns // width] += number
    step, tallest, parts = 100 / len(columns), max(columns), []
    for at, number in enumerate(columns):
        height, share = 80 * number / tallest, f"{number / found['games']:.0%}"
        turns_told = f"{at * width}" + (f" to {at * width + width - 1}" if width > 1 else "")
        parts.append(
            f'<rect x="{at * step:.2f}%" width="{0.85 * step:.2f}%" '
            f'y="{88 - height:.2f}%" height="{height:.2f}%">'
            f"<title>{turns_told} turns: {number:,} of the games</title></rect>"
        )
        middle = f"{(at + 0.42) * step:.2f}%"
        if at % 5 == 0:
            parts.append(f'<text x="{middle}" y="98%">{at * width}</text>')
        if at == columns.index(tallest):
            parts.append(f'<text x="{middle}" y="6%">{share}</text>')
    told = "Games by the number of turns of Act III before a goal was met"
    return (
        f'<figure><svg class="histogram" role="img" aria-label="{told}">{"".join(parts)}</svg>'
        f"<figcaption>{told}, or the game ended without one.</figcaption></figure>"
    )
