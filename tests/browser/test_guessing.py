"""Guessing along, and going straight to the ending."""

import pytest
from playwright.sync_api import expect

import revels
from tests.browser.gambit_table import Player, is_sequel
from tests.games.gambit.set_deal import set_table, two_tricks
from tests.harness import assert_accessible, guest


def at_a_line(server, visitor, *seats, **options):
    """Prospero has put a line to Ariel. Gives the people, and the right and a wrong sequel."""
    table = set_table(guest(server), two_tricks(), recitation="prompted", **options)
    players = [Player(server, visitor(reduced_motion="reduce"), table, seat) for seat in seats]
    for player in players:
        player.sit(player.seat[:3].title())
    ben = players[0]
    ben.client.act(table, do="configure", aids={"guessing": True}, settings={"level": 1})
    ben.client.start(table)
    for player in players:
        player.open()
    ben.client.move(table, move="trade", target="ariel", give="AD", take="KC")
    line = ben.look()["view"]["offer"][0]
    ben.client.move(table, move="recite", text=line)
    choices = sorted(ben.look()["view"]["offer"], key=lambda choice: is_sequel("prospero", line, choice))
    return players, choices[-1], choices[0]


def test_a_lone_player_guesses_before_the_bot_answers(server, visitor):
    (ben,), right, _ = at_a_line(server, visitor, "prospero")
    expect(ben.stage).to_contain_text("Guess along: what comes next?")
    assert_accessible(ben.page)
    assert ben.look()["view"]["request"]["result"] is None
    ben.stage.get_by_role("button", name=right, exact=True).click()
    expect(ben.stage).to_contain_text("You guessed it!")
    expect(ben.stage.locator(".reaction")).to_contain_text(ben.look()["view"]["request"]["reaction"]["text"])
    ben.button("Go on").click()
    expect(ben.stage).to_be_hidden()


@pytest.mark.slow
def test_a_table_of_several_goes_on_whether_or_not_they_guess(server, visitor):
    (ben, ann, cal), right, wrong = at_a_line(server, visitor, "prospero", "ariel", "caliban")
    cal.stage.get_by_role("button", name=right, exact=True).click()
    expect(cal.stage.get_by_role("button", name=right, exact=True)).to_be_hidden()
    ann.stage.get_by_role("button", name=wrong, exact=True).click()
    for player in (ben, ann):
        expect(player.stage).to_contain_text("Caliban guessed it.")
    expect(cal.stage).to_contain_text("You guessed it!")
    expect(ben.stage).not_to_contain_text("You missed")


@pytest.mark.slow
def test_a_player_who_cannot_win_skips_to_the_ending(server, visitor):
    game = revels.start(seed=1, recitation="prompted", least_tricks=3)
    while not (settled := game.view()["settled"]):
        game = game.apply(game.legal_moves()[-1])
    table = guest(server).table(record=game.record())
    player = Player(server, visitor(reduced_motion="reduce"), table, settled[0])
    player.sit("Mia")
    player.client.start(table)
    player.open()
    player.button("Skip to the ending").click()
    expect(player.page.get_by_role("region", name="The ending")).to_contain_text("Not this time")
