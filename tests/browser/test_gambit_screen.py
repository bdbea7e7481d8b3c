"""The card table, a moment at a time."""

import json
import re

import pytest
from playwright.sync_api import expect

from revels.games.gambit.cards import DECK
from revels.games.gambit.options import PRESETS
from tests.browser.gambit_table import Player, face
from tests.games.gambit.set_deal import set_table, two_tricks
from tests.harness import assert_accessible, eventually, guest

REVELS = "Our revels now are ended. These our actors,"


@pytest.fixture
def seated(server, visitor):
    """Prospero and Ariel after two tricks, with Prospero about to trade."""

    def seat(*, cards=None, aids=None, device=None, **options):
        table = set_table(guest(server), two_tricks() if cards is None else cards, **options)
        context = {"reduced_motion": "reduce", **(device or {})}
        players = [Player(server, visitor(**context), table, name) for name in ("prospero", "ariel")]
        for player, name in zip(players, ("Ben", "Ann"), strict=True):
            player.sit(name)
        players[0].client.act(table, do="configure", aids=aids or {}, settings={"level": 1})
        players[0].client.start(table)
        return players

    return seat


def ask(ben):
    ben.client.move(ben.table, move="trade", target="ariel", give="AD", take="KC")


@pytest.mark.slow
def test_r8_by_heart_with_a_refused_line_an_appeal_and_a_line_to_rehearse(seated):
    ben, ann = seated(recitation="by_heart")
    ben.open()
    ann.open()
    ben.trade("ariel", "AD", "KC")

    line = ben.page.get_by_label("Give a line by or about Prospero")
    line.fill("Let your indulgence set me free.")
    line.press("Enter")
    expect(ben.page.get_by_role("link", name="Rule R5")).to_be_visible()
    line.fill("Our revels now are over. Those our actors")
    ben.page.reload()
    expect(line).to_have_value("Our revels now are over. Those our actors")
    line.press("Enter")

    # E6: the held verdict survives a reload too.
    expect(ben.button("Appeal to the table")).to_be_visible()
    expect(ann.page.locator(".cue")).to_have_text("Prospero may ask the table to judge.")
    before = ben.stage.text_content()
    ben.page.reload()
    expect(ben.stage).to_have_text(before)
    assert_accessible(ben.page)
    ben.button("Appeal to the table").click()
    expect(ben.stage).to_contain_text("The others are deciding")
    expect(ann.page.locator(".cue")).to_have_text("The table is voting.")
    ann.button("Yes").click()

    expect(ann.stage).to_contain_text("The table allows it")
    expect(ann.stage).to_contain_text("Prospero recites: Our revels now are over")
    expect(ann.stage.get_by_role("link", name="Rule R6")).to_have_count(0)
    assert "foretold" not in ann.page.content() + ben.page.content()
    ann.button("I don’t know it").click()
    for player in (ann, ben):
        expect(player.stage).to_contain_text("As I foretold you")
        expect(player.stage).to_contain_text("The trade is made")
    assert "/play/4.1#line-" in ann.stage.get_by_role("link", name="Act 4, Scene 1").get_attribute("href")
    ann.button("Rehearse the next line").click()
    expect(ann.button("Added to your rehearsal")).to_be_visible()


@pytest.mark.slow
def test_g9_aloud_the_other_player_gives_the_verdict(seated):
    ben, ann = seated(recitation="table")
    ask(ben)
    ben.open()
    ann.open()
    ben.button("I have said it").click()
    ann.button("Yes").click()
    ann.button("I have said it").click()
    ben.button("Yes").click()
    expect(ben.stage).to_contain_text("Answered! The trade is off")


def test_a_card_or_a_target_that_cannot_be_chosen_says_why(seated):
    ben, ann = seated(recitation="off")
    ben.open()
    expect(ben.page.get_by_role("region", name="Caliban")).to_contain_text("Prospero may never ask Caliban")
    expect(ben.page.get_by_role("region", name="Miranda")).to_contain_text("Miranda has no won cards")
    ben.button("No trade").click()
    expect(ben.card("2S")).to_be_visible()
    heart = ben.hand.get_by_role("button", name=face("6H"))
    heart.hover()
    heart.click(force=True)
    expect(ben.page.locator(".toast")).to_contain_text("may not lead a heart")
    assert ben.page.get_by_role("link", name="Rule G5").get_attribute("href").endswith("/rules/gambit#G5")
    assert len(ann.look()["view"]["trick"]) == 0


def test_a_hint_points_to_a_card_and_a_table_can_turn_hints_off(seated):
    ben, _ = seated(recitation="off")
    ben.client.move(ben.table, move="pass")
    ben.open()
    ben.button("Hint").click()
    expect(ben.hand.get_by_role("button", name="suggested", disabled=False)).to_have_count(1)
    expect(ben.news).to_contain_text(ben.page.locator(".advice").text_content())
    ben.client.act(ben.table, do="configure", settings={"hints": False})
    expect(ben.button("Hint")).to_have_count(0)


@pytest.mark.slow
def test_a_whole_hand_stays_on_a_phones_screen_with_or_without_a_hint(seated):
    _, ann = seated(cards="")
    ann.open()
    last = ann.page.locator(".hand .playing-card").last
    expect(last).to_be_in_viewport(ratio=1)
    ann.button("Hint").click()
    expect(ann.hand.get_by_role("button", name="suggested")).to_have_count(1)
    expect(last).to_be_in_viewport(ratio=1)
    assert ann.page.evaluate("scrollY") == 0


