import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from revels.cli import app


def judge(*arguments, stdin=None):
    return CliRunner().invoke(app, ["judge", *arguments], input=stdin, env={"COLUMNS": "200"})


def test_a_person_sees_the_passage_place_slips_and_next_line():
    line = "To more amazement: tell your piteous heart"
    result = judge("--as", "Prospero", line, "--answer", "there's no [bold] done")
    assert result.exit_code == 0
    for part in (
        "Accepted.",
        "Prospero, Act 1, Scene 2",
        '"To" for "No"',
        "Refused (R6)",
        "There's no harm done.",
    ):
        assert part in result.output


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        ((), "Give a character"),
        (("My liberty.",), "Give a character"),
        (("--as", "puck", "Hi"), "must be prospero"),
    ],
)
def test_a_mistaken_command_says_what_is_wanted(arguments, hint):
    result = judge(*arguments)
    assert result.exit_code == 2
    assert hint in result.output


def test_json_gives_one_verdict_for_each_line():
    requests = [
        {"as": "ariel", "line": "My liberty.", "answer": "Before the time be out? no more!"},
        {"as": "prospero", "line": "Now my charms are all o'erthrown"},
        {"as": "miranda", "line": "My liberty.", "answer": "Before the time be out? no more!"},
        {"as": "caliban", "line": "To be, or not to be"},
        {"as": "ariel", "line": "Full fathom five my father lies", "strict": True},
    ]
    result = judge("--json", stdin="\ufeff" + "\r\n\r\n".join(map(json.dumps, requests)))
    replies = [json.loads(row) for row in result.output.splitlines()]
    assert [[reply[key] for key in ("accepted", "answered", "speaker", "scene")] for reply in replies] == [
        [True, True, "ariel", "1.2"],
        [True, False, "prospero", "epilogue"],
        [False, False, "ariel", "1.2"],
        [False, False, None, None],
        [False, False, "ariel", "1.2"],
    ]
    assert replies[4]["slips"] == [{"kind": "wrong", "said": "my", "text": "thy"}]


def test_json_survives_bad_lines():
    bad = {
        b"{oops": "not JSON",
        b"[" * 100_000: "not JSON",
        b"\xff\xfe": "UTF-8",
        b"[1]": "an object",
        b'{"as": "puck", "line": "x"}': "character",
        b'{"as": [], "line": "x"}': "character",
        b'{"as": "ariel"}': '"line"',
        b'{"as": "ariel", "line": "x", "answer": 3}': '"answer"',
        b'{"as": "ariel", "line": "x", "strict": "no"}': '"strict"',
    }
    result = judge("--json", stdin=b"\n".join([*bad, b'{"as": "ariel", "line": "My liberty \\ud800"}']))
    *errors, last = map(json.loads, result.output.splitlines())
    for number, (reply, hint) in enumerate(zip(errors, bad.values(), strict=True), 1):
        assert (reply["accepted"], reply["error"]["line"]) == (False, number)
        assert hint in reply["error"]["message"]
    assert last["accepted"]


def test_json_can_judge_the_arguments():
    reply = json.loads(judge("--json", "--as", "ariel", "My liberty.").output)
    assert reply["next_line"] == "Before the time be out? no more!"


def test_json_replies_before_its_input_ends():
    command = [sys.executable, "-m", "revels", "judge", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        print('{"as": "ariel", "line": "My liberty."}', file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["accepted"]
