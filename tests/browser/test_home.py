import re

import pytest
from playwright.sync_api import expect

from tests.browser.seats import assert_fit_for_all, button
from tests.harness import guest


def snapshot(page):
    return page.request.get(page.url.replace("/t/", "/api/tables/")).json()


def test_play_now_is_one_tap_and_the_home_page_then_lists_the_game(server, visitor):
    page = visitor(reduced_motion="reduce")
    page.goto(server.url)
    for start in (button(page, "Play now"), page.get_by_role("link", name="Try it alone")):
        expect(start).to_be_in_viewport(ratio=1)
    button(page, "Play now").dblclick()
    expect(page.get_by_label("Your hand")).to_be_visible()
    table = snapshot(page)["table"]
    printed = guest(server).look(guest(server).table("gambit"))["table"]["options"]
    assert table["options"] == printed | {"recitation": "prompted"}
    assert [seat["id"] for seat in table["seats"] if not seat["bot"]] == table["held"] == ["ariel"]

    page.goto(server.url)
    games = page.get_by_role("region", name="Your games").get_by_role("link")
    expect(games).to_have_count(1)
    for link in (
        games,
        *(page.get_by_role("link", name=name) for name in ("Today’s deal", "The journey", "A puzzle")),
    ):
        expect(link).to_be_in_viewport(ratio=1)
    assert_fit_for_all(page)
    games.click()
    expect(page).to_have_url(f"{server.url}/t/{table['id']}")


@pytest.mark.slow
def test_every_option_is_a_tap_further(server, visitor):
    page = visitor(reduced_motion="reduce")
    page.goto(server.url)
    page.get_by_role("link", name="Options").click()
    page.get_by_label("Your name").fill("Ann")
    # Each preset's odds name Caliban too.
    expect(page.get_by_role("radio", name=re.compile(r"As printed.*Caliban ?\d+%"))).to_be_checked()
    for choice in ("Caliban", "By heart", "Gentle"):
        page.get_by_role("radio", name=re.compile(f"^{choice}")).check()
    page.get_by_label("Time for a line").select_option(label="1 minute")
    assert_fit_for_all(page)
    button(page, "Play against bots").click()
    expect(page.get_by_label("Your hand")).to_be_visible()
    table = snapshot(page)["table"]
    assert (table["seat"], table["seats"][3]["name"]) == ("caliban", "Ann")
    assert table["options"]["recitation"] == "by_heart"
    assert (table["settings"]["level"], table["settings"]["line_clock"]) == (1, 60)


def test_the_first_page_is_under_150_kb_and_all_its_own(server, visitor):
    page = visitor()
    # Over plain HTTP a browser takes gzip alone, which is the heavier case.
    page.goto(f"http://revels.test:{server.port}/", wait_until="networkidle")
    loads = page.evaluate("""["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
        .map(({name, transferSize}) => [name, transferSize])""")
    assert all(name.startswith(page.url) and size > 0 for name, size in loads)
    assert any(name.endswith(".js") for name, _ in loads)
    assert sum(size for name, size in loads if not name.endswith(".woff2")) < 150_000


def test_the_theme_follows_the_system_until_it_is_switched_and_is_set_before_the_page_draws(server, visitor):
    page = visitor(color_scheme="dark")
    page.goto(f"{server.url}/rules")
    root = page.locator("html")
    expect(root).to_have_attribute("data-theme", "dark")
    button(page, "Switch light and dark").click()
    expect(root).to_have_attribute("data-theme", "light")
    page.route(re.compile("/static/rules-"), lambda route: route.abort())
    page.reload()
    expect(root).to_have_attribute("data-theme", "light")
    expect(page.locator("h1")).to_have_count(0)


@pytest.mark.parametrize("path", ["rules", "rules/gambit", "manual", "nowhere", "t/nowhere"])
@pytest.mark.slow
def test_plain_pages_are_fit_for_all(server, visitor, path):
    page = visitor(reduced_motion="reduce")
    page.goto(f"{server.url}/{path}")
    expect(page.locator(".headpiece, .empty").first).to_be_visible()
    assert_fit_for_all(page)


def test_a_rule_link_lands_on_its_rule(server, visitor):
    page = visitor()
    page.goto(f"{server.url}/rules/gambit#G9")
    expect(page.locator(":has(> #G9)")).to_be_in_viewport()


def test_every_link_on_the_home_and_rules_pages_leads_somewhere(server, visitor):
    page, links = visitor(), set()
    for path in ("", "rules"):
        page.goto(f"{server.url}/{path}")
        links |= set(page.locator("a").evaluate_all("(all) => all.map((a) => a.href)"))
    assert len(links) > 15
    assert f"{server.url}/manual" in links
    assert [link for link in sorted(links) if not page.request.get(link).ok] == []
