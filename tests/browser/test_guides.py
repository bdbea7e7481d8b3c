import re

import pytest
from playwright.sync_api import Locator, expect

from tests.browser import keyboard
from tests.browser.guided import button, card, prompt, walk_exiles, walk_gambit
from tests.harness import assert_accessible

pytestmark = pytest.mark.slow

HURRY = """{
    const wait = setTimeout;
    window.setTimeout = (then, ms, ...rest) => wait(then, ms < 2000 ? ms / 20 : ms, ...rest);
}"""
"""Shortens the pauses between the others' moves, but not the life of a toast."""
UNCOVERED = """() => [...document.querySelectorAll("[data-pointed]")].slice(0, 1).every((element) => {
    const box = element.getBoundingClientRect();
    return box.top >= document.querySelector(".guide-top").getBoundingClientRect().bottom - 1
        && box.bottom <= innerHeight + 1;
})"""


def learner(visitor, server, game, **options):
    page = visitor(reduced_motion="reduce", **options)
    page.add_init_script(HURRY)
    page.goto(f"{server.url}/learn/{game}")
    return page


def inspecting(page, *, axe_at):
    def look(words):
        assert page.evaluate(UNCOVERED), words
        if words in axe_at:
            assert_accessible(page)

    return look


@pytest.mark.parametrize(
    ("theme", "size", "press", "axe_at"),
    [
        ("light", (360, 740), Locator.click, {"You are Ariel", "Tap your nine of diamonds", "You win"}),
        ("dark", (1280, 800), keyboard.press, {"humour me", "Give his next line", "You win"}),
    ],
)
def test_the_guided_game_is_won_and_leads_to_a_real_one(server, visitor, theme, size, press, axe_at):
    page = learner(visitor, server, "gambit", width=size[0], height=size[1], color_scheme=theme)
    walk_gambit(page, inspecting(page, axe_at=axe_at), press)
    expect(page.get_by_role("log", name="News")).to_contain_text("You win")
    button(page, "Play a real game").click()
    page.wait_for_url(re.compile("/t/"))
    table = page.request.get(page.url.replace("/t/", "/api/tables/")).json()
    assert (table["view"]["seat"], len(table["view"]["hand"])) == ("ariel", 12)


@pytest.mark.parametrize(
    ("theme", "press", "pay", "onward", "axe_at"),
    [
        ("light", Locator.click, True, ("Try it alone", "/exiles/alone"), {"Four against four", "oath"}),
        ("dark", keyboard.press, False, ("Start a table", "/new/exiles"), {"challenge", "That was a scene"}),
    ],
)
def test_the_guided_scene_is_played_with_no_typing(server, visitor, theme, press, pay, onward, axe_at):
    page = learner(visitor, server, "exiles", color_scheme=theme)
    walk_exiles(page, inspecting(page, axe_at=axe_at), press, pay=pay)
    page.get_by_role("link", name=onward[0]).click()
    page.wait_for_url(server.url + onward[1])


def test_back_reload_a_lost_connection_and_restart_keep_the_place(server, visitor):
    page = learner(visitor, server, "gambit")
    button(page, "Go on").click()
    prompt(page, "Follow suit")
    page.context.set_offline(True)
    card(page, "ace of clubs").click()
    expect(page.locator(".toast")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    card(page, "ace of clubs").click()
    prompt(page, "slipped you a diamond")
    page.reload()
    prompt(page, "slipped you a diamond")
    expect(page.locator(".guide-progress")).to_contain_text("Tricks 2 of 8")
    button(page, "Back a step").click()
    expect(card(page, "ace of clubs")).to_have_attribute("aria-disabled", "false")
    button(page, "Start again").click()
    prompt(page, "You are Ariel")

    page.evaluate("history.replaceState({turns: [{move: 'play', card: '2H'}]}, '')")
    page.reload()
    prompt(page, "You are Ariel")
    page.get_by_role("link", name="Leave the guide").click()
    page.wait_for_url(f"{server.url}/")


def test_the_keyboard_is_kept_at_the_next_thing_to_press(server, visitor):
    page = learner(visitor, server, "gambit")
    for name in ("Go on", "ace of clubs", "Go on", "2 of spades", "ace of spades"):
        expect(button(page, name)).to_be_focused()
        page.keyboard.press("Enter")
    prompt(page, "Tap your nine of diamonds")
    expect(page.get_by_role("toolbar", name="Give one of yours").locator(":focus")).to_have_count(1)
