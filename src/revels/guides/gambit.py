"""Miranda's Gambit in three minutes, from Ariel's seat."""

from revels.games.contract import TABLE
from revels.games.gambit import GAME
from revels.games.gambit.moves import Deal, GambitHeader, OfferLines, Pass, PlayCard, Recite, Trade
from revels.games.gambit.options import Options
from revels.guides.practice import Guide, Practice, Prompt, Script

# Each hand is in the order in which it is played.
HANDS = {
    "prospero": ["7C", "5S", "6S", "AD", "9S", "5H", "KD", "4C", "5C", "8C", "9H", "TC"],
    "miranda": ["9D", "4S", "8S", "8D", "QS", "AH", "TD", "KH", "TH", "TS", "8H", "7S"],
    "ariel": ["AC", "2S", "AS", "2D", "JH", "2H", "3D", "4D", "3H", "5D", "4H", "6D"],
    "caliban": ["KC", "JS", "3S", "7D", "6H", "7H", "QD", "QC", "JC", "3C", "9C", "6C"],
}
SONGS = (
    "Full fathom five thy father lies;",
    "Where the bee sucks, there suck I:",
    "Come unto these yellow sands,",
)
CUE, SEQUEL = "And deeper than did ever plummet sound", "I'll drown my book."
GUESSES = ("Lie there, my art.", "Our revels now are ended.", SEQUEL, "There's no harm done.")
CHAPTERS = GOAL, TRICKS, TRADE, LINE, FERDINAND, ANSWER, ENDING, SCORE = (
    "Your goal",
    "Tricks",
    "A trade",
    "A line",
    "Ferdinand",
    "The next line",
    "The ending",
    "Your score",
)


def _next_move(table: Practice) -> PlayCard | Pass:
    """The set card of whoever is to play, or no trade."""
    state = table.state
    if state.phase == "trade":
        return Pass(seat=state.turn)
    return PlayCard(seat=state.turn, card=HANDS[state.turn][len(state.tricks)])


def _others_play(table: Practice) -> None:
    while table.state.turn != table.seat:
        table.show(_next_move(table))


def _skip(table: Practice, *, to_trick: int, saying: str) -> None:
    table.skip(saying=saying)
    while len(table.state.tricks) < to_trick - 1 or table.state.phase != "play":
        table.skip(_next_move(table))


def _play(table: Practice, chapter: str, text: str, nudge: str) -> Prompt:
    move = {"move": "play", "card": HANDS[table.seat][len(table.state.tricks)]}
    return Prompt(chapter, text, "hand", [move], nudge, suggest=move)


def _finish_trick(table: Practice) -> None:
    while table.state.trick:
        table.show(_next_move(table))


def _script(table: Practice) -> Script:
    table.skip()
    yield Prompt(
        GOAL,
        "Welcome to the isle. "
        "You are Ariel, a spirit who scorns riches: you win if the cards you take hold no diamonds.",
        "own",
    )
    _others_play(table)
    yield _play(
        table,
        TRICKS,
        "One card from each of you makes a trick. "
        "Follow suit: a club was led, so play a club. (Or try cheating first.)",
        "Play your ace of clubs.",
    )
    yield Prompt(
        TRICKS,
        "Your ace is the highest club, and takes all four. "
        "Alas: Miranda had no club, and slipped you a diamond.",
        "own",
    )
    yield _play(
        table,
        TRICKS,
        "You took that trick, so you lead the next. Lie low for now, and lead your two of spades.",
        "A fair lead, but humour me: the two of spades.",
    )
    _others_play(table)
    yield _play(
        table,
        TRADE,
        "Whoever takes a trick may ask for one trade, and you have a diamond to be rid of. "
        "Take this one with your ace.",
        "Play your ace of spades.",
    )
    yield Prompt(
        TRADE,
        "Tap your nine of diamonds, then any card of Caliban’s, and ask. "
        "(Miranda is the one you may never ask.)",
        "trade",
        [{"move": "trade", "give": "9D"}],
        "Allowed, but you would still have that diamond. Give the nine of diamonds.",
        suggest={"move": "trade", "target": "caliban", "give": "9D", "take": "JS"},
    )
    table.skip(OfferLines(seat=TABLE, lines=SONGS))
    yield Prompt(
        LINE,
        "A trade is paid for in Shakespeare: a line by or about you. You need not know one. Pick any.",
        "recital",
        [{"move": "recite"}],
        "No line, no trade. Any of the three will do.",
    )
    table.show(Pass(seat="caliban"))
    yield Prompt(
        LINE,
        "Caliban could have stopped you with the play’s next line. He is stumped, and the diamond is his.",
        "recital",
    )
    _skip(table, to_trick=5, saying="A dull trick goes by…")
    _others_play(table)
    yield _play(
        table,
        FERDINAND,
        "Out of spades, you may play anything. "
        "Be a matchmaker: send Miranda her prince, Ferdinand, the jack of hearts.",
        "You could, but she has waited so long. The jack of hearts.",
    )
    _finish_trick(table)
    yield Prompt(
        FERDINAND,
        "Love at first sight! "
        "Miranda wants only hearts, and now that she has Ferdinand nobody else may ask for one.",
        "miranda",
    )
    _skip(table, to_trick=12, saying="Six tricks go by, and you duck them all…")
    table.show(_next_move(table))
    _finish_trick(table)
    table.show(Trade(seat="prospero", target=table.seat, give="AD", take="AC"))
    table.show(Recite(seat="prospero", text=CUE))
    table.skip(OfferLines(seat=TABLE, lines=GUESSES))
    yield Prompt(
        ANSWER,
        "Prospero takes the last trick, and would foist a diamond on you! "
        "Give his next line to stop him. Guess boldly.",
        "recital",
        [{"move": "answer", "text": SEQUEL}],
        "At a real table, that diamond would now be yours. Try again: what might he do in deep water?",
    )
    yield Prompt(
        ANSWER,
        "The very line. Goals count once the twelve tricks are over, and yours is met. "
        "The rest get one last turn.",
        "recital",
    )
    table.skip(saying="None of them can find a trade that would share your win…")
    while table.state.phase != "over":
        table.skip(_next_move(table))
    yield Prompt(
        ENDING,
        "You win: eight cards, and not a diamond among them. "
        "Had no goal been met, you would all go on trading.",
    )
    return Prompt(
        SCORE,
        "A real game also scores you out of 100, beside bots who held your cards. "
        "If you cannot win, end as near as you can.",
    )


GUIDE = Guide(
    GAME,
    GambitHeader(options=Options(recitation="prompted"), deal=Deal.model_validate(HANDS)),
    "ariel",
    CHAPTERS,
    _script,
)
