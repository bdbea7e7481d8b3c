"""What games put into a player's collection, and the lines that come back."""

import pytest

from tests.games.gambit.set_deal import set_table, two_tricks
from tests.harness import eventually, guest
from tests.journey.playing import play, sensible_move, sequel


@pytest.fixture
def server(app):
    return app


def collected(player):
    found = player.ask("GET", "/api/rehearsal/collection")
    return {line["id"]: line for scene in found["scenes"] for line in scene["lines"]}, found["missed"]


def asking(server, players, recitation="prompted"):
    """Prospero is to recite to Ariel."""
    table = set_table(guest(server), two_tricks(), recitation=recitation)
    for seat, player in players.items():
        player.sit(table, seat.title(), seat)
    first = players["prospero"]
    first.act(table, do="configure", aids={"guessing": True})
    first.start(table)
    first.move(table, move="trade", target="ariel", give="AD", take="KC")
    return table


def test_a_line_that_is_recited_or_followed_is_collected_once_its_request_is_decided(server):
    ben, ann, cal = guest(server), guest(server), guest(server)
    table = asking(server, {"prospero": ben, "ariel": ann, "caliban": cal})
    ben.move(table, **sensible_move(ben.look(table)))
    cal.move(table, move="guess", text=sequel(cal.look(table)["view"]))
    assert collected(ben) == collected(cal) == ({}, 0)
    request = ann.move(table, **sensible_move(ann.look(table), knows=False))["view"]["request"]
    assert collected(ann) == ({}, 1)
    assert request["sequel"]["place"]["line"] in collected(cal)[0]
    own = collected(ben)[0]
    assert own and not any(line["by_heart"] for line in own.values())
    assert {card["place"]["line"] for card in ben.ask("GET", "/api/rehearsal/cards")} == set(own)
    for card in ben.ask("GET", "/api/rehearsal/cards"):
        ben.ask("DELETE", f"/api/rehearsal/cards/{card['id']}")
    assert collected(ben) == ({}, 0)


def test_lines_given_from_memory_are_by_heart(server):
    ben, ann = guest(server), guest(server)
    table = asking(server, {"prospero": ben, "ariel": ann}, "by_heart")
    ben.move(table, move="recite", text="As you from crimes would pardon'd be")
    ann.move(table, move="answer", text="Let your indulgence set me free")
    assert {line: each["by_heart"] for line, each in collected(ben)[0].items()} == {"3869": True}
    assert {line: each["by_heart"] for line, each in collected(ann)[0].items()} == {
        "3869": False,
        "3870": True,
    }


def test_a_device_with_several_seats_collects_nothing(server):
    both = guest(server)
    table = asking(server, {"prospero": both, "ariel": both})
    for _ in range(2):
        both.move(table, **sensible_move(both.look(table)))
    assert both.look(table)["view"]["request"]["result"] == "answered"
    assert collected(both) == ({}, 0)


def test_a_missed_line_comes_back_until_it_has_been_followed_more_often_than_missed(server):
    ben = guest(server)

    def game(*, knows, line=None):
        """Ben recites, and guesses along. Gives the line."""
        table = asking(server, {"prospero": ben})
        offer = ben.look(table)["view"]["offer"]
        assert line in (None, *offer)
        ben.move(table, move="recite", text=line or offer[0])
        ben.move(table, **sensible_move(ben.look(table), knows=knows))
        eventually(lambda: ben.look(table)["view"]["request"]["result"])
        return line or offer[0]

    line = game(knows=False)
    for _ in range(2):
        assert collected(ben)[1] == 1
        game(knows=True, line=line)
    assert collected(ben)[1] == 0


def test_bots_recite_the_lines_that_a_player_missed_in_an_earlier_game(server):
    ann = guest(server)

    def first_line(by):
        """Plays a new game as far as a line from one of these. Gives each line heard, and its reciter."""
        table = ann.table("gambit", deal="A8DVY-6ZJ9B-CS2WP-60SK0", options={"recitation": "prompted"})
        ann.sit(table, "Ann", "ariel")
        ann.act(table, do="configure", aids={"guessing": True})
        ann.start(table)
        lines = {}

        def enough(seen):
            if seen["view"]["phase"] == "answer":
                lines[seen["view"]["request"]["line"]["text"]] = seen["view"]["request"]["by"]
            return bool(by & set(lines.values()) and seen["legal"])

        if (seen := play(ann, table, until=enough))["over"]:
            return first_line(by)
        ann.move(table, **sensible_move(seen, knows=False))
        eventually(lambda: collected(ann)[1])
        return lines

    *_, (missed, by) = first_line({"prospero", "miranda", "caliban"}).items()
    assert missed in first_line({by})
