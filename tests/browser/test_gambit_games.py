"""Whole games of Miranda's Gambit, by pointer and by keyboard."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from revels.games.gambit import GAME
from revels.records.jsonl import read_record
from tests.browser.gambit_table import Player, is_sequel
from tests.games.gambit.set_deal import set_table
from tests.harness import assert_accessible, eventually, guest

pytestmark = pytest.mark.slow

OPENING = {"ariel": ["KC", "2D", "AS"], "prospero": ["4C", "AD", "2S"]}


def next_turn(players, after):
    """The next person to move and what they see, once the table is past version `after`."""

    def due():
        for player in players:
            seen = player.look()
            if seen["version"] > after and (seen["legal"] or seen["over"]):
                return player, seen
        return None

    return eventually(due, "a person’s turn")


def catch_up(player, view):
    """Waits until the page has told the latest event, and whose turn it is."""
    if view["events"]:
        latest = re.escape(view["events"][-1]["text"])
        expect(player.news).to_contain_text(
            re.compile(rf"{latest}Your (last )?turn[^.]*\.( (One more trick|This trade).*)?$")
        )


def click_a_move(player, seen):
    view, entry = seen["view"], seen["legal"][0]
    catch_up(player, view)
    if view["phase"] == "play":
        player.card(OPENING[player.seat][view["tricks"]] if view["tricks"] < 3 else entry["card"][0]).click()
    elif view["phase"] == "trade":
        # A verdict may clear itself at any moment, so it is looked for and put away in one step.
        player.page.evaluate("document.querySelector('.stage .after [data-first]')?.click()")
        if view["tricks"] <= 3:
            player.trade(entry["target"], entry["give"][0], entry["take"][0])
        else:
            player.button("No trade").click()
    else:
        request, choices = view["request"], view["offer"]
        if view["phase"] == "answer":
            # Prospero knows his Shakespeare and Ariel does not.
            knows = player.seat == "prospero"
            choices = [c for c in choices if is_sequel(request["by"], request["line"]["text"], c) == knows]
        player.stage.get_by_role("button", name=choices[0], exact=True).click()


def test_two_people_and_two_bots_play_a_whole_game_by_clicking(server, visitor):
    table = set_table(guest(server), recitation="prompted", act3_turns=8)
    ann = Player(server, visitor(reduced_motion="reduce"), table, "ariel")
    ben = Player(server, visitor(1280, 800, reduced_motion="reduce"), table, "prospero")
    ann.sit_by_clicking("Ann")
    ben.sit_by_clicking("Ben")
    ann.client.act(table, do="configure", settings={"level": 1})
    ann.button("Start the game").click()

    version, stamps = -1, {}
    while not (turn := next_turn([ann, ben], version))[1]["over"]:
        player, seen = turn
        click_a_move(player, seen)
        version, view = seen["version"], seen["view"]
        if view["phase"] == "answer" and view["request"]["n"] <= 2:
            stamps[view["request"]["by"]] = player.stage.locator(".outcome").text_content()
            expect(player.stage.get_by_role("link", name=re.compile("Act|Epilogue"))).to_be_visible()
    assert stamps == {"prospero": "The trade is made", "ariel": "Answered! The trade is off"}

    ending = turn[1]["view"]["ending"]
    for player in (ann, ben):
        told = player.page.get_by_role("region", name="The ending")
        expect(told.get_by_role("heading", level=2)).to_have_text(ending["headline"])
        expect(told).to_contain_text(ending["whys"][player.seat])
    assert_accessible(ann.page)

    with ben.page.expect_download() as download:
        ben.page.get_by_role("link", name="Download the record").click()
    state = read_record(download.value.path().read_bytes()).state
    assert list(GAME.outcome(state).winners) == turn[1]["winners"]
    assert [request.result for request in state.requests[:2]] == ["made", "answered"]

    ann.button("Rematch").click()
    expect(ann.page.get_by_role("region", name="Caliban")).to_contain_text("you")


def press_a_move(player, seen):
    """Focus follows the turn, so Enter, Tab and the arrows are all that it takes."""
    page, view = player.page, seen["view"]
    focused = page.locator(":focus")
    catch_up(player, view)
    expect(focused).to_have_attribute("data-first", "true")
    if focused.text_content() == "Go on":
        page.keyboard.press("Enter")
        expect(focused).not_to_have_text("Go on")
        expect(focused).to_have_attribute("data-first", "true")
    if view["phase"] == "trade":
        page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")
        while not page.evaluate("document.activeElement.matches('.picking [tabindex=\"0\"]:not(.south *)')"):
            page.keyboard.press("Tab")
        page.keyboard.press("Space")
        while not (focused.get_attribute("aria-label") or "").startswith("Ask "):
            page.keyboard.press("Tab")
    page.keyboard.press("Enter")


def test_e19_a_whole_game_by_keyboard_with_every_move_read_out(server, visitor):
    table = set_table(guest(server), recitation="prompted", act3_turns=4, empty_pile_wins=False)
    player = Player(server, visitor(), table, "ariel")
    player.sit("Ann")
    player.client.act(table, do="configure", settings={"level": 1})
    player.client.start(table)
    player.open()
    player.page.evaluate("""() => {
        window.heard = [];
        const added = (change) => [...change.addedNodes].map((node) => node.textContent);
        new MutationObserver((changes) => heard.push(...changes.flatMap(added)))
            .observe(document.querySelector('#announcer'), {childList: true});
    }""")
    while not player.page.evaluate("document.activeElement.matches('.hand button')"):
        player.page.keyboard.press("Tab")

    version, phases = -1, set()
    while not (seen := next_turn([player], version)[1])["over"]:
        press_a_move(player, seen)
        version = seen["version"]
        phases.add(seen["view"]["phase"])
    assert {"play", "trade", "recite"} <= phases
    expect(player.page.locator(":focus")).to_have_text(seen["view"]["ending"]["headline"])

    record = read_record(player.client.get(f"/api/tables/{table}/record").content)
    events = {event.n: event for state in record.states() for event in state.events}
    # A record has no verdicts, so the live game says more than this, but never less.
    said = Counter(event.text for event in events.values())
    assert not said - Counter(player.page.evaluate("heard"))
