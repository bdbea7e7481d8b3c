"""The outcome and the price of each choice, put into words before it is made."""

from revels.games.exiles import facts, reckoning
from revels.games.exiles.bars import Waivable, allows
from revels.games.exiles.conflicts import COSTS, Result, answers_to, weigh
from revels.games.exiles.heroes import exiles_due
from revels.games.exiles.legal import attack_gifts, bars
from revels.games.exiles.oaths import below
from revels.games.exiles.options import Gift
from revels.games.exiles.script import playing, words_of
from revels.games.exiles.shapes import AnswerOffer, GiftOffer, PriceView, Prospect, RoyalBrief, SeatOffers
from revels.games.exiles.state import Conflict, State
from revels.games.exiles.story_views import fact_offers, stake_view
from revels.games.exiles.suggestions import cue, suggestions

_FOR_CHALLENGER: dict[Result, Prospect] = {
    "defender": "lose",
    "challenger_pays": "pay",
    "tie": "tie",
    "challenger": "win",
}
_WORST_FIRST = tuple(_FOR_CHALLENGER.values())


def price(state: State, seat: str, *, just_paid: bool = False) -> PriceView | None:
    """What a hero would pay next, or else what they paid last."""
    hero = state.heroes.get(seat)
    if hero is None or hero.paid - just_paid == len(COSTS):
        return None
    cost, gift, fate = COSTS[hero.paid - just_paid]
    score = getattr(hero, gift)
    if just_paid:
        effect = f"{gift.title()} is now {score}"
    else:
        effect = (
            f"{gift.title()} falls from {score} to {score - 1}" if score else f"{gift.title()} stays at 0"
        )
    words = getattr(hero, cost)
    return {
        "seat": seat,
        "cost": cost,
        "words": words,
        "fate": fate,
        "effect": effect,
        "falls": cost == "token",
    }


def _price_in_words(state: State, seat: str, whose: str) -> str:
    due = price(state, seat)
    assert due
    return f"{whose} {due['cost'].title()} {due['fate']}" + (", the last price" if due["falls"] else "")


def _challenge(state: State, seat: str, target: str, gift: Gift) -> GiftOffer:
    prospects: list[Prospect] = []
    sentences = []
    # An NPC has one score for everything, so its choice of answer changes nothing.
    for answer in answers_to(gift) if state.plays_hero(target) else (gift,):
        result, attack, defence = weigh(state, seat, target, gift, answer)
        against = f"{answer.title()} {defence}" if state.plays_hero(target) else f"their {defence}"
        if result == "challenger_pays":
            sentence = (
                f"ties with {against}: you must ascend and win, and {_price_in_words(state, seat, 'your')}"
            )
        elif result == "tie":
            sentence = f"ties with {against}"
        elif attack == defence:
            sentence = (
                f"ties with {against}, and {'they' if result == 'challenger' else 'you'} lose, being fallen"
            )
        else:
            sentence = f"beats {against}" if result == "challenger" else f"loses to {against}"
        prospects.append(_FOR_CHALLENGER[result])
        sentences.append(sentence)
    text = "; ".join(sentences)
    worst = min(prospects, key=_WORST_FIRST.index)
    return {
        "gift": gift,
        "score": attack,
        "prospect": worst,
        "certain": len(set(prospects)) == 1,
        "text": f"{text[0].upper()}{text[1:]}.",
    }


def _defence(state: State, conflict: Conflict, answer: Gift) -> AnswerOffer:
    challenger = playing(state, conflict.challenger)
    result, attack, defence = weigh(state, conflict.challenger, conflict.defender, conflict.gift, answer)
    tied = "A tie, which the fallen cannot win. " if attack == defence else ""
    prospect: Prospect
    if result == "tie":
        prospect, text = (
            "tie",
            f"A tie. Either may pay to win; for you, {_price_in_words(state, conflict.defender, 'your')}.",
        )
    elif result == "challenger_pays":
        toll = _price_in_words(state, conflict.challenger, "their")
        prospect, text = "lose", f"A tie. {challenger} must ascend and win, and {toll}."
    elif result == "defender":
        prospect, text = "win", f"{tied}You win, and {challenger} tells how."
    else:
        prospect, text = "lose", f"{tied}You lose, and you tell how."
    label = f"{answer.title()} {defence}"
    return {"move": "defend", "gift": answer, "label": label, "prospect": prospect, "text": text}


