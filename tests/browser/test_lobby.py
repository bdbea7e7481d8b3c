import pytest
from playwright.sync_api import expect

from tests.browser.reach import Screen, assert_in_reach
from tests.browser.seats import assert_fit_for_all, banner, button, from_menu, open_table
from tests.evening import gambit, seated
from tests.harness import eventually, guest


def sit(page, name, label="Your name"):
    page.get_by_label(label).fill(name)
    page.get_by_label(label).press("Enter")
    expect(page.locator(".chair", has_text=name)).to_be_visible()


def test_friends_sit_with_a_name_change_the_settings_and_start(server, visitor):
    party = gambit(server, 1, start=False)
    host, friend = open_table(visitor, server, party, 0, width=1280), open_table(visitor, server, party)
    expect(host.get_by_label("The invitation", exact=True)).to_have_value(friend.url)
    expect(host.get_by_role("img", name="QR code of the invitation")).to_be_visible()
    expect(host.get_by_text("Only this computer can open")).to_be_visible()
    expect(host.get_by_text("1 person is watching")).to_be_visible()

    button(friend, "Sit as Ariel").click()
    expect(friend.get_by_role("alert")).to_contain_text("Give a name first")
    friend.get_by_text("Rules and settings").click()
    assert_fit_for_all(friend)
    friend.get_by_label("Your name").fill("Ben")
    button(friend, "Sit as Ariel").click()
    expect(host.locator(".chair", has_text="Ariel")).to_contain_text("Benhere")
    expect(host.locator("#announcer")).to_contain_text("Ben has taken a seat.")

    button(friend, "Give up Ben’s seat").click()
    button(friend, "Sit as Caliban").click()
    friend.get_by_role("radio", name="Gentle").click()
    eventually(lambda: party.table()["settings"]["level"] == 1)
    button(friend, "Start the game").click()
    expect(host.get_by_label("Your hand")).to_be_visible()
    assert [seat["name"] for seat in party.table()["seats"]] == ["Ann", None, None, "Ben"]


@pytest.mark.slow
def test_one_device_holds_several_seats_and_hides_a_hand_while_it_is_passed(server, visitor):
    party = gambit(server, 1, start=False, pace=30)
    page = open_table(visitor, server, party, 0)
    button(page, "Add a player on this device").click()
    sit(page, "Ben", "Their name")
    button(page, "Start the game").click()
    expect(page.get_by_label("Your hand")).to_be_visible()

    def shows(seat):
        card = party[0].look(party.id, seat)["view"]["hand"][0]
        return page.get_by_label("Your hand").locator(f"[data-card='{card}']")

    expect(shows("miranda")).to_be_visible()
    page.get_by_role("navigation", name="Seats on this device").get_by_role("button", name="Ann").click()
    expect(page.get_by_role("dialog", name="Pass the device to Ann")).to_be_visible()
    expect(shows("prospero")).to_have_count(0)
    button(page, "Show my hand").click()
    expect(shows("prospero")).to_be_visible()
    page.reload()
    expect(shows("prospero")).to_be_visible()

    page.goto(f"{page.url}?screen")
    expect(page.locator(".gambit").first).to_be_visible()
    expect(page.get_by_label("Your hand")).to_have_count(0)


@pytest.mark.slow
def test_exiles_waits_for_three_and_takes_a_late_player(server, visitor):
    party = seated(server, "exiles", 2, start=False)
    page = open_table(visitor, server, party, 0)
    expect(button(page, "Start the game")).to_be_disabled()
    expect(page.get_by_text("waiting for 1 more player")).to_be_visible()
    guest(server).sit(party.id, "Cat")
    button(page, "Start the game").click()
    eventually(lambda: party.table()["started"])

    late = open_table(visitor, server, party)
    button(late, "Join in").click()
    late.get_by_label("Your name").fill("Dev")
    button(late, "Take a seat").click()
    expect(banner(late, "You are watching")).to_be_hidden()
    assert [seat["name"] for seat in party.table()["seats"]] == ["Ann", "Ben", "Cat", "Dev"]


@pytest.mark.slow
def test_e14_everything_works_on_a_plain_http_network(server, visitor):
    page = visitor(reduced_motion="reduce")
    page.goto(f"http://revels.test:{server.port}/new/gambit")
    assert page.evaluate("[isSecureContext, !!navigator.clipboard, !!crypto.randomUUID]") == [False] * 3
    page.get_by_label("Your name").fill("Ann")
    button(page, "Invite friends").click()
    talk = page.get_by_label("Say something to the table")

    def pasted():
        talk.fill("")
        talk.press("ControlOrMeta+v")
        return talk.input_value()

    button(page, "Copy invitation").click()
    assert pasted() == page.url
    talk.press("Enter")
    expect(page.get_by_label("What has been said")).to_contain_text(f"Ann {page.url}")

    from_menu(page, "Rejoin link")
    button(page, "Copy rejoin link").click()
    page.keyboard.press("Escape")
    assert pasted().startswith(f"{page.url}#rejoin=")

    button(page, "Start the game").click()
    expect(page.get_by_label("Your hand")).to_be_visible()
    from_menu(page, "Notifications")
    expect(page.get_by_label("Notify me of my turn")).to_be_disabled()
    expect(page.get_by_text("The tab’s title still shows your turn")).to_be_visible()


@pytest.mark.slow
def test_e17_any_name_and_any_talk_stay_text(server, visitor):
    name = '🎭 美咲 "O\'Hara" <script>x()</script> مريم WWWWWWWWWWWWWWWWWW'
    party = gambit(server, 1, start=False)
    host, page = open_table(visitor, server, party, 0), open_table(visitor, server, party)
    sit(page, name)
    page.get_by_label("Say something to the table").fill("<img src=x onerror=x()> & 🌊")
    button(page, "Send").click()
    expect(host.get_by_label("What has been said")).to_have_text(f"{name} <img src=x onerror=x()> & 🌊")
    assert party.table()["seats"][1]["name"] == name
    assert host.locator("main :is(script, img)").count() == 0
    assert host.evaluate("document.documentElement.scrollWidth") == 360
    host.goto(server.url)
    expect(host.get_by_role("region", name="Your games")).to_contain_text(f"with {name}")
    assert host.evaluate("document.documentElement.scrollWidth") == 360


def test_e20_the_seat_outlives_everything_that_a_script_stored(server, visitor):
    party = gambit(server, 1, start=False)
    page = open_table(visitor, server, party)
    sit(page, "Ben")
    assert page.evaluate("document.cookie") == ""
    (cookie,) = page.context.cookies()
    assert cookie["expires"] > page.evaluate("Date.now() / 1000") + 300 * 24 * 3600

    week_later = visitor(storage_state={"cookies": [cookie], "origins": []})
    week_later.goto(page.url)
    expect(button(week_later, "Give up Ben’s seat")).to_be_visible()


def test_on_a_phone_held_sideways_the_way_to_sit_and_to_start_is_in_sight(server, visitor):
    page, sideways = (
        open_table(visitor, server, gambit(server, 1, start=False)),
        [Screen("sideways", 740, 360)],
    )
    assert_in_reach(button(page, "Take a seat"), screens=sideways)
    sit(page, "Ben")
    assert_in_reach(button(page, "Start the game"), screens=sideways)
