"""The You page, with each page a device of its own."""

import json
import re
import zipfile

import pytest
from playwright.sync_api import expect

from tests.harness import assert_accessible, guest


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def play_as(page, server, name):
    page.goto(f"{server.url}/new/gambit")
    page.get_by_label("Your name").fill(name)
    press(page, "Play against bots")
    page.wait_for_url(re.compile("/t/"))


def private_link(page, server):
    page.goto(f"{server.url}/you")
    press(page, "Add a device")
    return page.get_by_label("The private link", exact=True).input_value()


@pytest.mark.slow
def test_a_link_brings_a_game_to_a_laptop_which_then_signs_the_lost_phone_out(server, visitor):
    phone, laptop = visitor(), visitor(1280, 800)
    play_as(phone, server, "Zoë <b>")
    table = phone.url
    link = private_link(phone, server)
    assert_accessible(phone)
    phone.goto(table)
    hand = phone.get_by_role("toolbar", name="Your hand")
    expect(hand).to_be_visible()

    laptop.goto(link)
    expect(laptop.get_by_role("dialog")).to_contain_text("Are you Zoë <b>?")
    assert "key=" not in laptop.url
    press(laptop, "Yes, sign in")
    expect(laptop.get_by_role("region", name="Your games")).to_contain_text("Miranda’s Gambit")
    assert_accessible(laptop)
    laptop.get_by_role("button", name=re.compile("Sign out .* on Linux")).click()
    press(laptop, "Sign out")
    expect(hand).to_be_hidden()
    laptop.goto(f"{server.url}/new/exiles")
    expect(laptop.get_by_label("Your name")).to_have_value("Zoë <b>")


@pytest.mark.slow
def test_a_home_screen_app_signs_in_by_a_typed_code_then_downloads_and_erases(server, visitor):
    safari, app = guest(server), visitor()
    safari.ask("PUT", "/api/you/name", {"name": "Ann"})
    safari.sit(safari.table("exiles"), "Ann")
    app.add_init_script("navigator.standalone = true")
    play_as(app, server, "Ann")
    app.goto(server.url)
    app.get_by_role("link", name="You", exact=True).click()
    field = app.get_by_label("Your private link, or its code")
    field.fill("0000 0000 0000 0000 0000")
    field.press("Enter")
    expect(app.get_by_role("alert")).to_contain_text("mistyped")
    field.fill(safari.ask("POST", "/api/you/link")["code"].lower())
    field.press("Enter")
    expect(app.get_by_role("radio", name="That was me")).to_be_checked()
    assert_accessible(app)
    press(app, "Yes, sign in")
    expect(app.get_by_role("region", name="Your devices")).to_contain_text("Home-screen app")
    assert len(safari.ask("GET", "/api/tables")) == 2
    with app.expect_download() as saved:
        press(app, "Download it all")
    assert len(json.loads(zipfile.ZipFile(saved.value.path()).read("games.json"))) == 2
    press(app, "Erase it all")
    press(app, "Erase everything")
    expect(app.get_by_role("region", name="What is kept")).to_contain_text("Nothing, so far")
    assert safari.ask("GET", "/api/you")["name"] is None


def test_f3_a_class_from_script_storage_outlives_it_and_is_not_forgotten_in_one_tap(server, visitor):
    made = guest(server).ask("POST", "/api/classes", {"game": "gambit", "tables": 1, "title": "9B"})
    page = visitor()
    page.goto(server.url)
    page.evaluate(
        "(kept) => localStorage.setItem('revels:classes', kept)", json.dumps([made | {"title": "9B"}])
    )
    page.goto(f"{server.url}/class")
    press(page, "Forget 9B")
    press(page, "Cancel")
    page.evaluate("localStorage.clear()")
    page.reload()
    page.get_by_role("link", name="9B").click()
    expect(page.get_by_role("heading", name="9B")).to_be_visible()
