"""The Tempest: the corrected text, whom each line is about, and search."""

from revels.play.source import play
from revels.play.text import CHARACTERS, Character, Direction, Line, Play, Scene, Speech, speaker_name

__all__ = ["CHARACTERS", "Character", "Direction", "Line", "Play", "Scene", "Speech", "play", "speaker_name"]
