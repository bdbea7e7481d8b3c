"""A whole game of each in Firefox and in WebKit. One person clicks, and the others play over HTTP.

Each test leaves screenshots in its temporary folder, which pytest's --basetemp chooses.
"""

import pytest

from tests.evening import hero
from tests.games.gambit.set_deal import set_table
from tests.harness import eventually, first_choice, guest

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]

TEXT_FIELD = ":is(textarea, input:not([type]), input[type=text])"
OPENING = {"ariel": ["KC", "2D", "AS"], "prospero": ["4C", "AD", "2S"]}
"""Prospero takes the second trick and Ariel the third, and each then asks the other for a trade."""


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def person(request, tmp_path_factory):
    # Imported here, since only the second stage installs Selenium.
    from tests.systems import engines

    with getattr(engines, request.param)(tmp_path_factory.mktemp("browser")) as driver:
        yield engines.Person(driver)


@pytest.fixture
def ann(person, tmp_path):
    yield person
    person.photograph(tmp_path / "last.png")
    person.driver.delete_all_cookies()


def button(words):
    return ("button", words)


def sit_and_start(ann, server, table):
    """Ann takes a free seat and starts the game. Gives a client that sees what she does."""
    eyes = guest(server)
    ann.open(f"{server.url}/t/{table}")
    ann.type(f"main {TEXT_FIELD}", "Ann")

    def seated():
        return any(seat["name"] == "Ann" for seat in eyes.look(table)["table"]["seats"])

    ann.click_until(seated, button("^sit|take a seat"))
    for cookie in eventually(ann.driver.get_cookies, "a cookie"):
        eyes.cookies.set(cookie["name"], cookie["value"])
    ann.click_until(lambda: eyes.look(table)["view"], button("^start"))
    return eyes


def gambit_move(seen):
    view, move = seen["view"], first_choice(seen["legal"][0])
    opening = OPENING.get(view["seat"])
    if move["move"] == "play" and opening and view["tricks"] < 3:
        return {**move, "card": opening[view["tricks"]]}
    if move["move"] == "trade" and not (opening and view["tricks"] <= 3):
        return {"move": "pass"}
    if move["move"] == "trade":
        other = next(seat for seat in OPENING if seat != view["seat"])
        return first_choice(next(entry for entry in seen["legal"] if entry.get("target") == other))
    return {**move, "text": view["offer"][0]} if view["offer"] else move


def gambit_controls(move):
    """What to click for a move, the most urgent first."""
    put_verdict_away = ".stage .after [data-first]"
    match move["move"]:
        case "play":
            return [f"button[data-zone=hand][data-card='{move['card']}']"]
        case "trade":
            cards = [f"button[data-card='{move[side]}'][aria-pressed=false]" for side in ("give", "take")]
            return [put_verdict_away, *cards, ".asking .primary"]
        case "pass":
            return [put_verdict_away, ".asking button:not(.primary)"]
    return ["button.offered"]


def test_a_whole_game_of_gambit(server, ann, tmp_path):
    ann.driver.set_window_size(1280, 900)
    others = {seat: guest(server) for seat in ("prospero", "miranda", "caliban")}
    table = set_table(others["prospero"], recitation="prompted", act3_turns=4)
    for seat, player in others.items():
        player.sit(table, f"Player {seat}", seat)
    eyes = sit_and_start(ann, server, table)

    clicked = set()
    while not (seen := eyes.look(table))["over"]:
        if other := others.get(seen["view"]["turn"]):
            # Refused as stale if the table has meanwhile played a forced card.
            if (theirs := other.look(table))["legal"]:
                reply = other.try_move(table, theirs["version"], **gambit_move(theirs))
                assert reply.status_code in (200, 409), reply.text
            continue
        move = gambit_move(seen)
        if move["move"] == "answer":
            eventually(lambda: ann.has("button.offered"))
            ann.photograph(tmp_path / "answering.png")
        ann.click_until(lambda: eyes.look(table)["version"] > seen["version"], *gambit_controls(move))
        clicked.add(move["move"])
        ann.assert_page_is_sound()
    assert clicked >= {"play", "trade", "recite", "answer"}
    ann.reads(seen["view"]["ending"]["headline"])
    ann.assert_page_is_sound()


