"""Whole plays, and whole acts, by tapping and by keyboard."""

import io

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader
from screenplain.parsers import fountain
from screenplain.types import Dialog

from tests.browser.exiles_stage import KeyboardPlayer, Player
from tests.harness import guest

HEROES = [
    ("Isolde 🎭 <script>", ("Blade", "Divine", "Policy"), ("My brother", "I held the bridge", "A signet")),
    ("Benedetto", ("Temper", "Policy", "Blade"), ("My good name", "I made peace", "An inkhorn")),
    ("Caterina", ("Divine", "Blade", "Temper"), ("God", "I nursed Siena", "A key")),
]


@pytest.mark.parametrize("kind", [Player, KeyboardPlayer])
@pytest.mark.slow
def test_three_people_play_five_acts_and_take_the_script_home(server, visitor, kind):
    table = guest(server).table("exiles")
    ann, ben, cat = players = [kind(visitor(reduced_motion="reduce")) for _ in HEROES]
    for player, name in zip(players, ("Ann", "Ben", "Cat"), strict=True):
        player.page.goto(f"{server.url}/t/{table}")
        player.write("Your name", name)
        player.tap("Take a seat")
        expect(player.page.get_by_label("What to keep out")).to_be_visible()
    cat.write("What to keep out", "Spiders")
    cat.tap("Add")
    expect(ann.page.get_by_text("Spiders")).to_be_visible()
    ann.tap("Start the game")

    for player, (name, gifts, answers) in zip(players, HEROES, strict=True):
        player.tap(*(f"{gift}*" for gift in gifts), "Next")
        for label, words in zip(("Loyalty", "Legacy", "Token", "hero’s name"), (*answers, name), strict=True):
            player.write(f"Your {label}", words)
            player.page.keyboard.press("Enter")
    for player in players:
        player.write("Their Exile", "Treason.")
        player.tap("Pass sentence")

    def scene(opener, second):
        opener.tap("Open a scene")
        second.tap("Enter")

    def conflict(challenger, gift, defender, answer):
        challenger.tap("Conflict")
        challenger.press(challenger.button(f"{gift}*").first)
        defender.tap(f"{answer}*")

    def tell(loser, words):
        loser.write("The outcome", words)
        loser.tap("Tell it")

    def close(player):
        player.tap("More", "Close the scene")

    def end_act(numeral):
        ann.tap(f"End Act {numeral}")
        ben.tap("Yes")
        cat.reads(f"End of Act {numeral}.")

    def ann_buys_a_tie(stake):
        conflict(ann, "Blade 4", ben, "Temper 4")
        expect(cat.stage).to_contain_text(f"at stake“{stake}”")
        ann.tap("Ascend*")
        expect(cat.stage.locator("s")).to_have_text(f"“{stake}”")
        tell(ben, f"So much for {stake}.")

    # Act I: a tie.
    scene(ann, ben)
    ann.write("Your line", "# That cask is *MINE*")
    ann.page.keyboard.press("Enter")
    cat.reads("# That cask is *MINE*")
    ann_buys_a_tie("My brother")
    close(ann)
    scene(cat, ben)
    ann.tap("Enter as…", "Duke Orsino*")
    cat.tap("Oath")
    cat.write("What do you swear?", "I never saw the will.")
    cat.tap("Swear it")
    expect(ben.page.get_by_text("You must believe Caterina: “I never saw the will.”")).to_be_visible()
    close(cat)
    end_act("I")

    # Act II: the oath is found false.
    scene(cat, ben)
    ben.tap("More", "Confess or accuse", "Accuse*", "It was false*")
    ann.tap("Yes")
    cat.reads("was false. Divine falls to 3.")
    close(cat)
    scene(ann, ben)
    ann_buys_a_tie("I held the bridge")
    close(ann)
    end_act("II")

    # Act III: a fall and a redemption.
    scene(ben, ann)
    ann_buys_a_tie("A signet")
    cat.reads("Isolde 🎭 <script> is fallen.")
    close(ben)
    scene(cat, ann)
    cat.tap("More", "Find a hero a way home")
    cat.write("How is their Exile undone?", "A pardon from Rome.")
    cat.tap("Put it to the table")
    ben.reads("A pardon from Rome.")
    ben.tap("Yes")
    ann.reads("Benedetto is redeemed from exile by Caterina, whose Divine rises to 4.")
    close(cat)
    end_act("III")

    # Act IV: a death. The fallen lose a tie.
    scene(ann, ben)
    conflict(ann, "Blade 4", ben, "Temper 4")
    tell(ann, "My arm will not rise.")
    cat.tap("More", "Let your hero die", "Let Caterina die")
    close(ann)
    end_act("IV")

    # Act V, the crown and the curtain call.
    scene(ben, ann)
    cat.tap("Enter as…", "Amanda*")
    conflict(ann, "Blade 4", ben, "Blade 2")
    tell(ben, "I yield.")
    close(ben)
    end_act("V")
    cat.press(cat.page.get_by_role("radio", name="Amanda"))
    cat.tap("Put it to the table")
    ann.tap("Yes")
    expect(ann.page.get_by_role("heading", name="Benedetto and Caterina win")).to_be_visible()
    ann.reads("Caterina has the best Divine (4).")
    ben.write("Your epilogue", "And so to sea.")
    ben.tap("Speak")
    ann.reads("And so to sea.")

    with ann.page.expect_download() as saving:
        ann.press(ann.page.get_by_role("link", name="Fountain"))
    script = fountain.parse(io.StringIO(saving.value.path().read_text("utf-8")))
    assert [(str(part.character), str(part.blocks[0][1])) for part in script if isinstance(part, Dialog)] == [
        ("ISOLDE 🎭 <SCRIPT>", "# That cask is *MINE*"),
        ("CATERINA", "I never saw the will."),
        ("BENEDETTO", "And so to sea."),
    ]


