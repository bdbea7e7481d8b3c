"""Every example in the README and the manual is run as it is written, or is listed in exceptions.py."""

import json
import re
import shlex
import sys

import pytest

import revels
from tests.harness import guest
from tests.manual.examples import PAGES, REQUEST, ROOT, Example, examples, examples_in
from tests.manual.exceptions import EXCEPTIONS, check_instead, check_systemd_unit
from tests.manual.reader import SERVES, Reader, other_hosts
from tests.systems.test_installing import repository  # noqa: F401

RUNNABLE = re.compile(r"(revels|curl|(\.venv/bin/)?python|scripts/run)( |$)|(export )?[A-Z_]+=")
NOT_RUN_HERE = {"text", "request", "nginx"}
"""Prose; routes, which are looked up below; and the block that tests/systems/nginx.py runs."""
STANDARD_INPUT = {"revels judge --json": '{"as": "ariel", "line": "Full fathom five thy father lies"}\n'}


def follow_shell(reader, example):
    excepted = any(map(check_instead, example.commands()))
    for script in example.commands() if excepted else ["\n".join(example.commands())]:
        if check := check_instead(script):
            check(reader, script)
        elif SERVES.search(script):
            reader.serve(script)
        else:
            printed = reader.shell(script, STANDARD_INPUT.get(script, ""))
            assert "null" not in printed.splitlines(), f"jq found no such field: {script}"
            if example.prints:
                assert [line.rstrip() for line in printed.splitlines()] == example.prints.splitlines()


def follow_python(reader, example):
    reader.run("python", "-c", reader.addressed(example.text))


def follow_json(reader, example):
    if example.text.startswith('{"revels":'):
        reader.shell("revels replay -", example.text)
    elif "revels_rehearsal" in json.loads(example.text):
        guest(reader.server).post("/api/rehearsal/import", content=example.text).raise_for_status()


FOLLOW = {
    "sh": follow_shell,
    "inline": follow_shell,
    "python": follow_python,
    "json": follow_json,
    "ini": check_systemd_unit,
    "toml": lambda reader, example: reader.shell(f"revels plot check {example.save_as}"),
}


def unaccounted(found):
    return [
        *(each.text for each in found if each.kind not in {*FOLLOW, *NOT_RUN_HERE}),
        *(
            command
            for each in found
            for command in each.commands()
            if not RUNNABLE.match(command) and not check_instead(command)
        ),
    ]


def to_follow():
    """By page. An inline command is left out if a block or an earlier mention has the same words."""

    def words(command):
        return tuple(shlex.split(command, comments=True))

    found = {page: [each for each in examples(page) if each.kind in FOLLOW] for page in PAGES}
    # tests/manual/test_agents.py runs these, against the wheel.
    found["docs/agents.md"] = [
        each
        for each in found["docs/agents.md"]
        if each.kind != "python" and not (each.kind == "sh" and each.text.startswith("revels "))
    ]
    blocks = [each for page in PAGES for each in found[page] if each.kind == "sh"]
    known, kept = {words(command) for block in blocks for command in block.commands()}, {}
    for page in PAGES:
        for each in found[page]:
            if each.kind != "inline" or words(each.text) not in known:
                kept.setdefault(page, []).append(each)
            if each.kind == "inline":
                known.add(words(each.text))
    return kept


TO_FOLLOW = to_follow()


def ready_folder(folder):
    """Has what the benchmarks' pages use of a checkout that is already set up."""
    folder.mkdir()
    for name, target in {".venv": sys.prefix, "bench": ROOT / "bench", "examples": ROOT / "examples"}.items():
        (folder / name).symlink_to(target)
    return folder


@pytest.mark.slow
@pytest.mark.timeout(1800)
@pytest.mark.parametrize("page", TO_FOLLOW)
def test_a_reader_can_follow_the_page_from_top_to_bottom(page, tmp_path, request):
    assert not unaccounted(TO_FOLLOW[page])
    written = "\n".join(each.text for each in TO_FOLLOW[page])
    in_a_clone = "scripts/run" in written or "src/" in written
    folder = request.getfixturevalue("repository") if in_a_clone else ready_folder(tmp_path / "folder")
    reader = Reader(tmp_path, folder)
    request.addfinalizer(reader.close)
    # What the pages suppose that a reader already has.
    game = revels.start(seed=7, recitation="off").apply({"move": "play", "card": "KC"})
    (folder / "evening.jsonl").write_text(game.record(), "utf-8")
    if "backup" in written:
        guest(reader.server).table("gambit")

    for example in TO_FOLLOW[page]:
        if example.save_as:
            (folder / example.save_as).write_text(example.text, "utf-8")
        FOLLOW[example.kind](reader, example)


def test_every_block_is_run_or_has_an_exception_and_every_exception_is_needed():
    found = [each for page in PAGES for each in examples(page)]
    assert unaccounted(found) == []
    assert sum(each.kind == "nginx" for each in found) == 1
    checks = {check_instead(command) for each in found for command in each.commands()}
    assert [start for start, _, check in EXCEPTIONS if check not in checks] == []


def test_every_request_that_the_manual_names_is_a_route(app):
    paths = guest(app).get("/openapi.json").json()["paths"]
    routes = [f"{method.upper()} {re.sub('{.*?}', '*', path)}" for path in paths for method in paths[path]]

    def is_a_route(request):
        method, path = REQUEST.match(request).groups()
        pattern = re.sub("[A-Z]+", "[^/]+", path).replace("…", ".+")
        return any(re.fullmatch(f"{method} {pattern}", route) for route in routes)

    named = [each.text for page in PAGES for each in examples(page) if each.kind == "request"]
    assert len(named) > 50
    assert [request for request in named if not is_a_route(request)] == []


def test_a_new_example_is_found_and_one_that_cannot_be_run_is_reported():
    page = (
        "Try `revels lab --games 8`, or `revels replay`.\n\n"
        "```console\n$ revels judge \\\n  --strict\nNo.\n$ make\n```\n\n"
        "- In a list:\n\n  ```ruby\n  puts 1\n  ```\n\nIndented:\n\n    revels\n"
    )
    found = list(examples_in(page))
    assert found[:2] == [
        Example("inline", "revels lab --games 8"),
        Example("sh", "revels judge \\\n  --strict", "No.\n"),
    ]
    assert unaccounted(found) == ["puts 1\n", "revels\n", "make"]
    script = "revels --public-url https://a.test; curl http://b.test http://127.0.0.1:1"
    assert other_hosts(script) == {"b.test"}
