"""The field that every screen uses for words, tried through table talk."""

import pytest
from playwright.sync_api import expect

from tests.browser.seats import button, open_table
from tests.evening import gambit

pytestmark = pytest.mark.slow


def talking(visitor, server, party, **options):
    page = open_table(visitor, server, party, 0, **options)
    page.get_by_role("button", name="Table talk").click()
    return page, page.get_by_label("Say something to the table")


def said(party):
    return [line["text"] for line in party.table()["talk"] if line["name"]]


def test_e15_enter_during_composition_never_sends(server, visitor):
    party = gambit(server)
    page, field = talking(visitor, server, party)
    field.focus()
    keyboard = page.context.new_cdp_session(page)
    enter = {"type": "rawKeyDown", "key": "Enter", "code": "Enter"}
    keyboard.send("Input.imeSetComposition", {"text": "あらし", "selectionStart": 3, "selectionEnd": 3})
    keyboard.send("Input.dispatchKeyEvent", enter | {"windowsVirtualKeyCode": 13})
    keyboard.send("Input.insertText", {"text": "嵐"})
    # Safari's order: the composition has ended by the time that its Enter arrives.
    keyboard.send("Input.dispatchKeyEvent", enter | {"windowsVirtualKeyCode": 229})
    page.keyboard.type("!")
    page.keyboard.press("Enter")
    expect(field).to_have_value("")
    assert said(party) == ["嵐!"]


def test_e16_draft_caret_and_focus_survive_updates_and_the_draft_survives_a_reload(server, visitor):
    party = gambit(server)
    page, field = talking(visitor, server, party, width=1280)
    field.press_sequentially("Full five")
    for _ in " five":
        field.press("ArrowLeft")
    player, move = party.next_move()
    player.move(party.id, **move)
    party[1].act(party.id, do="away", seat=party.seats[2])
    party[1].act(party.id, do="talk", text="Well?")
    expect(page.get_by_label("What has been said")).to_contain_text("Ben Well?")
    page.keyboard.type(" fathom")
    expect(field).to_have_value("Full fathom five")

    page.reload()
    page.get_by_role("button", name="Table talk").click()
    expect(field).to_have_value("Full fathom five")


def test_a_refused_draft_is_kept_and_words_typed_while_it_is_sent_are_too(server, visitor):
    party = gambit(server)
    page, field = talking(visitor, server, party)
    field.evaluate("(field) => field.removeAttribute('maxlength')")
    field.fill("O" * 501)
    button(page, "Send").click()
    expect(page.locator(".toast")).to_contain_text("500")
    expect(field).to_have_value("O" * 501)

    held = []
    page.route("**/actions*", lambda route: held.append(route))
    field.fill("First.")
    with page.expect_request("**/actions*"):
        field.press("Enter")
    field.press("Enter")
    field.press_sequentially(" Second")
    (route,) = held
    route.continue_()
    expect(field).to_have_value("Second")
    assert said(party) == ["First."]


def test_earlier_talk_is_there_for_someone_who_comes_back(server, visitor):
    party = gambit(server)
    for number in range(130):
        party[1].act(party.id, do="talk", text=f"Line {number}")
    page, _ = talking(visitor, server, party)
    lines = page.get_by_label("What has been said").locator("p")
    expect(lines.last).to_be_in_viewport()
    button(page, "Show earlier talk").click()
    expect(lines).to_have_text([f"Ben Line {number}" for number in range(130)])
    expect(button(page, "Show earlier talk")).to_be_hidden()
