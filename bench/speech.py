"""Says lines aloud, hears them as the server does, and judges the uncorrected transcripts.

    scripts/test-slow --prepare small        # prints the model's folder
    .venv/bin/python bench/speech.py TRANSCRIPTS --model FOLDER

Transcripts are added to the file as they are made, so a run can be taken up again. Without
--model, those that the file already holds are judged.
"""

import argparse
import json
import math
import random
import re
import statistics
import time
from collections import defaultdict
from pathlib import Path

from rapidfuzz.distance import Levenshtein
from voices import recorded, spoken

from revels.play import CHARACTERS, Line, play
from revels.referee import cue_at, judge_answer, judge_recitation
from revels.speech import Unheard
from revels.speech.audio import decode, voiced
from revels.speech.measures import RATE
from revels.speech.models import locate
from revels.speech.recogniser import Recogniser

WORD = re.compile(r"\w+(?:'\w+)*")
# Cori's is the largest voice, and takes ten times as long to speak.
CAST = ("john", "ljspeech", "cori", "john", "ljspeech")


def character_of(line: Line) -> str:
    return min(line.by or line.about)


def with_a_slip_too_many(line: Line, rng: random.Random) -> str | None:
    """The line with other words of the play put in, such that the referee refuses it when it is typed."""
    words = list(WORD.finditer(line.text))
    text = line.text
    for word in sorted(rng.sample(words, len(words) // 6 + 1), key=lambda word: -word.start()):
        other = rng.choice(WORD.findall(rng.choice(play().lines).text))
        text = text[: word.start()] + other.lower() + text[word.end() :]
    return None if judge_recitation(character_of(line), text)["ruling"]["accepted"] else text


def script(count: int) -> list[dict]:
    """What is to be said. One clip in four has a slip too many, and no line is in both parts."""
    rng = random.Random(1611)
    lines = [line for line in play().lines[2:-1] if line.by or line.about]
    lines = [line for line in lines if 5 <= len(WORD.findall(line.text)) <= 30]
    rng.shuffle(lines)
    clips: list[dict] = []
    for line in lines:
        number = len(clips)
        slipped = number % 4 == 3
        said = with_a_slip_too_many(line, random.Random(line.id)) if slipped else line.text
        if said and number < count:
            clips.append(
                {
                    "part": "tune" if number % 3 == 0 else "held_out",
                    "kind": "slip_too_many" if slipped else "line",
                    "line": line.id,
                    "character": character_of(line),
                    "voice": CAST[number % len(CAST)],
                    "said": said,
                }
            )
    return clips


def transcribe(clips: list[dict], model: str, file: Path) -> None:
    recogniser = Recogniser(locate(model, lambda received, size: None), threads=1)
    for clip in clips:
        recording = recorded(spoken(clip["said"], clip["voice"], varied=True).read_bytes())
        began = time.process_time()
        sound = decode(recording)
        try:
            heard = recogniser.hear(voiced(sound))
        except Unheard:
            heard = ""
        measured = {"seconds": round(len(sound) / RATE, 2), "cpu": round(time.process_time() - began, 2)}
        with file.open("a", encoding="utf-8") as transcripts:
            print(json.dumps({**clip, "heard": heard, **measured}), file=transcripts)


def as_answer(cue: Line, words: str) -> bool:
    recitation = judge_recitation("prospero", cue_at(cue.id).text)
    return judge_answer(recitation, words)["ruling"]["accepted"]


def trials(clip: dict) -> dict[str, bool]:
    """Every use of one transcript: as its line, as the answer to the line before, and as each near miss."""
    line, heard = play().line(clip["line"]), clip["heard"]

    def as_line(character: str, words: str) -> bool:
        return judge_recitation(character, words)["ruling"]["accepted"]

    if clip["kind"] == "slip_too_many":
        return {"near miss: a slip too many": as_line(clip["character"], heard)}
    at = play().lines.index(line)
    found = {"line": as_line(clip["character"], heard)}
    found[f"line, in the voice of {clip['voice']}"] = found["line"]
    # Each trial counts only where the typed line gets the verdict that the trial's name implies.
    if as_answer(play().lines[at - 1], line.text):
        found["next line"] = as_answer(play().lines[at - 1], heard)
    if strangers := [name for name in CHARACTERS if not as_line(name, line.text)]:
        found["near miss: another character's line"] = as_line(strangers[at % len(strangers)], heard)
    for name, cue in (("the cue given back", line), ("the line after next", play().lines[at - 2])):
        if not as_answer(cue, line.text):
            found[f"near miss: {name}"] = as_answer(cue, heard)
    return found


def interval(hits: int, total: int) -> str:
    """Wilson's, at 95%."""
    z, share = 1.96, hits / total
    centre = share + z * z / (2 * total)
    reach = z * math.sqrt(share * (1 - share) / total + z * z / (4 * total * total))
    low, high = (max(0, 100 * (centre + side * reach) / (1 + z * z / total)) for side in (-1, 1))
    return f"{low:.1f}–{high:.1f}%"


def plain(text: str) -> list[str]:
    return [word.replace("'d", "ed").replace("'", "") for word in WORD.findall(text.lower())]


def report(part: str, clips: list[dict], misses: bool) -> None:
    results = defaultdict(list)
    for clip in clips:
        for name, accepted in trials(clip).items():
            results[name].append(accepted)
            near = name.startswith("near miss")
            if near:
                results["near misses, all"].append(accepted)
            if misses and accepted == near and "," not in name:
                print(f"  {name}: {clip['said']}  ->  {clip['heard']}")
    errors = sum(Levenshtein.distance(plain(clip["said"]), plain(clip["heard"])) for clip in clips)
    words = sum(len(plain(clip["said"])) for clip in clips)
    cost = statistics.median(clip["cpu"] / clip["seconds"] for clip in clips)
    print(
        f"{part}: {len(clips)} clips, {errors / words:.1%} word errors, {cost:.2f} CPU s per second of sound"
    )
    for name, verdicts in sorted(results.items()):
        hits, total = sum(verdicts), len(verdicts)
        print(f"  {name:40}{hits:4} of {total:<4} accepted {hits / total:7.1%}  ({interval(hits, total)})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("transcripts", type=Path, help="a JSON Lines file, for one model only")
    parser.add_argument("--model", help="a hub name or a folder")
    parser.add_argument("--clips", type=int, default=300)
    parser.add_argument("--misses", action="store_true", help="show the wrong verdicts of the tuning part")
    arguments = parser.parse_args()
    file = arguments.transcripts

    def kept() -> list[dict]:
        return [json.loads(row) for row in file.read_text("utf-8").splitlines()] if file.exists() else []

    if arguments.model:
        done = {clip["line"] for clip in kept()}
        transcribe([c for c in script(arguments.clips) if c["line"] not in done], arguments.model, file)
    if not (clips := kept()):
        parser.error(f"{file} holds no transcripts; give --model to make them")
    for part in ("tune", "held_out"):
        if chosen := [clip for clip in clips if clip["part"] == part]:
            report(part, chosen, arguments.misses and part == "tune")


if __name__ == "__main__":
    main()
