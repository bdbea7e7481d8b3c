import json

import pytest
from playwright.sync_api import expect

from tests.browser.seats import assert_fit_for_all, banner, button, from_menu, open_table
from tests.calls.services import Phone, Service
from tests.evening import gambit, gambit_record, seated
from tests.harness import eventually

pytestmark = pytest.mark.slow

POST = {"meeting": "post"}
NOTICES = """async () => {
    const [worker] = await navigator.serviceWorker.getRegistrations();
    return (await worker.getNotifications()).map(({ title, data }) => [title, data]); }"""
OLD_NOTICE = """async (tag) =>
    (await navigator.serviceWorker.getRegistrations())[0].showNotification("Old", { tag })"""


def test_a_player_by_post_asks_to_be_called_is_called_and_nudges(serve, visitor, whole_browser):
    with Service() as service:
        server = serve("--notify-hosts", service.host)
        party, phone = gambit(server, settings=POST), Phone(service)
        leader, move = party.next_move()
        index = (party.guests.index(leader) + 1) % 4

        def with_our_push_service(page):
            page.clock.install()
            made = f"({{ toJSON: () => ({json.dumps(phone.subscription)}) }})"
            page.add_init_script(f"PushManager.prototype.subscribe = async () => {made}")

        options = {"browser": whole_browser, "permissions": ["notifications"]}
        page = open_table(visitor, server, party, index, prepare=with_our_push_service, **options)
        devtools, workers = page.context.new_cdp_session(page), []
        devtools.on(
            "ServiceWorker.workerRegistrationUpdated", lambda news: workers.extend(news["registrations"])
        )
        devtools.send("ServiceWorker.enable")

        def deliver(call):
            worker = workers[-1]["registrationId"]
            message = {"origin": server.url, "registrationId": worker, "data": json.dumps(call)}
            devtools.send("ServiceWorker.deliverPushMessage", message)

        button(banner(page, "Be told when it is your turn?"), "Notify me").click()
        expect(banner(page, "Be told")).to_be_hidden()
        leader.move(party.id, **move)
        expect(page).to_have_title("● Your turn · Miranda’s Gambit")
        page.wait_for_timeout(2000)
        assert phone.calls == []
        # The tab is in sight, but nobody has touched it.
        page.clock.fast_forward(61_000)
        assert phone.wait() == ["Your turn"]
        deliver(phone.calls[0])
        assert eventually(lambda: page.evaluate(NOTICES)) == [["Your turn", f"{server.url}/t/{party.id}"]]

        player, move = party.next_move()
        player.move(party.id, **move)
        eventually(lambda: not page.evaluate(NOTICES))
        # A call that was held while the phone was off takes away the table's others, and itself.
        page.evaluate(OLD_NOTICE, party.id)
        eventually(lambda: page.evaluate(NOTICES))
        deliver(phone.calls[0])
        eventually(lambda: not page.evaluate(NOTICES))

        friend = Phone(service).of(party.next_move()[0])
        button(page, "Table menu").click()
        page.get_by_role("button", name="Nudge").click()
        assert friend.wait() == ["A friend is waiting for you"]

        button(page, "Notifications").click()
        page.get_by_label("The webhook’s address").fill("chat.invalid/topic")
        with page.expect_request("**/webhook") as sent:
            button(page, "Announce turns").click()
        assert sent.value.post_data_json == {"url": "https://chat.invalid/topic"}
        expect(page.get_by_text("That is not a webhook")).to_be_visible()
        page.get_by_label("The webhook’s address").fill(f"{service.url}/api/webhooks/1/a")
        button(page, "Announce turns").click()
        expect(page.get_by_text("Turns are announced in Discord")).to_be_visible()
        assert_fit_for_all(page)
        button(page, "Stop announcing").click()
        expect(page.get_by_label("The webhook’s address")).to_have_value("")
        page.get_by_label("Notify me of my turn").click()
        expect(page.get_by_label("Notify me of my turn")).not_to_be_checked()
        assert party[index].ask("GET", "/api/you/push")["subscribed"] is False

        page.goto(rounds := f"{server.url}/t/{party.id}/rounds")
        page.get_by_label("Notify me of new rounds").click()
        expect(page.get_by_label("Notify me of new rounds")).to_be_checked()
        leader.ask("PUT", party.path("/rounds/1"))
        deliver(eventually(lambda: next((call for call in phone.calls if "rounds" in call), None)))
        assert eventually(lambda: page.evaluate(NOTICES)) == [["A new round is set", rounds]]


def test_an_iphone_is_told_of_the_home_screen(server, visitor):
    def as_safari(page):
        page.add_init_script("delete window.PushManager; navigator.standalone = false")

    page = open_table(visitor, server, gambit(server, settings=POST), 0, prepare=as_safari)
    button(page, "Notify me").click()
    expect(page.get_by_text("Add to Home Screen")).to_be_visible()
    assert_fit_for_all(page)
    page.keyboard.press("Escape")
    button(page, "Do not notify me").click()
    page.reload()
    from_menu(page, "Notifications")
    expect(banner(page, "Be told")).to_have_count(0)


def test_by_post_an_open_page_plays_no_forced_card_until_that_is_chosen(server, visitor):
    party = seated(server, None, 4, record=gambit_record(recitation="off"), settings=POST)
    page = open_table(visitor, server, party, 0, prepare=lambda page: page.clock.install())
    expect(page.locator(".cue")).to_contain_text("Your")
    page.clock.run_for(6000)
    from_menu(page, "Settings")
    expect(page.get_by_text("A game by post needs an address")).to_be_visible()
    assert party.table()["moves"] == 0
    page.get_by_label("Play my forced cards for me").click()
    eventually(lambda: party.table()["moves"] == 1)
