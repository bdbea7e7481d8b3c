"""Checks that what a player must press next can be seen and hit, on the screens that people have."""

import os
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import expect


@dataclass(frozen=True)
class Screen:
    name: str
    width: int
    height: int
    text: int = 16
    """The browser's font size, in pixels."""


SCREENS = [
    Screen("small", 320, 568),
    Screen("sideways", 740, 330),
    Screen("sideways-large", 844, 390),
    Screen("large-text", 360, 740, text=32),
]
# What an on-screen keyboard leaves of a small phone, and of one on its side.
KEYBOARDS = [Screen("keyboard", 320, 300), Screen("keyboard-sideways", 740, 150)]

# Layout that is measured by script settles a frame or two after a resize.
SETTLE = """async () => {
    await document.fonts.ready;
    for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
}"""
REWIND = """element => { for (let box = element; box; box = box.parentElement) box.scrollTop = 0; }"""
FAULT = """(element, scroll) => {
    const spare = document.documentElement.scrollWidth - document.documentElement.clientWidth;
    if (spare > 0) return `the page is ${spare} px too wide`;
    if (scroll) {
        const stuck = [];
        for (let box = element.parentElement; box; box = box.parentElement) {
            if (getComputedStyle(box).overflowY === "hidden") stuck.push([box, box.scrollTop]);
        }
        element.scrollIntoView({ block: "center", behavior: "instant" });
        // A script can scroll a box that hides its overflow, but a finger cannot.
        for (const [box, top] of stuck) box.scrollTop = top;
    }
    const { left, right, top, height } = element.getBoundingClientRect();
    if (left < -1 || right > innerWidth + 1) return "it runs off the side";
    // A finger needs some 20 px round the middle.
    const reach = Math.min(10, height / 2 - 1);
    for (const y of [top + height / 2 - reach, top + height / 2 + reach]) {
        const layers = document.elementsFromPoint((left + right) / 2, y);
        const hit = layers.find((one) => !one.matches(".tap-shield"));
        if (!hit) return "it is off the screen";
        if (!element.contains(hit)) return `it is behind <${hit.localName} class="${hit.classList}">`;
    }
    return null;
}"""


def _show(page, devtools, screen):
    devtools.send("Page.setFontSizes", {"fontSizes": {"standard": screen.text}})
    page.set_viewport_size({"width": screen.width, "height": screen.height})
    page.evaluate(SETTLE)


def assert_in_reach(*controls, scroll=False, screens=SCREENS):
    """On each screen, every control can be hit, and the page does not scroll sideways.

    They must be in view from the top of the page, unless `scroll` allows scrolling to them, as large text and
    a keyboard always do. If the first is a text field, they are also tried with the keyboard up.
    With REACH_PICTURES set to a folder, each screen is saved there.
    """
    page = controls[0].page
    for control in controls:
        expect(control).to_be_visible()
    typed = controls[0].evaluate("element => element.matches('textarea, [type=text], [type=search]')")
    devtools, usual, faults = page.context.new_cdp_session(page), page.viewport_size, []
    for screen in [*screens, *(KEYBOARDS if typed else [])]:
        _show(page, devtools, screen)
        controls[0].evaluate(REWIND)
        for control in controls:
            if fault := control.evaluate(FAULT, scroll or screen.text > 16 or screen in KEYBOARDS):
                faults.append(f"{screen.name}: {fault}: {control}")
        if folder := os.environ.get("REACH_PICTURES"):
            page.screenshot(path=Path(folder, f"{len(list(Path(folder).iterdir())):03}-{screen.name}.png"))
    _show(page, devtools, Screen("usual", **usual))
    assert not faults, "\n".join(faults)
