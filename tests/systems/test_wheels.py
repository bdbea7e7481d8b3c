"""Nobody needs a compiler: what we pin, and what the build requires, has a wheel for every system."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
UV = shutil.which("uv", path=Path(sys.executable).parent)
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
PYTHONS = [name.rpartition(" ")[2] for name in PROJECT["project"]["classifiers"] if "Python :: 3." in name]
SYSTEMS = [
    f"{processor}-{system}"
    for system in ("manylinux_2_28", "apple-darwin", "pc-windows-msvc")
    for processor in ("x86_64", "aarch64")
]
WITHOUT_NUMBA = {("x86_64-apple-darwin", "3.14"), ("aarch64-pc-windows-msvc", "3.11")}
WITHOUT_EXTRA = {
    "speech": {
        ("x86_64-apple-darwin", "3.11"),
        ("x86_64-apple-darwin", "3.14"),
        ("aarch64-pc-windows-msvc", "3.11"),
    },
    "postgres": {("aarch64-pc-windows-msvc", "3.11"), ("aarch64-pc-windows-msvc", "3.14")},
}
"""As docs/systems.md lists them."""


def resolve(wanted, system, python, *flags, **env):
    target = ["--python-platform", system, "--python-version", python, "--only-binary", ":all:"]
    command = [UV, "pip", "compile", "-", *target, *flags]
    return subprocess.run(command, input=wanted, capture_output=True, text=True, env=os.environ | env)


@pytest.mark.parametrize("extra", WITHOUT_EXTRA)
def test_an_extra_lacks_wheels_only_where_the_manual_says(extra):
    own, usual = (
        (ROOT / f"requirements/{name}.txt").read_text("utf-8").splitlines() for name in (extra, "run")
    )
    pins = "\n".join(pin for pin in own if pin not in usual)
    assert WITHOUT_EXTRA[extra] == {
        (system, python)
        for system in SYSTEMS
        for python in (PYTHONS[0], PYTHONS[-1])
        if resolve(pins, system, python, "--no-deps", MACOSX_DEPLOYMENT_TARGET="14.0").returncode
    }


@pytest.mark.parametrize("python", [PYTHONS[0], PYTHONS[-1]])
@pytest.mark.parametrize("system", SYSTEMS)
def test_the_pins_and_the_build_resolve_to_wheels(system, python):
    wanted = [*PROJECT["build-system"]["requires"], (ROOT / "requirements/run.txt").read_text("utf-8")]
    done = resolve("\n".join(wanted), system, python)
    assert done.returncode == 0, done.stderr
    assert ("\nnumba==" not in done.stdout) == ((system, python) in WITHOUT_NUMBA)