@pytest.mark.slow
def test_one_device_plays_an_act_with_no_typing(server, visitor):
    player = Player(visitor(reduced_motion="reduce"))
    table = guest(server).table("exiles", settings={"meeting": "room"})
    for name in ("Ann", "Ben", "Cat"):
        player.page.request.post(f"{server.url}/api/tables/{table}/seats", data={"name": name})
    player.page.goto(f"{server.url}/t/{table}")
    player.tap("Start the game")
    for name, (_, gifts, _) in zip(("Ann", "Ben", "Cat"), HEROES, strict=True):
        player.is_told(f"{name}: Make your hero")
        player.tap(*(f"{gift}*" for gift in gifts), *["Next"] * 4, "Come ashore")
    for writer, hero in [("Third", "First"), ("First", "Second"), ("Second", "Third")]:
        player.is_told(f"The {writer} Exile: Say why The {hero} Exile was exiled.")
        player.tap("Told aloud")

    player.tap("Open a scene")
    player.is_told("The First Exile: The scene needs a second hero")
    player.tap("Enter")
    player.tap("Blade 4*", "Blade 2*", "Told aloud")
    player.reads("The First Exile prevails.")
    player.tap("Close scene", "Skip and close")
    player.is_told("The Third Exile: Act I still needs you")
    player.tap("Open a scene", "Enter", "Close scene", "Skip and close", "End Act I")
    expect(player.stage.get_by_role("heading")).to_have_text("Act II")


@pytest.mark.slow
def test_a_play_can_be_watched_read_back_and_printed(server, visitor):
    player = Player(visitor(1280, 800))
    player.page.goto(f"{server.url}/exiles/watch")
    expect(player.page.get_by_role("heading", name="Captain Oriana")).to_be_visible()
    player.tap("Last move")
    player.reads("Lucan, Mother Hesper and Doctor Crake win")
    player.tap("Earlier in the play")
    player.reads("A cell below the tide line.")
    with player.page.expect_popup() as opening:
        player.tap("Read and print")
    expect(opening.value.get_by_role("heading", level=1)).to_have_text("The Wrecker’s Daughter")
    for paper in ("A4", "Letter"):
        pages = [page.extract_text() for page in PdfReader(io.BytesIO(opening.value.pdf(format=paper))).pages]
        assert "A Play in Five Acts" in pages[0]
        assert "Print" not in pages[0]
        assert "The tongue of the ship’s bell" in pages[1]
        assert "There should have been a light." in pages[2]
        assert str(len(pages)) in pages[-1].split()
