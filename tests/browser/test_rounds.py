"""Setting a round, joining it by the table's link, and its standings."""

import re

import pytest
from playwright.sync_api import expect

from tests.evening import play_out
from tests.harness import assert_accessible, guest


def finish_deal(server, page):
    """Plays the open table to its end over HTTP, as this page's player."""
    page.wait_for_url(re.compile(r"/t/[\w-]+$"))
    table, device = page.url.rpartition("/")[2], guest(server)
    device.cookies.update({cookie["name"]: cookie["value"] for cookie in page.context.cookies()})
    device.act(table, do="configure", settings={"pace": 0})
    seat = play_out(table, device)["table"]["seat"]
    return device.ask("GET", f"/api/tables/{table}/scores")["scores"][seat]


@pytest.mark.slow
def test_a_round_is_set_in_the_lobby_joined_by_the_link_and_watched(server, visitor):
    ann, ben = visitor(1280, 800), visitor()
    ann.goto(f"{server.url}/new/gambit")
    ann.get_by_label("Your name").fill("Ann")
    ann.get_by_role("button", name="Invite friends").click()
    offer = ann.get_by_role("button", name="Set a round of four deals")
    expect(offer).to_be_visible()
    link = ann.url
    offer.click()
    expect(ann.get_by_role("heading", name="Round 1")).to_be_visible()
    expect(ann.get_by_text("A round needs an address")).to_be_visible()
    ann.get_by_role("button", name="Play as Prospero").click()
    hers = finish_deal(server, ann)

    ben.goto(link)
    ben.get_by_label("Your name").fill("Ben <b>" + "n" * 50)
    row = ben.get_by_role("row", name="Ann")
    expect(row.get_by_role("cell")).to_have_text(["?", "–", "–", "–", "–"])
    assert_accessible(ben)
    ben.get_by_role("button", name="Play as Prospero").click()
    his = finish_deal(server, ben)
    ben.reload()
    expect(row.get_by_role("cell").last).to_have_text(str(hers))
    ben.get_by_role("link", name="Back to the round").click()
    expect(ben.get_by_role("button", name="Play as Miranda")).to_be_visible()
    expect(ben.get_by_role("row", name="Ben <b>").get_by_role("cell").last).to_have_text(str(his))
    assert_accessible(ben)
    ben.get_by_role("link", name="watch Ann as Prospero").click()
    expect(ben.get_by_role("slider")).to_be_visible()

    ben.goto(server.url)
    expect(ben.get_by_role("link", name=re.compile("Round 1.*3 deals to play"))).to_be_visible()

    ann.goto(link)
    ann.get_by_role("button", name="Set round 2").click()
    ann.get_by_role("dialog", name="Set round 2?").get_by_role("button", name="Set it").click()
    expect(ann.get_by_role("heading", name="Round 2", exact=True)).to_be_visible()