def _tie(state: State, conflict: Conflict) -> list[AnswerOffer]:
    seat = conflict.asked
    due = price(state, seat)
    assert due
    fall = " You will be fallen, and cannot win the game." if due["falls"] else ""
    win = f"You win. Your {due['cost'].title()} {due['fate']}, and {due['effect']}.{fall}"
    yields = state.options.reluctant_tie == "challenger_yields"
    prospect: Prospect
    if seat == conflict.challenger:
        then = "they win for nothing" if yields else "you must pay after all, and win"
        prospect, text = (
            "tie",
            f"{playing(state, conflict.defender)} may pay to win. If they will not, {then}.",
        )
    elif yields:
        prospect, text = "win", f"{playing(state, conflict.challenger)} gives way, and you win for nothing."
    else:
        toll = _price_in_words(state, conflict.challenger, "their")
        prospect, text = "lose", f"{playing(state, conflict.challenger)} must ascend and win, and {toll}."
    return [
        {"move": "ascend", "gift": None, "label": "Ascend", "prospect": "pay", "text": win},
        {"move": "decline", "gift": None, "label": "Decline", "prospect": prospect, "text": text},
    ]


def _answers(state: State, seat: str) -> list[AnswerOffer]:
    conflict = state.conflict
    if conflict is None or conflict.asked != seat or conflict.step == "narrate":
        return []
    if conflict.step == "tie":
        return _tie(state, conflict)
    return [_defence(state, conflict, answer) for answer in answers_to(conflict.gift)]


def untold_loss(state: State, seat: str) -> PriceView | None:
    hero = state.heroes.get(seat)
    if hero and hero.losses and hero.losses[-1].told is None and hero.losses[-1].price > state.act.since:
        return price(state, seat, just_paid=True) if state.phase == "play" else None
    return None


def _brief(state: State, seat: str) -> RoyalBrief | None:
    who = facts.character(state, state.stage[seat].part) if seat in state.stage else None
    if not (state.story and who):
        return None
    plot = state.story.plot
    wants = {"duke": plot.duke, "amanda": plot.amanda}.get(who)
    return {"wants": wants, "secret": wants and plot.secret, "cue": cue(state, who)}


def _words(state: State, seat: str) -> str | None:
    conflict = state.conflict
    if conflict and conflict.asked == seat and conflict.gained:
        return conflict.gained.won
    if state.phase != "over" or not (deeds := reckoning.epilogue(state, seat)):
        return None
    return f"{deeds}\nAnd now I am going home." if state.heroes[seat].redeemed_by else deeds


def offers(state: State, seat: str) -> SeatOffers:
    standing, conflict = bars(state, seat), state.conflict
    targets = [] if standing["dispute"] else [other for other in state.stage if other != seat]
    hearers = [] if standing["swear"] else below(state, seat, state.heroes[seat].divine)
    sought: tuple[str, ...]
    if seat in state.stage:
        sought = ("speak", "aside", "dispute", "swear", "close", "exit")
    else:
        sought = ("enter", "enter_as") if state.scene else ("open", "end_act")
    return {
        "suggestions": suggestions(state, seat),
        "brief": _brief(state, seat),
        "challenges": [
            {
                "target": target,
                "name": playing(state, target),
                "gifts": [_challenge(state, seat, target, gift) for gift in attack_gifts(state)],
            }
            for target in targets
        ],
        "answers": _answers(state, seat),
        "counters": [stake_view(each) for each in facts.counter_stakes(state, conflict)]
        if conflict and (conflict.asked, conflict.step) == (seat, "defend")
        else [],
        "words": _words(state, seat),
        "facts": fact_offers(state, seat),
        "price": price(state, seat),
        "would_believe": [playing(state, hearer) for hearer in hearers],
        "demanded_by": words_of(state, state.demands[seat].part) if seat in state.demands else None,
        "exiles_due": exiles_due(state, seat),
        "barred": {
            move: {"rule": bar.rule, "message": bar.message, "waivable": isinstance(bar, Waivable)}
            for move in sought
            if (bar := standing[move]) and not allows(state, bar)
        },
    }
