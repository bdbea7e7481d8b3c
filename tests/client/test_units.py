"""Runs the client's unit tests, which are the `*.test.mjs` files beside this one, in Node."""

import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.mark.parametrize("source", sorted(HERE.glob("*.test.mjs")), ids=lambda path: path.name)
def test_in_node(source, tmp_path):
    bundle = tmp_path / source.name
    site = '--define:import.meta.url="http://revels.test/games/static/page.js"'
    page = "--banner:js=globalThis.document = { querySelector: () => null };"
    flags = ["--bundle", "--platform=node", "--format=esm", "--log-level=warning", site, page]
    subprocess.run(["esbuild", source, *flags, f"--outfile={bundle}"], check=True)
    ran = subprocess.run(["node", "--test", bundle], capture_output=True, text=True, timeout=60, check=False)
    assert ran.returncode == 0, ran.stdout + ran.stderr
