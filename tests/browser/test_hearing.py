import re

import pytest
from playwright.sync_api import expect

from tests.browser.voices import FRENCH, ONLINE, heard, speaking, with_voices
from tests.harness import assert_accessible, guest
from tests.learners import CORAL, FATHOM, reciting, seat_browser


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_scene_is_read_with_its_line_marked_and_waits_at_the_part_picked_out(server, visitor):
    page = with_voices(visitor())
    page.goto(f"{server.url}/rehearse?scene=1.1&speaker=boatswain")
    page.get_by_role("link", name="Run it with the other parts read").click()
    button(page, "Hear the other parts").click()
    expect(page.locator("[data-heard]")).to_contain_text("A tempestuous noise")
    assert speaking(page)[1] == "Daniel"
    assert heard(page)[-2:] == ["Master", "Boatswain!"]
    expect(page.locator("[data-awaited]")).to_contain_text("Here, master: what cheer?")
    assert_accessible(page)
    expect(button(page, "Your turn. Go on")).to_be_focused()
    page.keyboard.press("Enter")
    page.evaluate("finishSpeaking()")
    expect(page.locator("[data-heard]")).to_contain_text("speak to the mariners")
    button(page, "Stop").click()
    assert speaking(page) is None
    expect(page.locator("[data-heard], [data-awaited]")).to_have_count(0)


@pytest.mark.slow
@pytest.mark.parametrize("plain", [True, False])
def test_a_speech_and_its_plain_english_are_read(server, visitor, plain):
    page = with_voices(visitor())
    page.goto(f"{server.url}/play/1.2#line-857")
    page.get_by_label("Plain English").set_checked(plain)
    page.locator("#line-857 .handle").press("Enter")
    button(page, "Hear the speech").click()
    assert heard(page)[:2] == [f"{FATHOM};", f"{CORAL};"]
    page.locator("#line-857 .handle").press("Enter")
    button(page, "Hear it in plain English").click()
    assert "His bones have turned into coral" in " ".join(heard(page))


@pytest.mark.slow
def test_rehearsal_reads_a_question_and_the_cues_but_never_the_hidden_words(server, visitor):
    page = with_voices(visitor())
    page.goto(f"{server.url}/rehearse?first=858&last=858&ask=next")
    button(page, "Hear the question").click()
    choices = page.locator(".answers button").all_inner_texts()
    assert heard(page)[-6:] == [f"{FATHOM};", "What comes next?", *choices]

    page.goto(f"{server.url}/rehearse?first=858&last=858&ask=line")
    page.get_by_label("Read me my cues").check()
    assert heard(page) == [f"{FATHOM};"]
    button(page, "I have read it").click()
    assert heard(page) == [f"{FATHOM};"]
    button(page, "Hear it").click()
    assert heard(page) == [f"{FATHOM};"]
    button(page, "Show me the line").click()
    button(page, "Hear it").click()
    assert heard(page) == [f"{FATHOM};", f"{CORAL};"]


@pytest.mark.slow
def test_an_online_voice_reads_only_once_it_is_chosen(server, visitor):
    page = with_voices(visitor(), [ONLINE, FRENCH])
    page.goto(f"{server.url}/play/epilogue")
    button(page, "Text and voice").click()
    expect(page.get_by_label("Voice", exact=True).locator("option")).to_have_text(["None", "Cloud (online)"])
    expect(page.locator("button", has_text=re.compile("^Hear"))).to_have_count(0)
    page.get_by_label("Voice", exact=True).select_option(label="Cloud (online)")
    page.keyboard.press("Escape")
    button(page, "Hear it").click()
    assert speaking(page)[1] == "Cloud"


@pytest.mark.slow
def test_the_voice_stops_when_the_book_shuts(server, visitor):
    _, player = reciting(server)
    page = seat_browser(with_voices(visitor()), server, player)
    page.route("**/api/play/book", lambda route: route.fulfill(json={"shut": None}))
    page.route(
        "**/api/play/scenes/*",
        lambda route: route.fulfill(json=guest(server).ask("GET", "/api/play/scenes/epilogue")),
    )
    page.goto(f"{server.url}/play/epilogue")
    expect(page.get_by_text("Now my charms")).to_be_visible()
    button(page, "Hear it").click()
    assert speaking(page)
    page.unroute("**/api/play/book")
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.get_by_role("heading", name="The book is shut")).to_be_visible()
    page.wait_for_function("() => !window.speaking")
