"""Playing Exiles alone, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.exiles_stage import Player
from tests.evening import hero
from tests.harness import assert_accessible


@pytest.mark.slow
def test_a_lone_visitor_plays_a_scene_with_bots(server, visitor):
    player = Player(visitor())
    page = player.page
    page.goto(server.url)
    page.get_by_role("link", name="Try it alone").click()
    expect(page.get_by_text("The bots cannot read what you write.")).to_be_visible()
    assert_accessible(page)
    player.tap("Raise the curtain")
    page.wait_for_url("**/t/*")
    table = page.url.replace("/t/", "/api/tables/")
    brisk = {"do": "configure", "settings": {"pace": 0.4}}
    assert page.request.post(f"{table}/actions", data={"id": "pace", "action": brisk}).ok
    assert page.request.post(f"{table}/moves", data={"id": "hero", "move": hero("Viola")}).ok
    player.write("Their Exile", "For a jest.")
    page.locator(".setup .btn.primary").first.click()
    player.tap("Enter")
    expect(player.script.locator(".is-speech")).to_have_count(2)

    speech = player.script.locator(".is-speech").last
    before = speech.text_content()
    player.tap("Ask for another line")
    expect(speech).not_to_have_text(before)

    player.line.fill("Stand aside, or else.")
    player.tap("Threaten", "Send")
    expect(player.script.locator(".is-speech").nth(3)).to_be_visible()
    assert ".threaten#" in page.request.get(f"{table}/record").text()
    assert_accessible(page)
