import io
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.seats import assert_fit_for_all, button
from tests.harness import guest

pytestmark = pytest.mark.slow


def test_a_lesson_from_making_the_tables_to_deleting_them(server, visitor):
    page, visited = visitor(reduced_motion="reduce"), []
    page.on("framenavigated", lambda frame: visited.append(frame.url))
    page.goto(f"{server.url}/class")
    page.get_by_label("The class’s name").fill("Year 9")
    page.get_by_label("Acts studied").select_option(index=1)
    assert_fit_for_all(page)
    button(page, "Make the tables").click()
    expect(page.get_by_text("8 tables, 0 players")).to_be_visible()
    link = page.url

    button(page, "QR codes").click()
    expect(page.get_by_role("img", name="QR code of table")).to_have_count(8)
    addresses = page.locator(".code-address").all_inner_texts()
    for paper in ("A4", "Letter"):
        (sheet,) = PdfReader(io.BytesIO(page.pdf(format=paper))).pages
        printed = "".join(sheet.extract_text().split())
        assert all(address in printed for address in addresses)
    button(page, "Back to the class").click()

    table, pupils = addresses[2].rpartition("/")[2], [guest(server) for _ in range(4)]
    for pupil, name in zip(pupils, ["Ann", "Ben", "Cat", "Dev"], strict=True):
        pupil.sit(table, name)
    assert pupils[0].start(table)["table"]["aids"]["last_act"] == 2
    card = page.get_by_role("region", name="Table 3")
    expect(card).to_contain_text("Act 2")
    expect(card.locator(".table-card-acts span")).to_have_class(["played", "playing", ""])
    assert_fit_for_all(page)

    button(page, "Lock all").click()
    expect(button(page, "Unlock all")).to_be_visible()
    button(card, "Free Ben’s seat").click()
    button(page, "Free the seat").click()
    expect(card).to_contain_text("Ben’s seatfree to take")
    newcomer = visitor(reduced_motion="reduce")
    newcomer.goto(addresses[2])
    newcomer.get_by_text("My teacher has freed a seat for me").click()
    newcomer.get_by_label("Your name").fill("Eve")
    button(newcomer, "Take the seat").click()
    expect(newcomer.get_by_label("Your hand")).to_be_visible()

    with page.expect_download() as saved:
        button(page, "Every script").click()
    with ZipFile(saved.value.path()) as files:
        assert "Ben and Eve as Miranda" in files.read("contents.txt").decode()

    newcomer.goto(link)
    expect(newcomer.get_by_role("alert")).to_contain_text("Only this class’s teachers")
    button(page, "Delete the class").click()
    button(page, "Delete everything").click()
    expect(page.get_by_role("heading", name="For teachers")).to_be_visible()
    assert pupils[0].get(f"/api/tables/{table}").status_code == 404
    assert not [address for address in visited if "#" in address]
