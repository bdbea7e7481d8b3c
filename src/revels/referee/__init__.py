"""Judging a line of the play, and choosing lines to offer."""

from revels.referee.answer import judge_answer
from revels.referee.cue import Cue, cue_at, cues
from revels.referee.offers import offer_lines, prompts
from revels.referee.ranking import Familiarity, fame, familiarity
from revels.referee.recitation import judge_recitation
from revels.referee.sequels import has_sensitive_sequel, offer_sequels, who_speaks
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
    "Familiarity",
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
    "familiarity",
    "has_sensitive_sequel",
    "judge_answer",
    "judge_recitation",
    "offer_lines",
    "offer_sequels",
    "prompts",
    "who_speaks",
]
