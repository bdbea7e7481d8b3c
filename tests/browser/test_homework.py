import pytest
from playwright.sync_api import expect

from tests.browser.seats import assert_fit_for_all, button
from tests.classes.homework import IRIS, ask, attempt, set_homework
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
