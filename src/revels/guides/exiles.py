"""One scene of Exiles for one player: a conflict lost, a tie and its price, and an oath."""

from revels.games.exiles import GAME
from revels.games.exiles import moves as m
from revels.guides.practice import Guide, Practice, Prompt, Script, Spot

YOU, RIVAL, THIRD = "isolde", "corvin", "perrin"
CHAPTERS = HERO, CONFLICT, TIE, OATH, ENDING = ("Your hero", "A conflict", "A tie", "An oath", "The ending")
PROLOGUE = (
    m.CreateHero(
        seat=YOU,
        name="Isolde",
        blade=4,
        policy=2,
        temper=1,
        divine=3,
        loyalty="My brother, asleep by the fire",
        legacy="I held the bridge at Verona",
        token="A broken spur",
    ),
    m.CreateHero(
        seat=RIVAL,
        name="Corvin",
        blade=2,
        policy=3,
        temper=4,
        divine=1,
        loyalty="The old king, my master",
        legacy="I ended a war with one letter",
        token="A stranger’s signet ring",
    ),
    m.CreateHero(
        seat=THIRD,
        name="Perrin",
        blade=1,
        policy=4,
        temper=3,
        divine=2,
        loyalty="My sister Isolde",
        legacy="I sang a tyrant to sleep",
        token="A lute string",
    ),
    m.WriteExile(seat=THIRD, hero=YOU, text="She struck a cardinal, and would not say why."),
    m.WriteExile(seat=YOU, hero=RIVAL, text="He sold the same secret twice."),
    m.WriteExile(seat=RIVAL, hero=THIRD, text="His ballad about the queen was accurate."),
    m.OpenScene(seat=YOU, text="The shore, by night. Isolde guards the only boat to outlive the wreck."),
)

_WRITTEN_AT: dict[str, Spot] = {"speak": "composer", "narrate": "choices", "swear": "oath"}


def _words(chapter: str, text: str, move: str, words: str, nudge: str) -> Prompt:
    """Asks for a move with words, and offers some."""
    return Prompt(
        chapter, text, _WRITTEN_AT[move], [{"move": move}], nudge, suggest={"move": move, "text": words}
    )


def _script(stage: Practice) -> Script:
    stage.skip(*PROLOGUE)
    yield Prompt(
        HERO,
        "Exiles is a play that you make up as you go. "
        "You are Isolde: noble, banished, and wrecked on a Duke’s isle.",
        "boards",
    )
    yield Prompt(
        HERO,
        "You have four gifts. "
        "Blade (4) is for fighting, Policy (2) for cunning, Temper (1) for calm, Divine (3) for grace.",
        "boards",
    )
    stage.show(
        m.Enter(seat=RIVAL),
        m.Speak(seat=RIVAL, text="A fine boat. The Duke would pardon the man who brought it to him."),
    )
    yield _words(
        HERO,
        "Most of the game is talk. Answer him: send the line that I have left you, or write a better.",
        "speak",
        "Then he must learn to swim.",
        "All in good time. First, write a line and send it.",
    )
    stage.show(
        m.Dispute(
            seat=RIVAL,
            target=YOU,
            gift="policy",
            want="The oars",
            text="You are weary. Let me mind the oars for you.",
        )
    )
    yield Prompt(
        CONFLICT,
        "A conflict! No dice: the higher gift wins. "
        "Meet his Policy with your own, or with Temper. Neither looks good.",
        "choices",
        [{"move": "defend"}],
        "He has challenged you. Answer with Policy or Temper.",
    )
    yield _words(
        CONFLICT,
        "You lose, and that is half the fun: the loser tells what happens. Give him what he wanted.",
        "narrate",
        "He talks until she yawns, and somehow he has both the oars.",
        "First tell how the conflict ends.",
    )
    stage.show(m.Direct(seat=RIVAL, text="He begins to drag the boat to the water."))
    yield Prompt(
        TIE,
        "He is stealing the boat! Press “Conflict”, say what you want, and choose your best gift: Blade.",
        "conflict",
        [{"move": "dispute", "gift": "blade"}],
        "His Temper of 4 would beat anything but your Blade. Press “Conflict”, and choose Blade.",
    )
    stage.show(m.Defend(seat=RIVAL, gift="temper", text="He looks at the point, and does not blink."))
    choice = yield Prompt(
        TIE,
        "Four against four, and no tie may stand. "
        "You can win, by betraying what you love. Will you? The choice is yours.",
        "choices",
        [{"move": "ascend"}, {"move": "decline"}],
        "The tie comes first. Ascend and pay, or decline.",
    )
    if isinstance(choice, m.Ascend):
        yield Prompt(
            TIE,
            "You win, and your Divine falls. Next it would cost your Legacy, then your Token. "
            "Pay all three and you are fallen.",
            "boards",
        )
        stage.show(
            m.Narrate(
                seat=RIVAL,
                text="He yields the boat. She puts it out of reach, leaving her brother unguarded.",
            )
        )
    else:
        stage.show(m.Ascend(seat=RIVAL))
        yield _words(
            TIE,
            "So he pays, and wins. "
            "Who pays for three ties is fallen, and cannot win the game. Now tell how you lost.",
            "narrate",
            "He curses his old king aloud. Astonished, she lowers her sword.",
            "First tell how the conflict ends.",
        )
    stage.show(m.Speak(seat=RIVAL, text="We could both sail in her. But you would pitch me overboard."))
    yield _words(
        OATH,
        "Your Divine is higher than his, so he must believe whatever you swear. "
        "Press “Oath”, and make him a promise.",
        "swear",
        "By my father’s grave, you shall come safe to land.",
        "Only an oath will move him. Press “Oath”.",
    )
    stage.show(m.Speak(seat=RIVAL, text="I believe you. How very disagreeable."))
    yield Prompt(
        OATH,
        "He has no choice, for this scene. "
        "But your words are kept: if they prove broken or false, your Divine falls.",
        "boards",
    )
    stage.show(m.CloseScene(seat=YOU, text="They push off into the dark, each watching the other."))
    return Prompt(
        ENDING,
        "That was a scene. "
        "After five acts the unfallen win by the best Divine, a way home, or a place in the ducal line.",
    )


GUIDE = Guide(
    GAME,
    m.ExilesHeader(seats=(YOU, RIVAL, THIRD)),
    YOU,
    CHAPTERS,
    _script,
    free=frozenset({"speak", "aside", "direct", "amend", "title", "loss"}),
)
