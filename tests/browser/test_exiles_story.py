"""A story kept on paper, struck words gone from every page, and typed words kept as they were meant."""

import pytest
from playwright.sync_api import expect

from revels.games.exiles.plots.catalog import plots
from tests.browser.exiles_stage import Player, seated
from tests.games.exiles.troupe import Troupe
from tests.harness import assert_accessible, eventually

pytestmark = pytest.mark.slow


@pytest.fixture
def ann(visitor):
    return Player(visitor(reduced_motion="reduce"))


def test_a_scene_played_aloud_leaves_its_story_in_a_shared_playscript(server, ann, visitor):
    play = Troupe(plot="sand")
    seated(server, play.record(), dict.fromkeys(play.state.seats, ann.page), meeting="room")
    expect(ann.page.get_by_text("Here is an isle where everything is taxed")).to_be_visible()
    ann.tap("Open a scene", "Enter")
    ann.write("What do you want?", "The only boat")
    ann.tap("Temper 4*", "Temper 1*", "Told aloud")
    ann.tap("Blade 4*", "Temper 4*", "Ascend*", "Told aloud")
    ann.write("How was Ann’s Loyalty betrayed?", "She left her crew on the reef.")
    assert_accessible(ann.page)
    ann.tap("Tell how", "Close scene")
    ann.write("The scene, in one line", "They fell out over a boat.")
    ann.tap("Close the scene", "More", "Fill in the blanks")
    ann.write("Where and when was this scene?", "A black shore.")
    assert_accessible(ann.page)
    ann.page.keyboard.press("Enter")
    expect(ann.page.get_by_label("Where and when was this scene?")).to_be_hidden()
    ann.tap("Close", "Book")
    ann.book("Script")
    with ann.page.expect_download() as saving:
        ann.page.get_by_role("link", name="Web page").click()
    assert "A black shore." in saving.value.path().read_text("utf-8")
    ann.tap("Share the play", "Make a link")
    expect(ann.page.get_by_text("Only this computer can open")).to_be_visible()

    reader = visitor()
    reader.goto(ann.page.locator(".share-link").inner_text())
    for words in (
        plots()["sand"].premise,
        "At stake: The only boat.",
        "left her crew",
        "fell out over a boat",
    ):
        expect(reader.locator("article")).to_contain_text(words)
    assert_accessible(reader)
    ann.tap("Withdraw it")
    expect(reader.locator("main")).to_contain_text("This play is no longer shared.")
    assert reader.reload().status == 404
    expect(reader.locator("main .lede")).to_have_text("This play is no longer shared.")
    assert_accessible(reader)


def test_struck_words_leave_every_open_page(server, ann):
    play = Troupe().scene("ann", "ben")
    play.do("ben", "rewrite", name="Ben", loyalty="Something vile", legacy="I made peace", token="A key")
    table, others = seated(server, play.record(), {"ann": ann.page})
    others.move(table, seat="ben", move="dispute", target="ann", gift="temper")
    ann.tap("Temper 1*", "Let it pass untold", "Conflict", "Blade 4*")
    ann.is_told("Ben must answer")
    others.move(table, seat="ben", move="defend", gift="temper")
    ann.tap("Decline*")
    ann.is_told("Will Ben pay")
    others.move(table, seat="ben", move="ascend")
    expect(ann.page.locator("#announcer")).to_contain_text("vile")
    printed, left, replay = (ann.page.context.new_page() for _ in range(3))
    for page in (printed, left):
        page.goto(f"{server.url}/t/{table}/playscript")
    left.goto(f"{server.url}/rules/exiles")
    replay.goto(f"{server.url}/record?table={table}")
    for page in (printed, replay):
        expect(page.locator("main")).to_contain_text("vile")

    ann.tap("X-card*")
    ann.stage.get_by_role("button", name="Strike: Something vile").click()
    ann.tap("Strike them")
    left.go_back()
    for page in (ann.page, printed, left, replay):
        eventually(lambda page=page: "vile" not in page.content() and "Ben" in page.inner_text("main"))
    expect(printed.locator("article")).to_contain_text("I made peace")
    with replay.expect_download() as saving:
        replay.get_by_role("button", name="Download the record").click()
    assert "vile" not in saving.value.path().read_text("utf-8")


def test_typed_words_are_neither_lost_nor_changed(server, visitor):
    ann = Player(visitor(reduced_motion="reduce", has_touch=True, is_mobile=True))
    play = Troupe().scene("ann", "ben")
    play.do("ben", "title", text="The Boat")
    table, others = seated(server, play.record(), {"ann": ann.page})
    ann.tap("More", "Rename the play")
    expect(ann.page.get_by_label("Its title")).to_have_value("The Boat")
    ann.write("Its title", "The Boat, or")
    ann.tap("Close", "More", "Rename the play", "Inspire me")
    eventually(lambda: ann.page.get_by_label("Its title").input_value().startswith("The Boat, or "))
    ann.tap("Close")

    ann.line.press_sequentially("One line,\nAnd then the next.")
    others.move(table, seat="ben", move="close")
    others.move(table, seat="cat", move="open")
    expect(ann.page.get_by_role("alert").filter(has_text="The stage changed")).to_be_visible()
    ann.tap("Send", "Enter")
    ann.is_told("Speak")
    ann.tap("Send")
    ann.reads("And then the next.")
    lines = others.look(table)["view"]["script"]["lines"]
    sent = [(line["speaker"], line["text"]) for line in lines if "One line" in line["text"]]
    assert sent == [("Ann", "One line,\nAnd then the next.")]


def test_an_aside_or_a_correction_leaves_the_guides_prompt_true(server, ann):
    ann.page.goto(f"{server.url}/learn/exiles")
    ann.tap("Go on", "Go on")
    expect(ann.line).to_have_value("Then he must learn to swim.")
    ann.page.get_by_label("How it is delivered").select_option(label="Aside")
    ann.tap("Send", "Correct: Then he must*")
    ann.write("Your words", "I do not like him.")
    ann.tap("Correct")
    ann.reads("I do not like him.")
    expect(ann.line).to_have_value("Then he must learn to swim.")
    ann.tap("Send")
    expect(ann.page.get_by_text("A conflict! No dice").first).to_be_visible()


def test_a_shared_screen_keeps_time_for_the_evening(server, ann):
    play = Troupe()
    play.act()
    table, others = seated(server, play.record(), {"ann": ann.page})
    ann.page.clock.install()
    ann.page.goto(f"{server.url}/t/{table}?screen")
    ann.page.get_by_label("Keep time for the evening").select_option("60")
    timer = ann.page.get_by_role("timer", name="The evening")
    expect(timer).to_contain_text("12 min for Act I")
    ann.page.clock.fast_forward("17:00")
    expect(timer).to_contain_text("Time to finish Act I")
    ann.page.reload()
    expect(timer).to_contain_text("Time to finish Act I")
    assert_accessible(ann.page)
    (vote,) = others.move(table, seat="ben", move="end_act")["table"]["votes"]
    answer = {"id": "yes", "action": {"do": "vote", "vote": vote["id"], "agree": True}}
    ann.page.request.post(f"{server.url}/api/tables/{table}/actions", data=answer)
    expect(timer).to_contain_text("10 min for Act II")
