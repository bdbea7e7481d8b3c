"""A puzzle on a phone."""

import pytest
from playwright.sync_api import expect

from revels.games.gambit import tricks
from revels.puzzles.collection import puzzles
from revels.puzzles.tries import judge, winning_move
from tests.browser.reach import SCREENS, assert_in_reach
from tests.browser.seats import assert_fit_for_all, button

pytestmark = pytest.mark.slow


def tap(page, card):
    page.locator(f'button[data-card="{card}"][aria-disabled=false]').click()


def solution(puzzle):
    """Each of the solver's moves, with whether there was another."""
    made = []
    while not (tried := judge(puzzle, made)).solved:
        made.append(winning_move(puzzle, made).as_json())
        yield made[-1], tried.state.phase != "play" or len(tricks.playable(tried.state)) > 1


def test_a_wrong_card_is_refuted_and_the_puzzle_is_then_solved_with_a_trade(server, visitor):
    number, puzzle = next(
        (number, puzzle)
        for number, puzzle in enumerate(puzzles(), 1)
        if any(move["move"] == "trade" for move, _ in solution(puzzle))
    )
    page = visitor(reduced_motion="reduce")
    page.goto(f"{server.url}/puzzles/{number}")
    prompt = page.get_by_role("region", name="The puzzle")
    expect(prompt).to_contain_text(f"You are {puzzle.seat.title()}")
    expect(page.locator(".open-hand")).to_have_count(3)
    assert_fit_for_all(page)
    sideways = [screen for screen in SCREENS if screen.name.startswith("sideways")]
    assert_in_reach(*page.locator(".open-hand").all(), button(page, "Show me"), screens=sideways)

    wrong = next(card for card in tricks.playable(puzzle.state) if card != winning_move(puzzle, []).card)
    tap(page, wrong)
    expect(prompt).to_contain_text(judge(puzzle, [{"move": "play", "card": wrong}]).reason)
    button(page, "Try again").click()
    button(page, "Show me").click()
    expect(page.locator(".hand .suggested")).to_have_attribute("data-card", winning_move(puzzle, []).card)
    for move, chosen in solution(puzzle):
        if move["move"] == "trade":
            tap(page, move["give"])
            tap(page, move["take"])
            page.get_by_role("button", name=f"Ask {move['target'].title()} for").click()
        elif move["move"] == "pass":
            button(page, "No trade").click()
        elif chosen:
            tap(page, move["card"])
    expect(prompt).to_contain_text("Solved.")

    page.get_by_role("link", name="Next puzzle").click()
    expect(prompt).to_contain_text("Find the one card")
    assert not page.url.endswith(f"/{number}")
    page.get_by_role("link", name="Leave the puzzles").click()
    expect(page.get_by_role("link", name="A puzzle")).to_contain_text("You have solved 1 of")
