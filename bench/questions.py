"""Draws samples of questions for a model to answer, with the verse and without it, and scores its answers.

    python -m bench.questions draw meanings-blind SEED SAMPLE.txt KEY.json
    python -m bench.questions score KEY.json ANSWERS.txt

One seed gives the same questions with the verse and without. docs/benchmarks/meanings.md gives the method.
"""

import random
from collections.abc import Iterator
from functools import partial

from bench.samples import Item, choices_item, main
from revels.play import CHARACTERS
from revels.referee import judge_answer, judge_recitation, offer_sequels, prompts, who_speaks
from revels.rehearsal.excerpts import ExcerptSpeech
from revels.rehearsal.passages import Selection, cards_of
from revels.rehearsal.questions import Question, answer_to, question_of

SIZE = 200
CONTROLS = 50
FORM = 'Answer every item on a row of its own, with its number and one letter: "17 C".'


def _printed(question: Question) -> str:
    return "\n".join(map(_speech, question["excerpt"]))


def _speech(speech: ExcerptSpeech) -> str:
    lines = (
        f"{line['before']}[[{line['asked']}]]{line['after']}" if line["asked"] else line["before"]
        for line in speech["lines"]
    )
    return f"{speech['speaker_name']}: {(' ' if speech['prose'] else ' / ').join(lines)}"


def meanings(rng: random.Random, *, verse: bool) -> Iterator[Item]:
    for card in rng.sample(cards_of(Selection(), {}, ["meaning"]), SIZE):
        question = question_of(card, rng)
        shown = _printed(question) if verse else "Which is right?"
        yield choices_item(card.line, shown, question["choices"], answer_to(card))


def wrong_choices(rng: random.Random) -> Iterator[Item]:
    """Controls, which are wrong choices of other questions, find out a judge who always says yes."""
    cards = rng.sample(cards_of(Selection(), {}, ["meaning"]), SIZE + CONTROLS)
    questions = [question_of(card, rng) for card in cards]
    wrong = [
        next(choice for choice in question["choices"] if choice != answer_to(card))
        for card, question in zip(cards, questions, strict=True)
    ]
    for at, (card, question) in enumerate(zip(cards, questions, strict=True)):
        choice, group = (wrong[at], "wrong choices") if at < SIZE else (wrong[at - SIZE], "controls")
        text = f"{_printed(question)}\n  Right: {answer_to(card)}\n  Wrong: {choice}"
        yield Item(f"{card.line} {choice}", text, "yes" if at < SIZE else "no", group)


def sequels(rng: random.Random, *, verse: bool) -> Iterator[Item]:
    """Half are offered as to a class that has read no further than the cue's act."""
    askers = {cue: name for name in CHARACTERS for cue in prompts(name)}
    for cue in rng.sample(list(askers), SIZE):
        verdict = judge_recitation(askers[cue], cue.text)
        choices = offer_sequels(verdict, rng, last_act=rng.choice((cue.act, 5)))
        right = next(one for one in choices if judge_answer(verdict, one)["ruling"]["accepted"])
        shown = f"“{cue.text}”\n{who_speaks(verdict)}" if verse else f"{who_speaks(verdict)}"
        yield choices_item(cue.id, shown, choices, right)


SAMPLES = {
    "meanings-blind": (
        partial(meanings, verse=False),
        "Each item asks what some words of The Tempest mean, but the words have been hidden. One of the\n"
        f"four choices is right. Pick the likeliest, by any clue that you can find.\n{FORM}",
    ),
    "meanings-verse": (
        partial(meanings, verse=True),
        f"Each item gives some lines of The Tempest. Pick what the words in [[ ]] mean there.\n{FORM}",
    ),
    "wrong-choices": (
        wrong_choices,
        "Each item gives some lines of The Tempest, what the words in [[ ]] mean there, and a wrong choice\n"
        "that a quiz offers. Is the wrong choice good English, and a misreading or guess that a pupil of 13\n"
        "who did not know those words might really make in that place?\n"
        'Answer each item on a row of its own, with its number and yes or no: "17 no".',
    ),
    "good-english": (
        wrong_choices,
        "Each item gives some lines of The Tempest, what the words in [[ ]] mean there, and a wrong choice\n"
        "that a quiz offers. Never mind whether it is likely: is the wrong choice correct English, and the\n"
        "same part of speech as the right one, so that it could stand in that place?\n"
        'Answer each item on a row of its own, with its number and yes or no: "17 no".',
    ),
    "sequels-blind": (
        partial(sequels, verse=False),
        "In each item a passage of The Tempest has been hidden. You are told who speaks, and one of the\n"
        "four choices is what comes straight after it. Pick the likeliest, by any clue that you can find.\n"
        + FORM,
    ),
    "sequels-verse": (
        partial(sequels, verse=True),
        f"Each item gives a passage of The Tempest. Pick the words that come straight after it.\n{FORM}",
    ),
}

if __name__ == "__main__":
    main(SAMPLES)
