"""Working a page with Tab, the arrows, Enter and Space, and never the pointer."""

from playwright.sync_api import expect

NEXT_KEY = """(target) => {
    const here = document.activeElement;
    if (here === target) return null;
    const ahead = here.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING;
    const toolbar = target.closest("[role=toolbar]");
    if (toolbar?.contains(here) || (target.type === "radio" && here.name === target.name)) {
        return ahead ? "ArrowRight" : "ArrowLeft";
    }
    return ahead ? "Tab" : "Shift+Tab";
}"""


def reach(control):
    for _ in range(60):
        key = control.evaluate(NEXT_KEY)
        if key is None:
            return
        control.page.keyboard.press(key)
    raise AssertionError(f"The keyboard never reached {control}")


def press(control, *, force=False):
    """As `Locator.click`: with `force` it does not wait for the control to be enabled."""
    if not force:
        expect(control).to_be_enabled()
    reach(control)
    control.page.keyboard.press(
        "Space" if control.get_attribute("type") in ("radio", "checkbox") else "Enter"
    )


def type_into(field, text):
    reach(field)
    field.page.keyboard.insert_text(text)