@pytest.mark.slow
def test_e18_a_four_colour_deck_is_offered_and_remembered(seated):
    _, ann = seated(cards="")
    ann.open()
    colours = "(cards) => new Set(cards.map((card) => getComputedStyle(card).color)).size"
    cards = ann.page.locator(".hand .playing-card")
    assert cards.evaluate_all(colours) == 2
    ann.button("Goals, deck and sound").click()
    ann.page.get_by_label("Four-colour deck").check()
    ann.page.get_by_label("Sound", exact=True).check()
    assert_accessible(ann.page)
    ann.open()
    assert cards.evaluate_all(colours) == 4
    # In greyscale too, the one legal card stands out: it is raised, and the rest are darkened.
    filters = cards.evaluate_all("(all) => all.map((c) => getComputedStyle(c).filter)")
    assert filters.count("none") == 1


@pytest.mark.parametrize(("motion", "flies"), [("no-preference", True), ("reduce", False)])
@pytest.mark.slow
def test_traded_cards_fly_unless_motion_is_reduced(seated, motion, flies):
    ben, ann = seated(recitation="off", device={"reduced_motion": motion})
    ann.open()
    ann.page.evaluate("""() => {
        window.flown = [];
        new MutationObserver((changes) => flown.push(...changes.flatMap((c) => [...c.addedNodes])
            .filter((n) => n.className === 'flying-card').map((n) => n.firstChild.ariaLabel))
        ).observe(document.body, {childList: true});
    }""")
    ask(ben)
    expect(ann.page.get_by_role("list", name="Ariel’s won cards")).to_contain_text("diamonds: ace")
    assert sorted(ann.page.evaluate("flown")) == (
        ["ace of diamonds", "king of clubs, Naples"] if flies else []
    )


@pytest.mark.slow
def test_e1_a_spectator_sees_the_table_and_no_hand(seated, visitor):
    ben, _ = seated(recitation="prompted")
    ask(ben)
    page = visitor()
    page.goto(ben.url)
    expect(page.get_by_role("region", name="The recitation")).to_contain_text("Prospero asks Ariel")
    expect(page.locator("[data-card]")).to_have_count(8)
    assert not any(line in page.content() for line in ben.look()["view"]["offer"])


SMALL_TARGETS = """[...document.querySelectorAll('.gambit button')]
    .filter((b) => Math.min(b.offsetWidth, b.offsetHeight) < 44).map((b) => b.ariaLabel ?? b.textContent)"""


@pytest.mark.parametrize(("theme", "width"), [("light", 360), ("dark", 1280)])
@pytest.mark.slow
def test_each_moment_is_accessible(seated, theme, width):
    ben, ann = seated(
        recitation="by_heart", aids={"prompted": ["ariel"]}, device={"color_scheme": theme, "width": width}
    )

    def check(player, shown):
        expect(shown).to_be_visible()
        assert_accessible(player.page)
        assert player.page.evaluate(SMALL_TARGETS) == []

    ben.open()
    check(ben, ben.button("No trade"))
    ask(ben)
    check(ben, ben.button("I have no line"))
    ben.client.move(ben.table, move="recite", text=REVELS)
    ann.open()
    check(ann, ann.stage.get_by_role("button", name="As I foretold you"))
    ann.button("I don’t know it").click()
    check(ben, ben.button("Go on"))
    ben.button("Go on").click()
    check(ben, ben.card("2S"))
    if width == 360:
        assert ben.page.evaluate("document.documentElement.scrollHeight") == 740


def test_g11_miranda_is_told_before_her_fourth_trick_and_after(server, visitor):
    clubs, others = DECK[36:], DECK[:36]
    deal = {"miranda": clubs, "ariel": others[:12], "caliban": others[12:24], "prospero": others[24:]}
    header = {"revels": 1, "game": "gambit", "options": {}, "deal": deal}
    # Miranda holds every club, so she takes each trick that she leads.
    plays = [{"seat": seat, "move": "play", "card": deal[seat][-n]} for n in (2, 3, 4) for seat in deal]
    table = guest(server).table(record="\n".join(map(json.dumps, [header, *plays])))
    player = Player(server, visitor(reduced_motion="reduce"), table, "miranda")
    player.sit("Mia")
    player.client.start(table)
    player.open()
    expect(player.page.locator(".caution")).to_contain_text("One more trick and Miranda can never")
    player.card("AC").click()
    expect(player.page.locator(".caution")).to_contain_text("With four tricks, Miranda can never")
    expect(player.page.get_by_role("region", name="Miranda")).to_contain_text("Out of reach")


@pytest.mark.slow
def test_the_lobby_sets_a_preset_a_handicap_and_house_rules(server, visitor):
    player = Player(server, visitor(1280, 800), guest(server).table("gambit"), "ariel")
    player.sit_by_clicking("Ann")
    page = player.page

    def stored(part, **expected):
        eventually(lambda: expected.items() <= player.look()["table"][part].items(), str(expected))

    argument = page.get_by_role("region", name="How it goes")
    expect(argument).to_contain_text("Take tricks")
    expect(argument).not_to_contain_text("house rules")
    page.get_by_role("heading", name="Rules and settings").click()
    page.get_by_role("radio", name="Balanced").click()
    expect(argument).to_contain_text("house rules")
    stored("options", **PRESETS["balanced"].as_json())
    expect(page.get_by_role("radio", name=re.compile(r"Balanced.*Caliban ?\d+%"))).to_be_checked()
    page.get_by_label("Prompt Ariel").click()
    stored("aids", prompted=["ariel"])
    page.get_by_label("Acts studied").select_option(label="Acts 1 and 2")
    stored("aids", last_act=2)
    page.get_by_text("House rules", exact=True).click()
    page.get_by_label("Act III ends with no winner after").select_option(label="No limit")
    stored("options", act3_turns=None)
    assert_accessible(page)
