"""Drafts, reloads, safety tools, absences and access, on the real stage."""

import re

import pytest
from playwright.sync_api import expect

from revels.records.jsonl import Record, write_record
from tests.browser.exiles_stage import Player, seated
from tests.browser.keyboard import press
from tests.games.exiles.troupe import Troupe, bundled, sheet
from tests.harness import assert_accessible, eventually


@pytest.fixture
def ann(visitor):
    return Player(visitor(reduced_motion="reduce"))


def test_e15_enter_during_composition_sends_nothing(server, ann):
    table, others = seated(server, Troupe().scene("ann", "ben").record(), {"ann": ann.page})
    ann.line.focus()
    keyboard = ann.page.context.new_cdp_session(ann.page)
    keyboard.send("Input.imeSetComposition", {"text": "あらし", "selectionStart": 3, "selectionEnd": 3})
    keyboard.send(
        "Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229}
    )
    keyboard.send("Input.insertText", {"text": "嵐"})
    ann.line.press("Enter")
    ann.reads("嵐")
    assert [line["text"] for line in others.look(table)["view"]["script"]["lines"] if line["speaker"]] == [
        "嵐"
    ]


def test_e16_a_draft_and_its_caret_survive_other_moves_a_refusal_and_a_reload(server, ann):
    table, others = seated(server, Troupe().scene("ann", "ben").record(), {"ann": ann.page})
    ann.line.press_sequentially("Hold, sir")
    ann.line.evaluate("field => field.setSelectionRange(4, 4)")
    for move, told in [
        ({"move": "speak", "text": "Draw!"}, "Speak"),
        ({"move": "dispute", "target": "ann", "gift": "policy"}, "challenges you"),
    ]:
        others.move(table, seat="ben", **move)
        ann.reads("Draw!")
        ann.is_told(told)
        ann.page.keyboard.type("!")
    expect(ann.line).to_have_value("Hold!!, sir")
    others.act(table, do="away", seat="ben")
    others.move(table, seat="cat", move="enter")
    others.move(table, seat="cat", move="close")
    ann.is_told("The stage is bare")
    ann.page.keyboard.press("Enter")
    expect(
        ann.page.get_by_role("alert").filter(has_text="The scene ended while you were writing")
    ).to_be_visible()
    ann.page.reload()
    expect(ann.line).to_have_value("Hold!!, sir")


@pytest.mark.slow
def test_e6_e19_a_tie_survives_a_reload_and_is_played_by_keyboard_and_announced(server, ann):
    play = Troupe().scene("ann", "ben")
    play.clash("ann", "ben", "blade", "temper")
    table, others = seated(server, play.record(), {"ann": ann.page})
    house = ann.page.locator(".game-screen")
    expect(house).to_contain_text("Will you pay to win?")
    before = house.inner_text()
    ann.page.reload()
    expect(house).to_have_text(before, use_inner_text=True)

    press(ann.button("Decline*"))
    ann.is_told("Will Ben pay")
    expect(ann.page.get_by_role("region", name="Your part")).to_be_focused()
    others.move(table, seat="ben", move="ascend")
    expect(ann.page.locator("[aria-live]").filter(has_text="Ben ascends and prevails")).to_be_attached()
    press(ann.button("Let it pass untold"))
    ann.is_told("The conflict is settled")


@pytest.mark.slow
def test_a_strike_and_a_correction_reach_pages_that_are_already_loaded(server, ann, visitor):
    play = Troupe().scene("ann", "ben")
    play.do("ben", "speak", text="Something vile.")
    play.do("ann", "speak", text="A tpyo.")
    for number in range(40):
        play.do("ben", "speak", text=f"Filler {number}.")
    cat = Player(visitor(1280, 800))
    table, _ = seated(server, play.record(), {"ann": ann.page, "cat": cat.page})
    for player in (ann, cat):
        player.tap("Earlier in the play")
        player.reads("Something vile.")
    ann.tap("Correct: A tpyo.")
    ann.write("Your words", "A typo.")
    ann.tap("Correct")
    cat.reads("A typo.")

    ann.tap("X-card*")
    cat.is_told("The X-card is up")
    ann.tap("Strike: Something vile.", "Strike them")
    cat.reads("Words struck out")
    expect(cat.script).not_to_contain_text("vile")
    cat.reads("Filler 0.")
    cat.tap("Lower the card and play on")
    ann.is_told("Speak")
    assert "vile" not in ann.page.request.get(f"{server.url}/api/tables/{table}/playscript").text()


@pytest.mark.slow
def test_coming_back_shows_what_happened_and_what_is_waiting(server, ann):
    play = Troupe().scene("ann", "ben")
    table, others = seated(server, play.record(), {"ann": ann.page}, meeting="post")
    bookmark = f"{server.url}/api/tables/{table}/bookmark"
    eventually(lambda: ann.page.request.get(bookmark).json()["moves"] == len(play.moves))
    ann.page.goto("about:blank")
    for number in range(25):
        others.move(table, seat="ben", move="speak", text=f"Letter {number}.")
    others.move(table, seat="ben", move="dispute", target="ann", gift="policy")
    ann.page.goto(f"{server.url}/t/{table}")
    expect(ann.page.get_by_text("26 lines to read. The play is waiting for you.")).to_be_in_viewport()
    expect(ann.page.get_by_text("Letter 0.")).to_be_in_viewport()
    ann.tap("Policy 2*")
    expect(ann.page.get_by_text("Since you left")).to_be_hidden()
    expect(ann.script.get_by_text("Ben prevails.")).to_be_in_viewport()


