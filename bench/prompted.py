"""Measures prompted play: whether cues are whole, and whether the sequel can be picked without understanding.

    python bench/prompted.py [--rounds N] [--show]

Exits 1 if a target is missed. docs/benchmarks/meanings.md gives the method.
"""

import argparse
import random
import re
import statistics
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from editions import WORD
from report import Report

from revels.play import CHARACTERS, Line
from revels.play.index import word_index
from revels.play.words import lower_words, token
from revels.referee import fame, familiarity, judge_answer, judge_recitation, offer_lines, offer_sequels
from revels.referee.offers import prompts

ENDS_CLAUSE = re.compile(r"[.?!;:][—']*$")
rng = random.Random(1623)


@dataclass(frozen=True)
class Question:
    cue: str
    choices: list[str]
    right: list[str]
    next_speakers: tuple[str, ...]


def words(text: str) -> list[str]:
    return WORD.findall(text.lower())


def line_of(choice: str) -> Line:
    index = word_index()
    return index.line[next(index.find([token(word) for word in lower_words(choice)])).start]


def middle_length(question: Question, choice: str) -> float:
    return -abs(len(choice) - statistics.mean(map(len, question.choices)))


# Each guesser scores the choices without understanding them, and picks the highest.
GUESSERS: dict[str, Callable[[Question, str], float]] = {
    "the longest": lambda _, choice: len(choice),
    "the shortest": lambda _, choice: -len(choice),
    "the most middling length": middle_length,
    "an opening conjunction": lambda _, choice: words(choice)[0] in {"and", "but", "for", "or", "so"},
    "the most words shared with the cue": lambda q, choice: len({*words(q.cue)} & {*words(choice)}),
    "the best known": lambda _, choice: -fame(line_of(choice).id),
    "the next speaker's own words": lambda q, c: line_of(c).speakers == q.next_speakers,
}


def guess(question: Question, score: Callable[[Question, str], float]) -> tuple[bool, str]:
    picked = max(question.choices, key=lambda choice: (score(question, choice), rng.random()))
    return picked in question.right, f"{question.cue} => {picked}"


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures prompted play.")
    parser.add_argument("--rounds", type=int, default=1000, help="how many requests to make")
    parser.add_argument("--show", action="store_true", help="list each case that went the wrong way")
    arguments = parser.parse_args()
    index, report = word_index(), Report(arguments.show)
    offers, questions = [], []
    for n in range(arguments.rounds):
        character = CHARACTERS[n % len(CHARACTERS)]
        offers.append(offer_lines(character, rng))
        cue = rng.choice(offers[-1])
        verdict = judge_recitation(character, cue.text, strict=True)
        choices = offer_sequels(verdict, rng)
        right = [choice for choice in choices if judge_answer(verdict, choice)["ruling"]["accepted"]]
        speakers = index.line[index.words_in(cue.span).stop].speakers
        questions.append(Question(cue.text, choices, right, speakers))

    for character in CHARACTERS:
        bands = Counter(familiarity(cue.id) for cue in prompts(character))
        first_act = sum(cue.act == 1 for cue in prompts(character))
        print(f"{character:<10}{len(prompts(character)):4} passages, {first_act} in Act 1: {dict(bands)}")
    whole = ((bool(ENDS_CLAUSE.search(cue.text)), cue.text) for offer in offers for cue in offer)
    report.rate("Cues that end a sentence or clause", whole, least=90)
    varied = ((len({familiarity(cue.id) for cue in offer}) == 3, offer[0].text) for offer in offers)
    report.rate("Offers with a famous, a known and an obscure line", varied, least=90)
    sound = ((len(q.choices) == 4 and len(q.right) == 1, q.cue) for q in questions)
    report.rate("Four sequels, of which just one is right", sound, least=100)
    for name, score in GUESSERS.items():
        report.rate(f"Guessing {name}", (guess(question, score) for question in questions), most=40)
    if report.missed:
        sys.exit("\nMissed: " + "; ".join(report.missed))


if __name__ == "__main__":
    main()
