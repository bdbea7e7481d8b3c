"""Whisper, told which play it is listening to and never which line.

It is given two fixed things: a glossary, and the play's words as an unordered set. Neither holds
a phrase, so it cannot be led to hear a line that was not said.
"""

import re
from functools import cache
from pathlib import Path

import numpy as np
from faster_whisper import WhisperModel
from faster_whisper.tokenizer import Tokenizer

from revels.play import play
from revels.speech.audio import Sound
from revels.speech.errors import BadModel
from revels.speech.measures import RATE

GLOSSARY = (
    " Shakespeare's Tempest: Prospero, Miranda, Ariel, Caliban, Milan, Naples. Thou, thee, thy, thine, art,"
    " hast, hath, dost, doth, wilt, shalt, 'tis, prithee, ere, o'er."
)
GUESSES = 8
STRANGENESS = 3.0
"""What a word that is nowhere in the play costs a guess, in log probability."""

# Whisper pads all sound to 30 seconds. One line needs far less, and is heard three times as fast.
LEAST_WINDOW = 10 * RATE
QUIET_AFTER = 4 * RATE
TOKENS_A_SECOND = 10

Guess = tuple[str, float]
"""Words, and their log probability."""


class Recogniser:
    def __init__(self, folder: Path, threads: int = 0) -> None:
        try:
            self._whisper = WhisperModel(str(folder), device="cpu", compute_type="int8", cpu_threads=threads)
        except (RuntimeError, ValueError, MemoryError) as error:
            raise BadModel(f"The model in {folder} cannot be read: {error}") from None
        multilingual = self._whisper.model.is_multilingual
        self._tokens = Tokenizer(self._whisper.hf_tokenizer, multilingual, task="transcribe", language="en")
        glossary = self._tokens.encode(GLOSSARY)
        self._prompt = self._whisper.get_prompt(self._tokens, glossary, without_timestamps=True)

    def hear(self, sound: Sound) -> str:
        """The words that were said; empty if there were none."""
        return likeliest(self.guesses(sound))

    def guesses(self, sound: Sound) -> list[Guess]:
        window = max(LEAST_WINDOW, len(sound) + QUIET_AFTER)
        features = self._whisper.feature_extractor(np.pad(sound, (0, window - len(sound))))
        longest = len(self._prompt) + TOKENS_A_SECOND * (len(sound) // RATE + 1)
        (found,) = self._whisper.model.generate(
            self._whisper.encode(features[:, : features.shape[1] // 2 * 2]),
            [self._prompt],
            beam_size=GUESSES,
            num_hypotheses=GUESSES,
            return_scores=True,
            # CTranslate2 writes at most half of this.
            max_length=min(2 * longest, self._whisper.max_length),
        )
        scored = zip(found.sequences_ids, found.scores, strict=True)
        return [(self._tokens.decode(ids).strip(), score * len(ids)) for ids, score in scored]


def likeliest(guesses: list[Guess]) -> str:
    """The best guess, leaning to those made of the play's own words."""

    def worth(guess: Guess) -> float:
        words, score = guess
        return score - STRANGENESS * sum(word not in _vocabulary() for word in _words(words))

    return max((guess for guess in guesses if _words(guess[0])), key=worth, default=("", 0.0))[0]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"'(?=d\b|st\b)", "e", text.lower()).replace("'", ""))


@cache
def _vocabulary() -> frozenset[str]:
    return frozenset(word for line in play().lines for word in _words(line.text))
