"""A story kept on paper, struck words gone from every page, and typed words kept as they were meant."""

import pytest
from playwright.sync_api import expect

from revels.games.exiles.plots.catalog import SOURCES, plots
from tests.browser.exiles_stage import Player, seated
from tests.browser.guided import walk_exiles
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


def test_struck_words_leave_open_sheets_and_a_replays_announcements(server, ann):
    play = Troupe().scene("ann", "ben")
    first, second = (play.do("ann", "speak", text=text) for text in ("Something vile", "Something foul"))
    table, others = seated(server, play.record(), {"ann": ann.page})
    replay = ann.page.context.new_page()
    replay.goto(f"{server.url}/record?table={table}")
    for step in ("Previous move", "Previous move", "Next move"):
        replay.get_by_role("button", name=step, exact=True).click()
    expect(replay.locator("#announcer")).to_contain_text("vile")

    others.act(table, do="x_card", raised=True)
    ann.tap("Strike: Something vile")
    others.act(table, do="strike", line=first)
    for page in (ann.page, replay):
        expect(page.locator("body")).not_to_contain_text("vile")

    others.act(table, do="x_card", raised=False)
    ann.tap("Correct: Something foul")
    ann.write("Your words", "Something foul, and more")
    others.act(table, do="x_card", raised=True)
    others.act(table, do="strike", line=second)
    expect(ann.page.get_by_role("dialog")).to_be_hidden()
    eventually(lambda: "foul" not in ann.page.content() + ann.page.evaluate("JSON.stringify(localStorage)"))


def test_a_withdrawn_link_leaves_another_players_open_sheet(server, ann):
    table, others = seated(server, Troupe().scene("ann", "ben").record(), {"ann": ann.page})
    ann.tap("Book")
    ann.book("Script")
    ann.tap("Share the play", "Make a link")
    expect(ann.page.locator(".share-link")).to_be_visible()
    assert others.delete(f"/api/tables/{table}/share").is_success
    expect(ann.page.locator(".share-link")).to_be_hidden()


def with_facts():
    play = Troupe()
    play.do("table", "plot", plot="names", plot_file=SOURCES["names"])
    return play.scene("ann", "ben")


def test_people_change_what_is_true_by_a_stake_or_by_their_own_words(server, visitor):
    ann = Player(visitor(1280, 800, reduced_motion="reduce"))
    play = with_facts()
    seated(server, play.record(), dict.fromkeys(play.state.seats, ann.page))
    card = ann.page.locator(".facts")
    ann.tap("Conflict")
    ann.page.get_by_role("radio", name="To give the Duke back his seal").check()
    assert_accessible(ann.page)
    ann.tap("Blade 4*", "Blade 2*", "The seal goes back to the Duke*")
    expect(card).to_contain_text("The Duke has his seal")
    ann.tap("Conflict")
    expect(ann.page.get_by_role("dialog").get_by_role("radio")).to_have_count(2)
    ann.write("What do you want?", "A word with Amanda")
    ann.tap("Policy 3*", "Policy 2*", "Let it pass untold")
    expect(card).to_contain_text("Ben fought for “A word with Amanda”, and won.")
    ann.tap("Player ben")
    ann.tap("Did your win change what is true?")
    ann.page.get_by_role("radio", name="Amanda has a castaway’s help").check()
    ann.tap("Make it so")
    expect(card).to_contain_text("Amanda has a castaway’s help")


def test_a_small_phone_keeps_its_script_when_playing_aloud(server, visitor):
    ann = Player(visitor(320, 568, reduced_motion="reduce"))
    play = with_facts()
    seated(server, play.record(), dict.fromkeys(play.state.seats, ann.page), meeting="room")
    expect(ann.button("Conflict")).to_be_in_viewport()
    assert ann.script.bounding_box()["height"] > 120
    ann.tap("Conflict", "Blade 4*")
    ann.is_told("Ann challenges you")


def test_a_notice_leaves_the_controls_clear_on_a_phone_on_its_side(server, visitor):
    ann = Player(visitor(640, 360, reduced_motion="reduce"))
    table, others = seated(server, Troupe().scene("ann", "ben").record(), {"ann": ann.page})
    others.act(table, do="away", seat="dev")
    notice = ann.page.locator(".latest-talk").bounding_box()
    assert notice["x"] + notice["width"] <= ann.page.locator(".action-bar").bounding_box()["x"]


@pytest.mark.parametrize("size", [(320, 568), (640, 360)])
def test_the_guides_tie_is_whole_on_a_small_phone(server, visitor, size):
    page, seen = visitor(*size, reduced_motion="reduce"), []

    def look(words):
        for stake in page.locator(".stake").all() if words == "Four against four" else ():
            expect(stake).to_be_in_viewport(ratio=1)
            seen.append(stake)

    page.goto(f"{server.url}/learn/exiles")
    walk_exiles(page, look, pay=True)
    assert len(seen) == 2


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
