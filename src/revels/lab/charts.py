"""A report as one page of charts, which needs no script and no network."""

from html import escape
from importlib.resources import files
from math import ceil

from revels.lab.report import Report, Row, conditions, ending_rows, house_rules, lengths, share_rows, win_rows

COLUMNS = 41


def page(found: Report) -> str:
    style = files("revels.lab").joinpath("charts.css").read_text("utf-8")
    rules = escape(house_rules(found))
    return f"""<!doctype html>
<html lang="en-GB">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Miranda’s Gambit: {rules}</title>
<style>{style}</style>
<main>
<h1>Miranda’s Gambit in the balance</h1>
<p class="rules">{rules}</p>
<p>{escape(conditions(found))} The thin lines are 95% intervals.</p>
<h2>Wins by character</h2>
<p>A shared win counts for everyone who shares it.</p>
{_bars(win_rows(found))}
<h2>How games end</h2>
{_bars(share_rows(found))}
<h2>Length of Act III</h2>
<p>{lengths(found)}</p>
{_histogram(found)}
<h2>Who wins with whom</h2>
{_bars(ending_rows(found))}
</main>
</html>
"""


def _bars(rows: list[Row]) -> str:
    lines = [
        f'<tr><th scope="row">{escape(label)}</th><td class="bar"><svg aria-hidden="true">'
        f'<rect class="track" width="100%" height="100%"/><rect width="{rate:.2%}" height="100%"/>'
        f'<line x1="{low:.2%}" x2="{high:.2%}" y1="50%" y2="50%"/></svg></td>'
        f"<td>{rate:.1%}<small>{100 * low:.1f}–{100 * high:.1f}</small></td></tr>"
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
