"""How much of the play is explained, and whether rehearsal's questions can be answered without understanding.

python -m bench.meanings
"""

import random
from collections.abc import Callable
from functools import cache

from revels.play import CHARACTERS
from revels.play.index import word_index
from revels.play.meanings import notes, sense_of
from revels.play.meanings.glosses import glossary
from revels.play.words import lower_words, tidy
from revels.referee.offers import prompts
from revels.rehearsal.cards import Card, ChoiceKind
from revels.rehearsal.passages import Selection, cards_of
from revels.rehearsal.questions import Question, is_right, question_of

Guesser = Callable[[str, str, list[str]], float]
"""Scores a choice, given the words asked about and all the choices. The highest score is picked."""


def _words(text: str) -> set[str]:
    return set(lower_words(tidy(text)))


def _long_words(text: str) -> set[str]:
    return {word for word in _words(text) if len(word) > 3}


@cache
def _glosses() -> frozenset[str]:
    """Every meaning that the reader gives for a word."""
    lists = (*notes().glosses.values(), glossary())
    return frozenset(meaning.lower() for each in lists for meaning in each.values())


GUESSERS: dict[str, Guesser] = {
    "longest": lambda choice, asked, choices: len(choice),
    "shortest": lambda choice, asked, choices: -len(choice),
    "most words": lambda choice, asked, choices: len(choice.split()),
    "fewest words": lambda choice, asked, choices: -len(choice.split()),
    "nearest in length": lambda choice, asked, choices: -abs(len(choice) - len(asked)),
    "middling length": lambda choice, asked, choices: -abs(4 * len(choice) - sum(map(len, choices))),
    "most shared words": lambda choice, asked, choices: len(_words(choice) & _words(asked)),
    "most shared long words": lambda choice, asked, choices: len(_long_words(choice) & _long_words(asked)),
    "greatest share of words": lambda choice, asked, choices: (
        len(_words(choice) & _words(asked)) / len(_words(choice))
    ),
    "fewest shared words": lambda choice, asked, choices: -len(_words(choice) & _words(asked)),
    "a gloss of the reader's": lambda choice, asked, choices: choice.lower() in _glosses(),
    "most like the other choices": lambda choice, asked, choices: sum(
        len(_words(choice) & _words(other)) for other in choices if other != choice
    ),
}


def questions(kind: ChoiceKind) -> list[tuple[Card, Question]]:
    """Every question of a kind in the play, once."""
    rng = random.Random(1611)
    return [(card, question_of(card, rng)) for card in cards_of(Selection(), {}, [kind])]


def _asked_about(question: Question) -> str:
    """The words to explain, or else the cue."""
    lines = [line for speech in question["excerpt"] for line in speech["lines"]]
    return " ".join(line["asked"] for line in lines).strip() or " ".join(line["before"] for line in lines)


def guessed(asked: list[tuple[Card, Question]], guesser: Guesser) -> float:
    """The share that a guesser gets right, if it picks at random among choices that tie."""
    right = 0.0
    for card, question in asked:
        words, choices = _asked_about(question), question["choices"]
        scores = {choice: guesser(choice, words, choices) for choice in choices}
        best = [choice for choice in choices if scores[choice] == max(scores.values())]
        right += sum(is_right(card, choice) for choice in best) / len(best)
    return right / len(asked)


def main() -> None:
    index, meanings, nexts = word_index(), questions("meaning"), questions("next")
    covered = sum(len(card.words) for card, _ in meanings) / index.size
    print(f"{len(notes().sentences)} senses, {len(notes().passages)} passages")
    print(f"{sum(map(len, notes().glosses.values()))} glosses of single lines, {len(glossary())} general")
    print(f"{len(meanings)} questions of meaning, on {covered:.0%} of the words")
    print(f"{len(nexts)} of what comes next")
    offered = [cue for character in CHARACTERS for cue in prompts(character)]
    told = sum(bool(sense_of(cue.span, spoil=False)) for cue in offered) / len(offered)
    print(f"{told:.0%} of prompted cues have a sense that can be shown before the answer\n")
    print("| Always choosing | What does it mean? | What comes next? |\n|---|---|---|")
    for name, guesser in GUESSERS.items():
        print(f"| {name.capitalize()} | {guessed(meanings, guesser):.0%} | {guessed(nexts, guesser):.0%} |")


if __name__ == "__main__":
    main()
