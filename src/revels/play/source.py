"""Reading the pinned Moby text into a Play, correcting it on the way."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from itertools import count, groupby

from revels.play import corrections
from revels.play.labels import subjects_of
from revels.play.text import CHARACTERS, ROW, Direction, Kind, Line, Play, Scene, Speech, id_at
from revels.play.words import WORD

_SENTENCE_END = re.compile(r"(?<=[.?!]) ")
_Row = tuple[int, str]


@dataclass
class _SpeechDraft:
    speakers: tuple[str, ...]
    parts: list[_Row | Direction] = field(default_factory=list)


@dataclass
class _SceneDraft:
    id: str
    act: int
    title: str
    setting: str
    parts: list[_SpeechDraft | Direction] = field(default_factory=list)


@cache
def play() -> Play:
    """The corrected play, read once."""
    source = files("revels.play").joinpath("the-tempest.md")
    if not source.is_file():
        raise FileNotFoundError(
            "The text of The Tempest is missing. It is put in place when Revels is built, "
            "so install Revels again."
        )
    drafts = _draft(_corrected_rows(source.read_text(encoding="utf-8")))
    return Play(tuple(_scene(draft) for draft in drafts))


def _corrected_rows(source: str) -> Iterator[_Row]:
    for number, printed in enumerate(source.splitlines(), 1):
        row = printed.strip()
        for table in (corrections.MISPRINTS, corrections.PUNCTUATION):
            if number in table:
                old, new = table[number]
                if old not in row:
                    raise ValueError(f"Row {number} of the play's text is not the pinned one.")
                row = row.replace(old, new, 1)
        if number in corrections.CRIES:
            row = re.sub(r"^_.*?: |['_]", "", row).replace("\\--", " ")
            row = " ".join(row.split())
        for rewritten in corrections.REWRITTEN.get(number, (row,)):
            if rewritten:
                yield number, rewritten.replace("--", "—")


def _draft(rows: Iterator[_Row]) -> list[_SceneDraft]:
    scenes: list[_SceneDraft] = []
    act = scene_number = 0
    speech = _SpeechDraft(())
    # A direction belongs to a speech only if the speech goes on after it.
    waiting: list[Direction] = []
    for number, row in rows:
        if row.startswith(("#", "**")) and waiting:
            scenes[-1].parts += waiting
            waiting = []
        if row.startswith("## ACT"):
            act, scene_number = act + 1, 0
        elif row == "### EPILOGUE":
            scenes.append(_SceneDraft("epilogue", act, "Epilogue", "Spoken by Prospero."))
        elif row.startswith("### SCENE"):
            scene_number += 1
            setting = row.partition(". ")[2].replace("PROSPERO'S", "Prospero's")
            title = f"Act {act}, Scene {scene_number}"
            scenes.append(_SceneDraft(f"{act}.{scene_number}", act, title, setting))
        elif row.startswith("**"):
            speech = _SpeechDraft(tuple(row.strip("*").lower().split(" & ")))
            scenes[-1].parts.append(speech)
        elif row.startswith("_"):
            whole = row
            while not whole.endswith("_"):
                whole += " " + next(rows)[1]
            waiting.append(Direction(f"d{number}", whole.strip("_\\[]")))
        elif not row.startswith("#"):
            speech.parts += [*waiting, (number, row)]
            waiting = []
    return scenes


def _kind(number: int, speakers: tuple[str, ...]) -> Kind:
    if number in corrections.SONGS:
        return "song"
    return "prose" if number in corrections.PROSE or speakers[0] in corrections.PROSE_SPEAKERS else "verse"


def _split_lines(rows: list[_Row], kind: Kind) -> Iterator[tuple[str, tuple[int, ...]]]:
    """Each line's text and its words' positions. Prose is unwrapped and cut into sentences."""
    positions = (n * ROW + k for n, row in rows for k in range(len(WORD.findall(row))))
    text = ""
    for number, row in rows:
        if text and not text.endswith("-"):
            text += " " if kind == "prose" or number in corrections.RUN_OVER else "\n"
        text += row
    for line in _SENTENCE_END.split(text) if kind == "prose" else text.split("\n"):
        yield line, tuple(next(positions) for _ in WORD.findall(line))


def _speech(draft: _SpeechDraft, scene: _SceneDraft, numbers: Iterator[int]) -> Speech:
    parts: list[Line | Direction] = []
    speakers = draft.speakers
    for kind, run in groupby(
        draft.parts, lambda part: _kind(part[0], speakers) if isinstance(part, tuple) else None
    ):
        group = list(run)
        if kind is None:
            parts += [part for part in group if isinstance(part, Direction)]
            continue
        for text, positions in _split_lines([p for p in group if isinstance(p, tuple)], kind):
            claimants = {*speakers, corrections.ALSO_GIVEN_TO.get(positions[0] // ROW)}
            line = Line(
                id=id_at(positions[0]),
                text=text,
                speakers=speakers,
                by=frozenset(name for name in CHARACTERS if name in claimants),
                about=subjects_of(id_at(positions[0])),
                scene=scene.id,
                act=scene.act,
                number=next(numbers),
                kind=kind,
                positions=positions,
            )
            parts.append(line)
    first = next(part for part in parts if isinstance(part, Line))
    return Speech(f"s{first.id}", speakers, tuple(parts))


def _scene(draft: _SceneDraft) -> Scene:
    numbers = count(1)
    parts = (p if isinstance(p, Direction) else _speech(p, draft, numbers) for p in draft.parts)
    return Scene(draft.id, draft.act, draft.title, draft.setting, tuple(parts))
