"""Judging a line of the play, and choosing lines to offer."""

from revels.play import Line
from revels.play.search import search as search_play
from revels.referee.answer import judge_answer
from revels.referee.offers import Cue, cue_at, cues, fame, offer_lines, offer_sequels
from revels.referee.recitation import judge_recitation
from revels.referee.verdicts import (
    MAX_LENGTH,
    AnswerVerdict,
    Match,
    Place,
    Reason,
    RecitationVerdict,
    Ruling,
    Secret,
    Sequel,
    Word,
)

__all__ = [
    "MAX_LENGTH",
    "AnswerVerdict",
    "Cue",
    "Match",
    "Place",
    "Reason",
    "RecitationVerdict",
    "Ruling",
    "Secret",
    "Sequel",
    "Word",
    "cue_at",
    "cues",
    "fame",
    "judge_answer",
    "judge_recitation",
    "offer_lines",
    "offer_sequels",
    "search",
]


def search(query: str, limit: int) -> list[Line]:
    return search_play(query).lines[:limit]
