"""The check of built scripts and styles against browsers' compatibility data."""

import json
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
SAMPLES = {
    "new.js": 'a.toSorted();AbortSignal.timeout(1);new CompressionStream(a);new RegExp("(?<=a)b")',
    "new.css": '@container (width>1px){a{width:1cqw}}a:after{content:"x"/""}'
    "b{color:red;color:color-mix(in srgb,var(--a),red)}i:popover-open{field-sizing:content}",
    "fine.js": "a.at(-1);a.findLast(b);new ResizeObserver(b)",
    "fine.css": 'a:has(b):after{content:"x";content:"x"/"";height:1dvh}'
    "@supports (color:color-mix(in srgb,red,red)){b{color:color-mix(in srgb,var(--a),red)}}",
}


def test_what_ios_15_lacks_is_reported_unless_it_has_a_fallback(tmp_path):
    for name, text in SAMPLES.items():
        (tmp_path / name).write_text(text)
    command = ["node", ROOT / "client/compat.mjs", *tmp_path.iterdir()]
    ran = subprocess.run(command, capture_output=True, text=True, check=False)
    assert ran.returncode == 1
    assert {line.partition(" is missing")[0] for line in ran.stderr.splitlines()} == {
        *(
            f"new.js: {name}"
            for name in ("toSorted", "AbortSignal.timeout", "CompressionStream", "lookbehind")
        ),
        *(f"new.css: {name}" for name in ("@container", "cqw", "content: … / …", "color-mix()")),
        *(f"new.css: {name}" for name in (":popover-open", "field-sizing", "field-sizing: content")),
    }


def test_the_notice_and_the_manual_name_the_versions_that_are_checked():
    versions = set(json.loads((ROOT / "client/browsers.json").read_text()).values())
    for place in ("client/kit/old-browser.js", "docs/systems.md"):
        text = (ROOT / place).read_text(encoding="utf-8")
        assert all(f" {version}" in text for version in versions), place
