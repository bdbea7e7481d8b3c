"""The commands in the manual that no test runs as written: why, and what is checked instead."""

import re
import shlex
import subprocess
import sys

import typer

from revels.cli import app as command_line
from tests.manual.examples import ROOT

STOP_AFTER_PARSING = """
import argparse, os, runpy, sys
parse = argparse.ArgumentParser.parse_args
argparse.ArgumentParser.parse_args = lambda parser: sys.exit(parse(parser) and print("parsed"))
del sys.argv[0]
sys.path.insert(0, os.path.dirname(sys.argv[0]))
runpy.run_path(sys.argv[0], run_name="__main__")
"""


def flags_parse(reader, command):
    _, script, *flags = shlex.split(command, comments=True)
    stopped = shlex.join([sys.executable, "-c", STOP_AFTER_PARSING, script, *flags])
    assert reader.shell(stopped) == "parsed\n"


def module_starts(reader, command):
    """It imports the tests' scripted person, whom a reader's folder lacks."""
    subprocess.run([sys.executable, *shlex.split(command)[1:], "--help"], cwd=ROOT, check=True)


def fewer_games(reader, command):
    """The last of a repeated flag wins."""
    reader.shell(f"{command.partition(' #')[0]} --games 4")


def revels_flags_parse(reader, command):
    _, name, *flags = shlex.split(command, comments=True)
    typer.main.get_command(command_line).commands[name].make_context(name, flags)


def flags_are_in(script):
    def check(reader, command):
        source = (ROOT / script).read_text("utf-8")
        for flag in re.findall(r"--\w+", command.partition("#")[0]):
            assert f'"{flag}"' in source

    return check


def ci_runs_it(reader, command):
    assert " ".join(shlex.split(command, comments=True)) in (ROOT / ".ci/run").read_text().splitlines()


def check_systemd_unit(reader, example):
    """A test cannot install a service, so only the unit's command line is parsed."""
    revels_flags_parse(reader, re.search("^ExecStart=(.*)", example.text, re.MULTILINE)[1])


def compose_file_says_it(reader, command):
    assert " ".join(shlex.split(command, comments=True)) in (ROOT / "compose.yaml").read_text("utf-8")


EXCEPTIONS = [
    (r"docker compose ", "No container engine runs here", compose_file_says_it),
    (r"revels serve --tunnel", "It would open a real tunnel", revels_flags_parse),
    (r"scripts/test\b", "It runs these tests", ci_runs_it),
    (r"scripts/setup --bench", "It installs the benchmarks' rivals", flags_are_in("scripts/setup")),
    (r"(\.venv/bin/)?python (bench|examples)/", "A benchmark takes minutes, or an edition", flags_parse),
    (r"(\.venv/bin/)?python -m bench\.", "A benchmark takes minutes", module_starts),
    (r"revels lab( |$)", "A thousand games take over a minute of CPU", fewer_games),
    (r"revels arena examples\.", "A benchmark takes minutes", revels_flags_parse),
    (
        r"ct2-transformers-converter ",
        "It needs PyTorch and 1 GB of weights",
        flags_are_in("scripts/test-slow"),
    ),
]


def check_instead(command):
    return next((check for start, _, check in EXCEPTIONS if re.match(start, command)), None)
