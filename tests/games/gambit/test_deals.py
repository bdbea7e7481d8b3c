"""A deal's name deals the same cards in every release, so the values here never change."""

from random import Random

import pytest

from revels.games.errors import Malformed
from revels.games.gambit import GAME
from revels.games.gambit.deals import code_of, deal_named
from revels.games.gambit.moves import Deal
from tests.evening import DEAL

TEMPEST = "ES4R7-4A9RS-EFM9Z-MPTM0"


def test_a_text_always_deals_the_same_cards():
    assert code_of(deal_named("tempest")) == TEMPEST
    assert " ".join(deal_named("tempest").prospero) == "5S 7S 9S TS 2H 4H 8H TH AH 8D QD QC"


def test_a_code_always_deals_the_same_cards():
    assert deal_named("ZZZZZ-ANANJ-ANAN2-00000") == Deal(**DEAL)


def test_every_deal_has_a_code():
    rng = Random(1)
    for _ in range(200):
        header = GAME.set_up(GAME.options(), GAME.characters, rng)
        assert GAME.set_up_named(header.options, GAME.deal_code(header)) == header


@pytest.mark.parametrize(
    "typed",
    [
        " TEMPEST\u00a0",
        "\uff34empest",
        TEMPEST.lower(),
        TEMPEST.replace("-", " "),
        TEMPEST.replace("-", "\u2013"),
        TEMPEST.replace("-", "").replace("0", "O").replace("1", "l"),
        f"https://revels.test/games/new/gambit?seat=ariel&deal={TEMPEST}&least_tricks=2",
        f"<http://revels.test/new/gambit?deal={TEMPEST}>.",
    ],
)
def test_a_name_may_be_typed_loosely(typed):
    assert code_of(deal_named(typed)) == TEMPEST


@pytest.mark.parametrize(
    "typed",
    [
        TEMPEST[:-1],
        TEMPEST[1:],
        TEMPEST[:-6],
        TEMPEST + "X",
        TEMPEST.replace("4A9", "49").replace("-", ""),
        TEMPEST.replace("E", "F"),
        f"https://revels.test/new/gambit?deal={TEMPEST[:-2]}",
        "https://revels.test/t/a-table",
    ],
)
def test_a_mistyped_code_or_another_link_is_refused(typed):
    with pytest.raises(Malformed, match="no deal"):
        deal_named(typed)


def test_any_other_text_is_a_lawful_deal_of_its_own():
    texts = [
        "tempest 2",
        "0" * 20,
        "Z" * 20,
        "9b week 3",
        "thank those three kings",
        f"{TEMPEST}, game 2",
        "暴风雨",
        "🌊",
        "-",
        "\0",
    ]
    headers = [GAME.set_up_named(GAME.options(), text) for text in texts]
    for header in headers:
        GAME.begin(header)
    assert len({TEMPEST, *map(GAME.deal_code, headers)}) == len(texts) + 1
