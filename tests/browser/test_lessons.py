import pytest
from playwright.sync_api import expect

from tests.browser.seats import assert_fit_for_all, banner, button, pupils_page, teachers_page
from tests.classes.term import QUICK, Term, play_game

NAMES = ["Ann", "Ben", "Cat", "Dev", "Eve", "Fay"]


@pytest.mark.slow
def test_the_form_arranges_a_balanced_quiet_lesson_that_is_taken_up_after_another(server, visitor):
    term = Term(server, NAMES)
    page = teachers_page(visitor, server, term)
    page.get_by_text("6 of 6 pupils present, seated at random").click()
    page.get_by_label("Fay", exact=True).uncheck()
    page.get_by_text("As I arrange").click()
    page.get_by_label("Ann’s table").select_option("2")
    page.get_by_text("A lesson of your own").click()
    page.get_by_label("The same deal at every table").check()
    assert_fit_for_all(page)
    button(page, "Start the lesson").click()
    expect(page.get_by_text("2 tables, 5 players, the same deals")).to_be_visible()
    assert term.place("Ann")["table"]["names"] == ["Ann", "Eve"]
    table = term.pupil("Ann").look(term.table("Ann"))["table"]
    assert (table["options"]["sole_winner"], table["options"]["recitation"]) == (True, "prompted")
    assert (table["settings"]["talk"], table["deal"]) == (False, "set")

    ann = pupils_page(visitor, server, term, "Ann")
    ann.get_by_role("link", name="Go to table 2").click()
    button(page, "Start every table").click()
    expect(ann.get_by_label("Your hand")).to_be_visible()
    button(page, "New lesson").click()
    button(page, "Start A play of their own").click()
    expect(page.get_by_role("heading", name="Lesson 2: A play of their own")).to_be_visible()
    expect(banner(ann, "Your class is on another lesson.")).to_be_visible()

    page.get_by_text("Other lessons").click()
    button(page, "Resume lesson 1").click()
    assert_fit_for_all(page)
    button(page, "Resume").click()
    expect(page.get_by_text("2 tables, 6 players, the same deals")).to_be_visible()
    expect(banner(ann, "another lesson")).to_be_hidden()


@pytest.mark.slow
def test_a_pupil_answers_the_questions_and_the_projector_shows_what_was_missed(server, visitor):
    term = Term(server, NAMES[:4])
    term.begin(**QUICK)
    term.run(do="start")
    play_game(term, term.table("Ann"), NAMES[:4], trades=2)
    ann = pupils_page(visitor, server, term, "Ann")
    ann.get_by_role("link", name="Go to table 1").click()
    banner(ann, "to finish the lesson").get_by_role("link", name="Answer").click()
    for line in range(term.lesson()["pupils"][0]["met"] + 1, 6):
        expect(ann.get_by_text(f"Line {line} of 5")).to_be_visible()
        ann.locator(".answers button").first.click()
        if line == 5:
            assert_fit_for_all(ann)
        button(ann, "Go on").click()
    expect(ann.get_by_text("You have met 5 lines")).to_be_visible()

    wall = visitor(1280, 720, reduced_motion="reduce")
    wall.goto(f"{server.url}/class/{term.id}/projector#key={term.key}")
    expect(wall.locator(".projected-standings li")).to_have_count(4)
    assert term.key not in wall.url
    wall.reload()
    expect(wall.get_by_text("3 still answering questions")).to_be_visible()
    button(wall, "Show the answers now").click()
    expect(button(wall, "Show the answers now")).to_be_hidden()
    expect(wall.locator(".projected-lines .plain").first).to_be_visible()
    assert_fit_for_all(wall)
