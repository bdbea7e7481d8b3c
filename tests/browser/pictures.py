"""Stages the README's pictures with the tests' own server and browser. `scripts/screenshots` runs it."""

import json
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import revels
from tests.conftest import CHROMIUM_FLAGS, chromium_on_path
from tests.harness import Server, guest

PICTURES = Path(__file__).parents[2] / "docs/pictures"
DESKTOP, PHONE = (1280, 800, 1.25), (360, 740, 2)


def gambit_until(wanted):
    """The record of the first seeded game that reaches a position worth showing, up to that position."""
    for seed in range(100):
        game = revels.start("gambit", seed=seed, recitation="prompted")
        while not game.over and game.view()["act"] == 2:
            view = game.view("ariel")
            if view["tricks"] >= 4 and all(player["won"] for player in view["players"]) and wanted(view):
                return game.record()
            game = game.apply(game.bot_move(level=2, seed=seed))
    raise AssertionError("No game reached such a position")


def exiles_at_a_tie(server):
    lines = guest(server).get("/api/exiles/plays/the-wreckers-daughter").text.splitlines()
    tie = next(number for number, line in enumerate(lines) if json.loads(line).get("move") == "ascend")
    return "\n".join(lines[:tie]), json.loads(lines[tie])["seat"]


def take(browser, server, name, record, seat, size, theme):
    player = guest(server)
    table = player.table(record=record, pace=30)
    player.sit(table, "Robin", seat)
    friends = iter(["Viola", "Kit", "Nell", "Hal", "Bess"])
    while (seen := player.look(table)["table"])["game"] == "exiles" and seen["open"]:
        guest(server).sit(table, next(friends))
    player.start(table)
    width, height, scale = size
    viewport = {"width": width, "height": height}
    with browser.new_context(
        viewport=viewport, device_scale_factor=scale, color_scheme=theme, reduced_motion="reduce"
    ) as context:
        context.add_cookies([{"name": n, "value": v, "url": server.url} for n, v in player.cookies.items()])
        page = context.new_page()
        page.goto(f"{server.url}/t/{table}", wait_until="networkidle")
        page.locator(".gambit, .exiles").first.wait_for()
        page.evaluate("document.fonts.ready")
        page.screenshot(path=PICTURES / f"{name}.png")


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(Path(folder))
        try:
            browser = playwright.chromium.launch(executable_path=chromium_on_path(), args=CHROMIUM_FLAGS)
            trick = gambit_until(lambda view: view["turn"] == "ariel" and len(view["trick"]) == 3)
            answer = gambit_until(lambda view: view["turn"] == "ariel" and view["phase"] == "answer")
            take(browser, server, "gambit-table", trick, "ariel", DESKTOP, "light")
            take(browser, server, "gambit-line", answer, "ariel", PHONE, "light")
            take(browser, server, "exiles-tie", *exiles_at_a_tie(server), PHONE, "dark")
        finally:
            server.stop()


if __name__ == "__main__":
    main()
