"""The learning pages and Gambit's ending on a small phone, sideways, with a keyboard and with large text."""

import pytest
from playwright.sync_api import expect

from tests.browser.gambit_table import Player
from tests.browser.reach import SCREENS, assert_in_reach
from tests.browser.seats import button
from tests.classes.homework import CALIBAN, set_homework
from tests.classes.school import School
from tests.evening import play_out
from tests.harness import guest
from tests.learners import FATHOM

pytestmark = pytest.mark.slow


def answer_a_question(page, words=""):
    choices = page.locator(".answers button")
    assert_in_reach(choices.first, choices.last, scroll=True)
    choices.filter(has_text=words).first.click()
    assert_in_reach(button(page, "Go on"), scroll=True)
    button(page, "Go on").click()


def test_gambits_ending_and_the_pages_that_remember_it(server, visitor):
    table = guest(server).table("gambit", options={"recitation": "off"}, settings={"level": 1})
    ann = Player(server, visitor(reduced_motion="reduce"), table, "ariel")
    ann.sit("Ann")
    ann.client.start(table)
    play_out(table, ann.client)
    ann.open()
    expect(ann.page.get_by_role("region", name="The score")).to_contain_text("Your score")
    assert_in_reach(ann.button("Rematch"), ann.button("Play Balanced"), scroll=True)
    ann.page.goto(f"{server.url}/you")
    assert_in_reach(ann.button("Play as Prospero"), scroll=True)
    ann.page.goto(server.url)
    assert_in_reach(ann.button("Play now"), ann.page.get_by_role("link", name="For teachers"), scroll=True)


def test_the_reader_leads_to_rehearsals_three_questions(server, visitor):
    page = visitor(reduced_motion="reduce")
    page.goto(f"{server.url}/play/3.2")
    line = page.locator("#line-2468 .handle")
    assert_in_reach(line, page.get_by_label("Plain English", exact=True), scroll=True)
    line.click()
    rehearse = page.get_by_role("link", name="Rehearse this speech")
    assert_in_reach(rehearse, scroll=True)
    rehearse.click()
    begin = page.get_by_role("button", name="all three ways")
    assert_in_reach(begin, scroll=True)
    begin.click()
    answer_a_question(page, "good-looking")
    expect(page.get_by_role("group", name="Next, from Stephano")).to_be_visible()
    answer_a_question(page, "Is it so brave a lass?")
    assert_in_reach(button(page, "I have read it"), scroll=True)
    button(page, "I have read it").click()
    assert_in_reach(page.get_by_role("textbox"), button(page, "Show me the line"), scroll=True)


def test_a_sideways_phone_shows_the_lines_beside_what_is_to_be_pressed(server, visitor):
    page = visitor(reduced_motion="reduce")
    sideways = [screen for screen in SCREENS if screen.width > screen.height]
    page.goto(f"{server.url}/rehearse?scene=1.2&first=163&ask=meaning")
    assert_in_reach(page.locator(".asked mark"), page.locator(".answers button").last, screens=sideways)
    page.goto(f"{server.url}/rehearse?scene=1.2&first=754&ask=line")
    assert_in_reach(page.locator(".fading"), button(page, "I have read it"), screens=sideways)


def test_the_prompter_from_a_line_to_its_answer(server, visitor):
    page = visitor(reduced_motion="reduce")
    page.goto(f"{server.url}/prompter")
    page.get_by_role("radio", name="Ariel").check()
    page.get_by_role("textbox").fill(FATHOM)
    button(page, "Judge the line").click()
    answer = page.get_by_role("textbox", name="The target’s answer")
    assert_in_reach(answer, page.get_by_role("button", name="I don’t know it"), scroll=True)


def test_a_pupil_from_their_code_to_their_homework(server, visitor):
    school, page = School(server, tables=None), visitor(reduced_motion="reduce")
    set_homework(school, "understand", CALIBAN)
    page.goto(f"{server.url}/join")
    assert_in_reach(page.get_by_label("Your code"), button(page, "Join"))
    page.get_by_label("Your code").fill(school.pupils["Ann"]["code"])
    button(page, "Join").click()
    start = page.get_by_role("link", name="Start")
    assert_in_reach(start, button(page, "Sign out"), scroll=True)
    start.click()
    answer_a_question(page)