@pytest.mark.slow
def test_a_shared_screen_shows_the_stage_and_who_is_writing_but_no_controls(server, ann):
    table, _ = seated(server, Troupe().scene("ann", "ben").record(), {"ann": ann.page})
    ann.tap("Book")
    ann.book("Act")
    with ann.page.expect_popup() as opening:
        ann.page.get_by_role("link", name="Open the stage for a shared screen").click()
    screen = Player(opening.value)
    expect(screen.stage).to_contain_text("Player ben")
    expect(screen.page.get_by_role("region", name="Your part").get_by_role("button")).to_have_count(0)
    ann.tap("Close")
    ann.line.press_sequentially("Hark")
    expect(screen.page.get_by_text("Ann is writing…")).to_be_visible()
    assert table in screen.page.url


def test_a_barred_move_says_why_and_the_table_can_waive_it(server, ann):
    table, others = seated(server, Troupe().scene("ann").record(), {"ann": ann.page})
    ann.tap("More", "Close the scene*")
    expect(ann.page.get_by_role("link", name="Rule X6")).to_have_attribute(
        "href", re.compile("rules/exiles#X6$")
    )
    ann.tap("Ask the table to waive this, once")
    (vote,) = eventually(lambda: others.look(table)["table"]["votes"])
    others.act(table, do="vote", vote=vote["id"], agree=True)
    ann.tap("More", "Close the scene")
    ann.is_told("The stage is bare")


@pytest.mark.slow
def test_a_late_player_plays_an_npc_at_once_and_makes_a_hero_for_the_next_act(server, ann, visitor):
    table, _ = seated(server, Troupe(("ben", "cat", "ann")).scene("ben", "cat").record(), {"ann": ann.page})
    late = Player(visitor())
    late.page.request.post(f"{server.url}/api/tables/{table}/seats", data={"name": "Eve"})
    late.page.goto(f"{server.url}/t/{table}")
    late.tap("Enter as…", "Inspire me")
    expect(late.page.get_by_label("Someone new")).not_to_have_value("")
    late.page.get_by_role("dialog").get_by_role("button", name="Enter", exact=True).click()
    late.is_told("Speak to the heroes")
    late.tap("Make your hero", "Leave it all to fate", "Come ashore")
    ann.tap("Write an Exile", "Inspire me", "Pass sentence")
    late.tap("Book")
    expect(late.page.get_by_text("From the next act")).to_be_visible()


def test_the_longest_words_and_six_heroes_fit_a_phone(server, ann):
    play = Troupe(("ann", "ben", "c", "d", "e", "f"), ready=False)
    for seat in play.state.seats:
        scores = (2, 3, 4, 1) if seat == "ben" else (4, 2, 1, 3)
        play.do(seat, "create", **sheet(seat, scores, name="W" * 80, loyalty="W" * 400))
    for place, seat in enumerate(play.state.seats):
        play.do(play.state.seats[place - 1], "exile", hero=seat)
    play.scene(*play.state.seats).do("c", "swear", text="W" * 4000)
    play.clash("ann", "ben", "blade", "temper")
    play.do("ann", "decline")
    seated(server, play.record(), {"ben": ann.page})
    expect(ann.button("Ascend*")).to_be_in_viewport()
    boxes = ann.page.locator("html, .script, .action-bar-inside")
    assert boxes.evaluate_all("all => all.map(box => box.scrollWidth - box.clientWidth)") == [0, 0, 0]
    ann.tap("Ascend*")
    ann.reads("is betrayed")


def test_the_backcloth_is_lit_for_the_hour_that_a_scene_names_or_else_for_the_act(server, ann):
    table, others = seated(server, Troupe().scene("cat", "ben").record(), {"ann": ann.page})
    backcloth = ann.page.locator(".backcloth")
    expect(backcloth).to_have_class("backcloth at-morning")
    others.move(table, seat="cat", move="close")
    ann.write("Where and when is the scene?", "A knight’s tomb, by moonlight.")
    ann.tap("Open a scene")
    expect(backcloth).to_have_class("backcloth at-night")


def test_a_notice_never_covers_the_x_card(server, ann):
    table, others = seated(server, Troupe().scene("ann", "ben").record(), {"ann": ann.page})
    card = ann.button("X-card*").bounding_box()
    others.act(table, do="away", seat="dev")
    notice = ann.page.locator(".latest-talk").bounding_box()
    assert notice["y"] >= card["y"] + card["height"]


def until(move, nth=0, *, less=0):
    record = bundled()
    stop = [place for place, each in enumerate(record.moves, start=1) if each.move == move][nth]
    return write_record(Record(record.game, record.header, record.moves[: stop - less]))


@pytest.mark.parametrize(("theme", "width"), [("light", 360), ("dark", 1280)])
@pytest.mark.slow
def test_every_screen_is_accessible(server, visitor, theme, width):
    player = Player(visitor(width, color_scheme=theme, reduced_motion="reduce"))
    page = player.page

    def visit(record, seats, *taps):
        table, _ = seated(server, record, dict.fromkeys(seats, page))
        player.tap(*taps)
        assert_accessible(page)
        return table

    visit(until("defend"), ["oriana"])
    visit(until("swear", 1), ["oriana"], "More", "Confess or accuse")
    table = visit(until("crown", less=1), ["oriana", "lucan", "hesper", "crake"])
    page.get_by_role("radio", name="Amanda").check()
    player.tap("Give the crown")
    player.reads("The curtain call")
    page.get_by_label("Whose epilogue").select_option("crake")
    expect(player.button("Correct: They took a boy*")).to_be_attached()
    assert_accessible(page)
    page.goto(f"{server.url}/t/{table}/playscript")
    assert_accessible(page)
    visit(until("title"), ["oriana"], "Blade*")
    visit(until("exile", -1), ["oriana"])
    visit(until("dispute", less=1), ["oriana"], "Conflict")
