from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.seats import assert_fit_for_all, button, teachers_page
from tests.classes.homework import CALIBAN, IRIS, WAYS, Scripted, ask, attempt, day, rows_of, set_homework
from tests.classes.school import School


@pytest.mark.slow
def test_a_line_that_was_looked_at_does_not_count_even_after_a_reload(server, visitor):
    school = School(server)
    homework, ann = set_homework(school, "learn", IRIS), school.device("Ann")
    while (exercise := ask(ann, homework)["exercise"])["stage"] != "cue":
        attempt(ann, exercise, knew=True)
    page = visitor(reduced_motion="reduce")
    page.goto(f"{server.url}/join#code={school.pupils['Ann']['code']}")
    page.get_by_role("link", name="Start").click()

    def say():
        page.get_by_label("Say it by heart").last.fill(ask(ann, homework)["exercise"]["words"]["text"])
        button(page, "Check").click()

    button(page, "Show me the line").click()
    page.reload()
    expect(page.get_by_text("this try will not count")).to_be_visible()
    say()
    expect(page.locator(".outcome")).to_contain_text("Right, but with help")
    button(page, "Next line").click()
    expect(page.get_by_text("It counts if you have no help")).to_be_visible()
    assert ask(ann, homework)["homework"]["done"] == 0
    assert_fit_for_all(page)
    say()
    expect(page.locator(".outcome")).to_contain_text("That counts")
    button(page, "Next line").click()
    expect(page.get_by_text(f"1 of {homework['questions']}")).to_be_visible()
    [spent] = school.get(f"/homework/{homework['id']}/missed")
    assert spent["words"] == exercise["words"]


def test_the_page_and_the_file_tell_a_pupil_who_knows_from_one_who_guesses_and_one_who_copies(
    server, visitor
):
    school = School(server, WAYS, tables=None)
    homework = set_homework(school, "understand", CALIBAN)
    for way in WAYS:
        Scripted(way).do(school.device(way), homework)
    page = teachers_page(visitor, server, school, "marks")
    cells = {way: page.get_by_role("row", name=way).locator(".homework-mark") for way in WAYS}
    expect(cells["Knows"]).to_have_text("100% Done")
    shown = {way: int(cell.inner_text().partition("%")[0]) for way, cell in cells.items()}
    assert max(shown["Guesses"], shown["Copies"]) <= 50
    with page.expect_download() as saved:
        button(page, "Download for Excel").click()
    column = f"understand {homework['title']} (due {day(7)}): mark"
    assert {
        way: int(row[column]) for way, row in rows_of(Path(saved.value.path()).read_bytes()).items()
    } == shown

    everything = f"{homework['questions']} of {homework['questions']}"
    expect(page.get_by_role("row").filter(has_text=everything)).to_have_count(1)
    expect(button(page, "Mean score")).to_have_count(0)
    page.get_by_label("Show card scores").check()
    expect(button(page, "Mean score")).to_be_visible()
    button(page, "Homework").click()
    button(page, "What was missed").click()
    expect(page.locator(".missed-list li").first).to_contain_text("Missed by 2 of 3")
    expect(page.locator(".missed-list")).to_contain_text("“wezand” here: Throat")
    assert_fit_for_all(page)


@pytest.mark.slow
def test_homework_for_one_pupil_is_reached_by_its_link_through_signing_in(server, visitor):
    school = School(server, tables=None)
    page = teachers_page(visitor, server, school, "homework")
    button(page, "Set homework").click()
    page.get_by_label("Scene").select_option(label="Act 1, Scene 2")
    page.get_by_label("Part").select_option(label="Caliban")
    page.get_by_label("Include sensitive passages").check()
    page.get_by_role("radio", name="Some pupils").check()
    expect(button(page, "Set it")).to_be_disabled()
    page.get_by_label("Ben").check()
    assert_fit_for_all(page)
    button(page, "Set it").click()
    expect(page.locator(".homework-list")).to_contain_text("0 of 1 finishedFor Ben")
    assert school.get("/homework")["homework"][0]["selection"]["sensitive"]
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    button(page, "Copy link").click()
    expect(page.get_by_text("Copied.").first).to_be_visible()

    phone = visitor()
    phone.goto(page.evaluate("navigator.clipboard.readText()"))
    phone.get_by_label("Your code").fill(school.pupils["Ben"]["code"])
    button(phone, "Join").click()
    expect(phone.locator(".answers button")).to_have_count(4)
    expect(phone.get_by_text("You are signed in as Ben.")).to_be_visible()
    button(page, "Marks").click()
    expect(page.locator(".homework-mark").nth(0)).to_have_text("Not set")
