import io
import unicodedata

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from revels.games.gambit.cast import SEATS
from revels.games.gambit.goals import goal
from revels.games.gambit.house_rules import house_rules
from revels.games.gambit.options import PRESETS
from revels.referee.recitation import FAIR_LINE
from tests.browser.guided import button
from tests.harness import assert_accessible
from tests.learners import reciting, seat_browser

pytestmark = pytest.mark.slow

PAGES = [
    ("Miranda’s Gambit", "never asks Caliban", "one last turn", FAIR_LINE, "Tim Bryant"),
    (
        "overthrown Duke",
        "No spades",
        "Only hearts",
        "No diamonds",
        "Only clubs",
        "never ask Caliban",
        "never ask Ariel",
    ),
    ("Prospero’s crib", "Our revels now are ended", "As I foretold you"),
    ("Miranda’s crib", "O brave new world", "That has such people in't"),
    ("Ariel’s crib", "Full fathom five", "Of his bones are coral made", "turned into coral"),
    ("Caliban’s crib", "the isle is full of noises", "Sounds and sweet airs"),
    ("Exiles", "The loser tells what happens", "have the best Divine"),
    ("A Hero in Exile", "What would you die for?", "Found a way home"),
]
SPILLING = """() => [...document.querySelectorAll(".forme, .columns, .character")]
    .filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
    .map((box) => box.closest(".leaf").ariaLabel)"""


def squeezed(text):
    """A PDF keeps neither spaces nor ligatures faithfully."""
    return "".join(unicodedata.normalize("NFKC", text).split())


def printed(page, paper="A4"):
    return [squeezed(leaf.extract_text()) for leaf in PdfReader(io.BytesIO(page.pdf(format=paper))).pages]


@pytest.mark.parametrize(("paper", "theme", "width"), [("A4", "light", 360), ("Letter", "dark", 1280)])
def test_the_whole_kit_is_eight_pages_with_nothing_cut_off(server, visitor, paper, theme, width):
    page = visitor(width, color_scheme=theme)
    page.goto(f"{server.url}/print")
    expect(button(page, "Print 8 pages")).to_be_enabled()
    page.evaluate("document.fonts.ready")
    assert page.evaluate(SPILLING) == []
    assert_accessible(page)
    for text, phrases in zip(printed(page, paper), PAGES, strict=True):
        assert [phrase for phrase in phrases if squeezed(phrase) not in text] == []
        assert squeezed("The print kit") not in text


def test_the_rules_and_the_cards_can_be_printed_for_balanced(server, visitor):
    page = visitor()
    page.goto(f"{server.url}/print")
    page.get_by_label("Rules to play by").select_option(label="Balanced")
    expect(button(page, "Print 8 pages")).to_be_enabled()
    assert page.evaluate(SPILLING) == []
    rules, cards, *_ = printed(page)
    assert all(squeezed(rule) in rules for rule in house_rules(PRESETS["balanced"]))
    assert squeezed("last turn") not in rules
    assert all(squeezed(goal(seat, PRESETS["balanced"])) in cards for seat in SEATS)
    assert cards.count(squeezed("with 2 tricks or more")) == 4


def test_only_the_chosen_sheets_are_printed(server, visitor):
    page = visitor()
    page.goto(f"{server.url}/print")
    for sheet in ("Rules of Gambit", "Character cards", "Rules of Exiles"):
        page.get_by_role("checkbox", name=sheet).uncheck()
    page.get_by_label("Lines from").select_option(label="Act 1")
    page.get_by_label("How many heroes").select_option(label="3")
    expect(button(page, "Print 7 pages")).to_be_enabled()
    assert page.evaluate(SPILLING) == []
    pages = printed(page)
    assert [squeezed("A Hero in Exile") in text for text in pages] == [False] * 4 + [True] * 3
    assert (squeezed("Full fathom five") in pages[2], squeezed("Where the bee") in pages[2]) == (True, False)

    for sheet in ("Cribs", "Hero sheet"):
        page.get_by_role("checkbox", name=sheet).uncheck()
    expect(button(page, "Choose a sheet")).to_be_disabled()


def test_the_cribs_are_kept_from_a_player_who_is_reciting_by_heart(server, visitor):
    party, player = reciting(server)
    page = seat_browser(visitor(), server, player)
    page.goto(f"{server.url}/print")
    expect(page.get_by_role("heading", name="The book is shut")).to_be_visible()
    assert "fathom" not in page.content()
    assert player.get("/api/print/cribs").status_code == 403
    assert player.post("/api/guides/gambit", json={"turns": []}).status_code == 403
    player.move(party.id, move="pass")
    expect(page.get_by_text("Full fathom five")).to_be_visible()
