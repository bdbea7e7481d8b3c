"""Playing Exiles alone, on a phone."""

from contextlib import suppress

import pytest
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from tests.browser.exiles_stage import Player
from tests.evening import hero
from tests.harness import assert_accessible, eventually

pytestmark = pytest.mark.slow


def in_the_first_scene(server, visitor):
    """Of a short play, with a question to answer. Gives the player, and the table's route."""
    player = Player(visitor())
    page = player.page
    page.goto(server.url)
    page.get_by_role("link", name="Try it alone").click()
    expect(page.get_by_text("The bots cannot read what you write.")).to_be_visible()
    assert_accessible(page)
    page.get_by_label("A short play").check()
    player.tap("Raise the curtain")
    page.wait_for_url("**/t/*")
    table = page.url.replace("/t/", "/api/tables/")
    brisk = {"do": "configure", "settings": {"pace": 0}}
    assert page.request.post(f"{table}/actions", data={"id": "pace", "action": brisk}).ok
    assert page.request.post(f"{table}/moves", data={"id": "hero", "move": hero("Viola")}).ok
    player.write("Their Exile", "For a jest.")
    page.locator(".setup .btn.primary").first.click()
    player.tap("Go on", "Enter")
    player.is_told("waits for your answer")
    return player, table


def test_the_bots_wait_for_a_lone_reader_and_going_on_is_one_tap(server, visitor):
    player, table = in_the_first_scene(server, visitor)
    page = player.page

    def view():
        return page.request.get(table).json()["view"]

    player.tap("Book")
    expect(page.get_by_role("heading", name="What is true")).to_be_visible()
    reply = {"move": "speak", "reply": view()["replies"][0]["id"]}
    moves = page.request.post(f"{table}/moves", data={"id": "reply", "move": reply}).json()["view"]["moves"]
    # Longer than a pause in typing would hold them.
    page.wait_for_timeout(6500)
    assert view()["moves"] == moves
    player.tap("Close")

    # Whatever is asked, the first choice will do.
    choices = page.locator(".action-bar .option").or_(player.button("Later"))
    closing = player.button("Close the scene")

    def played_out():
        with suppress(PlaywrightTimeout):
            choices.first.click(timeout=500)
        return closing.is_visible()

    eventually(played_out, "the end of the scene")
    player.tap("Close the scene")
    player.is_told("Go on when you are ready")
    player.tap("Go on")
    player.reads("End of Act I.")
    player.is_told("Go on when you are ready")
    # However little room there is, the Chorus is read from its first line.
    page.set_viewport_size({"width": 360, "height": 520})
    page.reload()
    expect(page.locator(".leaf > .act-opening .act-title")).to_be_in_viewport()
    assert (view()["act"], view()["scenes"]) == (2, 0)


def test_a_lone_visitor_plays_a_scene_with_bots(server, visitor):
    player, table = in_the_first_scene(server, visitor)
    page = player.page
    replies = page.get_by_role("group", name="Your reply").get_by_role("button")
    assert_accessible(page)
    size = page.viewport_size
    page.set_viewport_size({"width": 360, "height": 560})
    expect(player.script.locator(".line").last.locator(".words span").first).to_be_in_viewport()
    page.set_viewport_size(size)

    player.tap("Ask")
    page.get_by_role("dialog").locator(".option").first.click()
    expect(player.script.locator(".is-speech").last).not_to_contain_text("Viola to")
    meant = replies.first.text_content()
    player.tap("Own words")
    player.write("What you say", "I have a penguin.")
    page.get_by_role("radio", name=meant).check()
    assert_accessible(page)
    player.tap("Say it")
    player.reads("I have a penguin.")
    said = next(line for line in page.request.get(f"{table}/record").text().splitlines() if "penguin" in line)
    assert '"reply"' in said

    player.tap("Book")
    expect(page.get_by_role("heading", name="What is true")).to_be_visible()
    player.tap("Change what is true")
    page.get_by_role("dialog").get_by_role("radio").first.check()
    player.tap("Make it so")
    player.reads("So it falls out")
