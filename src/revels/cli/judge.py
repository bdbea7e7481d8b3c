"""`revels judge`: the referee on the command line, for people and for programs."""

import json
import sys
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from revels.play import CHARACTERS, Character
from revels.referee import AnswerVerdict, Match, RecitationVerdict, Ruling, judge_answer, judge_recitation

_NAMES = "prospero, miranda, ariel or caliban"


def command(
    line: Annotated[str | None, typer.Argument(metavar="LINE", help="The line, in quotes.")] = None,
    character: Annotated[
        str | None, typer.Option("--as", metavar="CHARACTER", help=f"Who recites: {_NAMES}.")
    ] = None,
    answer: Annotated[str | None, typer.Option(metavar="LINE", help="The target's next line.")] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Allow no slips.")] = False,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print JSON. With no LINE, judge each JSON line of the input.")
    ] = False,
) -> None:
    """Judge a line of The Tempest for a character, and an answer to it."""
    if as_json and line is None and character is None and answer is None:
        for number, row in enumerate(sys.stdin.buffer, 1):
            if row.strip():
                print(json.dumps(_reply(row, number, strict)), flush=True)
        return
    if line is None or character is None:
        raise typer.BadParameter('Give a character and a line, as in: revels judge --as ariel "My liberty."')
    try:
        recited, answered = _judge(_character(character), line, answer, strict)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--as") from None
    if as_json:
        print(json.dumps(_report(recited, answered)))
    else:
        _tell(recited, answered)


def _character(name: object) -> Character:
    for character in CHARACTERS:
        if isinstance(name, str) and name.strip().lower() == character:
            return character
    raise ValueError(f"The character must be {_NAMES}.")


def _judge(
    character: Character, line: str, answer: str | None, strict: bool
) -> tuple[RecitationVerdict, AnswerVerdict | None]:
    recited = judge_recitation(character, line, strict=strict)
    if answer is None or not recited["ruling"]["accepted"]:
        return recited, None
    return recited, judge_answer(recited, answer, strict=strict)


def _request(row: bytes, strict: bool) -> tuple[Character, str, str | None, bool]:
    try:
        request = json.loads(row)
    except UnicodeDecodeError:
        raise ValueError("This line is not UTF-8 text.") from None
    except (ValueError, RecursionError):
        raise ValueError("This line is not JSON.") from None
    if not isinstance(request, dict):
        raise ValueError('Each line must be an object with "as" and "line".')
    line, answer, asked_strict = request.get("line"), request.get("answer"), request.get("strict")
    if not isinstance(line, str):
        raise ValueError('"line" must be a string.')
    if not isinstance(answer, str | None):
        raise ValueError('"answer" must be a string.')
    if not isinstance(asked_strict, bool | None):
        raise ValueError('"strict" must be true or false.')
    return _character(request.get("as")), line, answer, strict if asked_strict is None else asked_strict


def _reply(row: bytes, number: int, strict: bool) -> dict[str, Any]:
    try:
        request = _request(row, strict)
    except ValueError as error:
        refusal = {"accepted": False, "answered": False, "speaker": None, "scene": None}
        return {**refusal, "error": {"line": number, "message": str(error)}}
    return _report(*_judge(*request))


def _report(recited: RecitationVerdict, answered: AnswerVerdict | None) -> dict[str, Any]:
    match, secret = recited["match"], recited["secret"]
    sequel = (answered and answered["sequel"]) or (secret and secret["sequel"])
    return {
        "accepted": recited["ruling"]["accepted"],
        "answered": bool(answered and answered["ruling"]["accepted"]),
        "speaker": match and match["speaker"],
        "scene": secret and secret["place"]["scene"],
        **_grounds(recited["ruling"], match),
        "line_id": secret and secret["place"]["line"],
        "next_line": sequel and sequel["text"],
        "answer": answered and _grounds(answered["ruling"], answered["match"]),
    }


def _grounds(ruling: Ruling, match: Match | None) -> dict[str, Any]:
    return {
        "reason": ruling["reason"],
        "rule": ruling["rule"],
        "message": ruling["message"],
        "passage": match and match["passage"],
        "slips": [word for word in match["words"] if word["kind"] != "right"] if match else [],
    }


def _tell(recited: RecitationVerdict, answered: AnswerVerdict | None) -> None:
    rows = Table.grid(padding=(0, 2))
    rows.add_column(style="dim", no_wrap=True)
    rows.add_column(overflow="fold")
    match, secret = recited["match"], recited["secret"]
    rows.add_row("Recitation", _decision(recited["ruling"]))
    if match and secret:
        rows.add_row("Passage", Text(match["passage"], "italic"))
        rows.add_row("Place", Text(f"{match['speaker_name']}, {secret['place']['title']}"))
        _add_slips(rows, match)
    if answered:
        rows.add_row("Answer", _decision(answered["ruling"]))
        if answered["match"]:
            _add_slips(rows, answered["match"])
    if sequel := (answered and answered["sequel"]) or (secret and secret["sequel"]):
        rows.add_row("Next line", Text.assemble(f"{sequel['speaker_name']}: ", (sequel["text"], "italic")))
    console = Console()
    with console.capture() as captured:
        console.print(rows)
    # A console that cannot show a dash or a player's word gets a stand-in, not a traceback.
    print(captured.get().encode(console.encoding, "replace").decode(console.encoding), end="")


def _decision(ruling: Ruling) -> Text:
    label = (
        ("Accepted. ", "bold green") if ruling["accepted"] else (f"Refused ({ruling['rule']}). ", "bold red")
    )
    return Text.assemble(label, ruling["message"])


def _add_slips(rows: Table, match: Match) -> None:
    for word in match["words"]:
        said, text = word["said"], word["text"]
        notes = {
            "wrong": f'"{said}" for "{text}"',
            "missing": f'"{text}" left out',
            "added": f'"{said}" added',
        }
        if word["kind"] in notes:
            rows.add_row("Slip", Text(notes[word["kind"]], "yellow"))