def test_a_whole_play_of_exiles(server, ann, tmp_path):
    ann.driver.set_window_size(500, 900)
    ben, cat = guest(server), guest(server)
    table = ben.table("exiles", settings={"meeting": "live"})
    bens, cats = ben.sit(table, "Ben")["seat"], cat.sit(table, "Cat")["seat"]
    eyes = sit_and_start(ann, server, table)
    anns = eyes.look(table)["view"]["seat"]

    def view():
        return eyes.look(table)["view"]

    def may(move):
        return any(entry["move"] == move for entry in eyes.look(table)["legal"])

    def propose(*controls):
        vote = ann.click_until(lambda: ben.look(table)["table"]["votes"], *controls)[0]
        ben.act(table, do="vote", vote=vote["id"], agree=True)

    ben.move(table, **hero("Benedetto"))
    cat.move(table, **hero("Caterina"))
    ann.click_until(
        lambda: ann.has(f".hero-maker {TEXT_FIELD}"), ".hero-maker .primary", ".ranking :not(.chosen).option"
    )
    for words in ("My brother", "I held the bridge", "A signet", "Isolde"):
        ann.send(f".hero-maker {TEXT_FIELD}", words)
        ann.reads(words)
    eventually(lambda: may("exile"), "Ann’s hero")
    ben.move(table, move="exile", hero=cats, text="For a jest.")
    cat.move(table, move="exile", hero=anns, text="For a duel.")
    ann.reads("Benedetto")
    ann.type("main textarea", "Treason.")
    ann.click_until(lambda: view()["phase"] == "play", "main .primary")

    for act in range(1, 6):
        if act % 2:
            ann.click_until(lambda: view()["scene"] is not None, button("open a scene"))
            ben.move(table, move="enter")
        else:
            ben.move(table, move="open", text="The shore.")
            ann.click_until(lambda: may("speak"), button("^enter$"))
        cat.move(table, move="enter")
        speech = f"Où est ma clé? Act {act} & <no> matter."
        ann.send(".composer textarea", speech)
        ben.move(table, move="speak", text=f"I have not seen it since Act {act}.")
        ann.reads(f"I have not seen it since Act {act}.")
        eventually(lambda said=speech: said in eyes.get(f"/api/tables/{table}").text, "Ann’s speech")

        ben.move(table, move="dispute", target=anns, gift="blade", text="Draw!")
        eventually(lambda: ann.has(".action-bar .option"), "a choice of gifts")
        ann.photograph(tmp_path / "conflict.png")
        assert ann.sees_all_of(".action-bar .option")
        while conflict := view()["conflict"]:
            if conflict["asked"] == bens:
                ben.move(table, move="narrate" if conflict["step"] == "narrate" else "decline")
            else:
                choices = (".action-bar .options .option", ".action-bar .choices button")
                ann.click_until(lambda: view()["conflict"] != conflict, *choices)
        cat.move(table, move="dispute", target=bens, gift="blade")
        ben.move(table, move="defend", gift="temper")
        ben.move(table, move="narrate", text="I yield.")
        for royal in ("Orsino", "Amanda") if act == 1 else ():
            cat.move(table, move="exit")
            cat.move(table, move="enter", **{"as": royal})
        ben.move(table, move="close")
        propose(button(r"end act \w+$"))
        ann.assert_page_is_sound()

    propose(".crowning .primary", ".rulers label")
    assert eyes.look(table)["over"]
    eventually(lambda: ann.has("a[href*=fountain]"), "the playscript to download")
    ann.assert_page_is_sound()
