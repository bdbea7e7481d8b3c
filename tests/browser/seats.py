"""Browsers for the guests of a party that was set up over HTTP."""

from playwright.sync_api import expect

from tests.harness import assert_accessible


def open_table(visitor, server, party, index=None, *, prepare=None, **options):
    """The table's page on one guest's device, or on a stranger's. It returns once the page has drawn."""
    page = visitor(reduced_motion="reduce", **options)
    if index is not None:
        cookies = party[index].cookies.items()
        page.context.add_cookies(
            [{"name": name, "value": value, "url": server.url} for name, value in cookies]
        )
    if prepare:
        prepare(page)
    page.goto(f"{server.url}/t/{party.id}")
    expect(button(page, "Table menu")).to_be_visible()
    expect(page.get_by_text("Setting the table…")).to_be_hidden()
    return page


def teachers_page(visitor, server, school, tab="lesson"):
    page = visitor(reduced_motion="reduce")
    page.goto(f"{server.url}/class/{school.id}?tab={tab}#key={school.key}")
    return page


def pupils_page(visitor, server, term, name):
    page = visitor(reduced_motion="reduce")
    cookies = term.pupil(name).cookies.items()
    page.context.add_cookies([{"name": key, "value": value, "url": server.url} for key, value in cookies])
    page.goto(f"{server.url}/pupil")
    return page


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def from_menu(page, name):
    button(page, "Table menu").click()
    button(page.get_by_role("dialog"), name).click()


def banner(page, text):
    return page.locator(".banner", has_text=text)


SMALL_TARGETS = """() => [...document.querySelectorAll("button, select, input, textarea, summary, a[href]")]
    .filter((e) => e.checkVisibility() && getComputedStyle(e).display !== "inline")
    .filter((e) => !e.closest(".game-area > :not(.lobby)"))
    .filter((e) => !e.matches(":is(.choice, .toggle) input"))
    .map((e) => (e.matches("[type=checkbox], [type=file]") && e.closest("label")) || e)
    .filter((e) => Math.min(e.offsetWidth, e.offsetHeight) < 44)
    .map((e) => e.outerHTML.slice(0, 120))"""


COLOUR_FAULTS = """async () => (await axe.run({ runOnly: ["color-contrast", "link-in-text-block"] }))
    .violations.flatMap(({ nodes }) => nodes.map(({ html }) => html))"""


def _wear(page, theme):
    page.emulate_media(color_scheme=theme)
    expect(page.locator("html")).to_have_attribute("data-theme", theme)


def assert_fit_for_all(page):
    """Accessible in both themes, with no control too small for a finger. Links in running text are exempt."""
    _wear(page, "dark")
    assert_accessible(page)
    # Only colours differ between the themes.
    _wear(page, "light")
    assert page.evaluate(COLOUR_FAULTS) == []
    assert page.evaluate(SMALL_TARGETS) == []
