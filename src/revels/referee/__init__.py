"""Judging a line of the play, and choosing lines to offer."""

from revels.referee.answer import judge_answer
from revels.referee.concordance import search
from revels.referee.recitation import judge_recitation
from revels.referee.repertoire import Cue, cue_at, cues, fame, offer_lines, offer_sequels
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
