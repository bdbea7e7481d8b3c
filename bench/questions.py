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

SIZE = 200
FORM = 'Answer every item on a row of its own, with its number and one letter: "17 C".'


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
