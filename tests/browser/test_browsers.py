"""What real fingers and browsers do to a page: double taps, held keys, translation, Back and old age."""

import pytest
from playwright.sync_api import expect

from tests.browser.gambit_table import Player
from tests.browser.seats import button
from tests.games.gambit.set_deal import set_table, two_tricks
from tests.harness import guest
from tests.learners import FATHOM, line_of, seat_browser

pytestmark = pytest.mark.slow

# Holds the tap shield's clock, so that a slow machine's second tap is still a quick one.
HOLD_SHIELD = """addEventListener("click", () => {
    for (const guard of document.querySelector(".tap-shield").getAnimations()) guard.playbackRate = 0;
})"""
# As Chrome's translator does, now and whenever more text comes. Its other language is CAPITALS.
TRANSLATE = """() => {
    const translate = () => {
        const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
        const nodes = [];
        while (walker.nextNode()) nodes.push(walker.currentNode);
        for (const node of nodes) {
            const parent = node.parentElement;
            if (!node.data.trim() || !parent.translate || parent.closest("font")) continue;
            const font = document.createElement("font");
            font.append(node.data.toUpperCase());
            node.replaceWith(font);
        }
    };
    translate();
    new MutationObserver(translate).observe(document.body, { childList: true, subtree: true });
}"""


def middle(control):
    control.hover()
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drill(server, visitor, **device):
    learner = guest(server)
    learner.ask("POST", "/api/rehearsal/cards", {"line": line_of(FATHOM).id, "kind": "sequel"})
    page = seat_browser(visitor(reduced_motion="reduce", **device), server, learner)
    page.goto(f"{server.url}/rehearse")
    page.get_by_role("button", name="Rehearse all that is due").click()
    return page


def test_a_second_tap_does_not_skip_the_next_prompt_but_the_rest_of_the_page_is_live(server, visitor):
    page, turns = visitor(has_touch=True, reduced_motion="reduce"), []
    page.goto(f"{server.url}/learn/gambit")
    spot = middle(button(page, "Go on"))
    page.evaluate(HOLD_SHIELD)
    page.expose_function("pressed", turns.append)
    page.evaluate("document.addEventListener('click', (event) => pressed(event.target.innerText))")
    page.touchscreen.tap(*spot)
    expect(page.get_by_role("region", name="Your guide")).to_contain_text("Follow suit")
    page.touchscreen.tap(*spot)
    page.get_by_role("button", name="ace of clubs").tap()
    expect(page.get_by_role("region", name="Your guide")).to_contain_text("slipped you a diamond")
    assert (turns[0], len(turns)) == ("Go on", 2)


def test_neither_a_double_click_nor_a_held_key_grades_a_card(server, visitor):
    page = drill(server, visitor)
    page.get_by_role("button", name="I have read it").click()
    page.get_by_role("button", name="Show me the line").focus()
    graded = []
    page.on("request", lambda request: request.method == "POST" and graded.append(request.url))
    page.keyboard.down("Enter")
    had_it = page.get_by_role("button", name="I had it")
    had_it.focus()
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    page.mouse.click(*middle(page.get_by_role("button", name="Switch light and dark")))
    page.mouse.move(*middle(had_it))
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    with page.expect_request(lambda request: request.method == "POST"):
        had_it.click()
    assert len(graded) == 1


def test_back_leaves_a_drill_and_never_returns_to_it(server, visitor):
    page = drill(server, visitor)
    start = page.get_by_role("button", name="Rehearse all that is due")
    page.go_back()
    start.click()
    page.locator(".drill").get_by_role("button").first.click()
    expect(start).to_be_visible()
    page.go_back()
    assert page.url == "about:blank"


def test_back_from_the_qr_codes_returns_to_the_class(server, visitor):
    page = visitor(reduced_motion="reduce")
    page.goto(f"{server.url}/class")
    button(page, "Make the tables").click()
    button(page, "QR codes").click()
    expect(button(page, "Print")).to_be_visible()
    page.go_back()
    expect(button(page, "QR codes")).to_be_visible()


def test_a_translated_page_keeps_up_and_leaves_the_plays_words_alone(server, visitor):
    others = guest(server)
    table = set_table(others, two_tricks(), recitation="by_heart")
    ben = Player(server, visitor(reduced_motion="reduce"), table, "prospero")
    ben.sit("Ben")
    others.sit(table, "Ann", "ariel")
    others.start(table)
    ben.open()
    ben.page.evaluate(TRANSLATE)
    title, cue = ben.page.locator("h1 font").element_handle(), ben.page.locator(".cue")
    expect(cue).to_have_text("YOUR TURN: TRADE, OR PASS.")

    ben.client.move(table, move="trade", target="ariel", give="AD", take="KC")
    expect(cue).to_have_text("YOUR TURN: GIVE YOUR LINE.")
    ben.client.move(table, move="recite", text="Our revels now are ended. These our actors")
    expect(cue).to_have_text("ARIEL TO ANSWER.")
    expect(ben.stage.locator("q").first).to_contain_text("Our revels now are ended")
    others.move(table, seat="ariel", move="pass")
    expect(ben.page.locator(".status h2")).to_contain_text("TRICK 3 OF 12")
    assert title.evaluate("font => font.isConnected"), "Unchanged words are not translated afresh."


@pytest.mark.parametrize("old", [True, False])
def test_only_an_old_browser_is_told_that_it_is_too_old(server, visitor, old):
    page = visitor()
    if old:
        page.add_init_script("delete window.HTMLDialogElement")
        page.route("**/static/home-*.js", lambda route: route.abort())
    page.goto(server.url)
    expect(page.get_by_text("This browser is too old for Revels")).to_have_count(int(old))
