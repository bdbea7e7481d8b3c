"""The journey and the collection, on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.harness import assert_accessible, guest
from tests.journey.playing import play


def same_player(server, page):
    client = guest(server)
    for cookie in page.context.cookies():
        client.cookies.set(cookie["name"], cookie["value"])
    return client, page.url.rsplit("/", 1)[1]


def test_a_stage_opens_with_its_story_and_can_be_left_and_gone_on_with(server, visitor):
    page = visitor()
    page.goto(f"{server.url}/journey")
    expect(page.locator(".stops li")).to_have_count(10)
    assert_accessible(page)
    page.get_by_role("link", name="The Rarer Action").click()
    expect(page.get_by_role("region", name="What happens")).to_contain_text("You choose to forgive them")
    expect(page.get_by_role("region", name="Learn these first")).to_contain_text("In a cowslip's bell I lie")
    assert_accessible(page)
    page.get_by_role("button", name="Play as Prospero").click()
    page.get_by_role("button", name="Goals, deck and sound").click()
    expect(page.get_by_role("list", name="Stars")).to_contain_text("take 2 tricks or more")
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)
    table = page.url
    page.goto(f"{server.url}/journey")
    page.get_by_role("link", name="Go on: The Rarer Action").click()
    expect(page.get_by_role("link", name="Go on with your game")).to_have_attribute("href", table)


@pytest.mark.slow
def test_an_ending_tells_the_rest_of_the_scene_and_its_lines_are_found_in_the_play(server, visitor):
    page = visitor(reduced_motion="reduce")
    page.add_init_script("localStorage.setItem('revels:gambit:forced-cards', 'false')")
    page.goto(f"{server.url}/journey/1.1")
    page.get_by_role("button", name="Play as Ariel").click()
    expect(page.locator(".gambit")).to_be_visible()
    player, table = same_player(server, page)
    player.act(table, do="configure", settings={"pace": 0})
    won = "ariel" in play(player, table)["winners"]
    page.reload()
    ending = page.get_by_role("region", name="The ending")
    expect(ending.get_by_role("img", name=re.compile("^[23] stars" if won else "^0 stars"))).to_be_visible()
    if not won:
        ending.get_by_text("Or go on with the story").click()
    expect(ending.get_by_text("Not a hair is harmed")).to_be_visible()
    expect(ending.get_by_role("link", name="Next: Twelve Years Since")).to_be_visible()
    assert_accessible(page)
    ending.get_by_role("link", name="Your collection").click()
    first = page.locator(".run a").first
    words = first.locator(".words").first.get_attribute("data-say")
    assert_accessible(page)
    first.click()
    expect(page.locator(".line.linked.collected")).to_contain_text(words)
