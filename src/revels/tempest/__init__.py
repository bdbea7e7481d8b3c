"""The Tempest: the mended text, whom each line is about, and the referee that knows it."""

from revels.tempest.answer import judge_answer
from revels.tempest.concordance import search
from revels.tempest.recitation import judge_recitation
from revels.tempest.repertoire import Cue, cue_at, cues, fame, offer_lines, offer_sequels
from revels.tempest.source import play
from revels.tempest.text import (
    CHARACTERS,
    Character,
    Direction,
    Line,
    Play,
    Scene,
    Speech,
    speaker_name,
)
from revels.tempest.verdicts import (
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
    "CHARACTERS",
    "MAX_LENGTH",
    "AnswerVerdict",
    "Character",
    "Cue",
    "Direction",
    "Line",
    "Match",
    "Place",
    "Play",
    "Reason",
    "RecitationVerdict",
    "Ruling",
    "Scene",
    "Secret",
    "Sequel",
    "Speech",
    "Word",
    "cue_at",
    "cues",
    "fame",
    "judge_answer",
    "judge_recitation",
    "offer_lines",
    "offer_sequels",
    "play",
    "search",
    "speaker_name",
]
