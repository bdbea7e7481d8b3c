import re

from playwright.sync_api import expect

from tests.harness import assert_accessible


def test_loose_matches_are_called_loose_and_a_highlight_limits_nothing_until_asked(server, visitor):
    page = visitor()
    page.goto(f"{server.url}/play/5.1")
    page.get_by_role("button", name=re.compile("^Caliban")).click()
    page.goto(f"{server.url}/play")
    page.get_by_label("Gambit’s marks").check()
    page.get_by_role("searchbox").fill("our revels are over")
    expect(page.get_by_role("status")).to_have_text("No line has just those words. 1 loose match:")
    expect(page.get_by_role("link", name="Our revels now are ended")).to_be_visible()
    assert_accessible(page)
    page.get_by_label("Only lines by or about Caliban").check()
    expect(page.get_by_role("status")).to_have_text("No line by or about Caliban has those words.")
