"""What a teacher decides holds, and nobody else becomes the teacher."""

import pytest
from playwright.sync_api import expect

from tests.browser.seats import assert_fit_for_all, banner, button, pupils_page, teachers_page
from tests.classes.school import School
from tests.classes.term import QUICK, Term
from tests.evening import hero
from tests.harness import eventually, guest

pytestmark = pytest.mark.slow
NOT_A_TEACHER = "Only this class’s teachers can open it"


def test_a_teachers_link_leaves_the_address_and_opens_nothing_after_signing_out(server, visitor):
    school = School(server)
    first, colleague = teachers_page(visitor, server, school), visitor(1280, 800)
    button(first, "Add a teacher").click()
    link = first.get_by_label("The teacher’s link").input_value()
    assert_fit_for_all(first)
    assert school.key not in first.url
    colleague.goto(f"{link}.")
    expect(colleague.get_by_text("and for 1 other teacher")).to_be_visible()
    assert colleague.url == f"{server.url}/class/{school.id}"

    colleague.goto(f"{server.url}/you")
    button(colleague, "Sign out this device").click()
    button(colleague, "Sign out").click()
    expect(colleague.get_by_text("This device is signed out.").first).to_be_visible()
    colleague.go_back()
    expect(colleague.get_by_role("alert")).to_contain_text(NOT_A_TEACHER)
    colleague.goto(link)
    expect(colleague.get_by_role("alert")).to_contain_text(NOT_A_TEACHER)

    first.keyboard.press("Escape")
    button(first, "Remove other teachers").click()
    button(first, "Remove them").click()
    eventually(lambda: school.teacher.get(school.path).status_code == 403)
    first.goto(f"{server.url}/class")
    expect(first.get_by_role("link", name="My class")).to_be_visible()


def test_a_browser_that_a_teacher_lends_asks_first_and_is_never_the_teachers_again(server, visitor):
    school = School(server)
    old_tab = teachers_page(visitor, server, school, "pupils")
    expect(button(old_tab, "Everyone’s slips")).to_be_visible()
    page = old_tab.context.new_page()
    page.goto(f"{server.url}/join#code={school.pupils['Ann']['code']}")
    expect(page.get_by_role("dialog")).to_contain_text("the teacher’s only device")
    assert_fit_for_all(page)
    button(page, "Sign the teacher out").click()
    expect(page.get_by_role("heading", name="Ann")).to_be_visible()
    expect(old_tab.get_by_role("heading", name="This page is out of date")).to_be_visible()

    page.goto(f"{server.url}/you")
    expect(button(page, "Download it all")).to_be_visible()
    assert_fit_for_all(page)
    for refused in ("Save", "Erase it all", "Add a device"):
        expect(button(page, refused)).to_be_hidden()
    button(page, "Sign out").click()
    expect(page.get_by_label("Your code")).to_be_visible()
    button(old_tab, "Load it again").click()
    expect(old_tab.get_by_role("alert")).to_contain_text(NOT_A_TEACHER)


def test_a_shared_computer_passes_neither_answers_nor_unsent_words_to_the_next_pupil(server, visitor):
    term = Term(server, ["Ann", "Ben"])
    term.begin(**QUICK | {"settings": {"talk": True}})
    page, table = visitor(reduced_motion="reduce"), f"{server.url}/t/{term.table('Ann')}"

    def sign_in(name):
        page.goto(f"{server.url}/join#code={term.slips[name]['code']}")
        expect(page.get_by_role("heading", name=name)).to_be_visible()
        page.goto(table)

    field = page.get_by_label("Say something to the table")
    sign_in("Ann")
    field.fill("Do not tell Ben")
    sign_in("Ann")
    expect(field).to_have_value("Do not tell Ben")
    sign_in("Ben")
    expect(field).to_have_value("")

    term.run(do="end")
    page.goto(f"{table}/questions")
    expect(page.locator(".answers button").first).to_be_visible()
    # No page is told of this one, so only the server can notice.
    page.request.post(f"{server.url}/api/join", data={"code": term.slips["Ann"]["code"]})
    page.locator(".answers button").first.click()
    expect(page.get_by_role("heading", name="This page is out of date")).to_be_visible()
    assert_fit_for_all(page)
    assert [pupil["met"] for pupil in term.lesson()["pupils"]] == [0, 0]


def test_remove_holds_with_no_roster_until_the_teacher_opens_enrolment(server, visitor):
    school = School(server, names=())
    guest(server).sit(school.table(), "Ben")
    guest(server).sit(school.table(), "Cat")
    teacher, ben = teachers_page(visitor, server, school), visitor()
    button(teacher, "Remove Ben").click()
    button(teacher, "Remove them").click()
    expect(teacher.get_by_text("2 tables, 1 player")).to_be_visible()
    ben.goto(f"{server.url}/t/{school.table(2)}")
    expect(ben.get_by_role("heading", name="This table is for one class")).to_be_visible()

    button(teacher, "Pupils").click()
    expect(button(teacher, "Cat joined at a desk")).to_be_visible()
    assert_fit_for_all(teacher)
    teacher.get_by_label("Let newcomers join at a desk").click()
    eventually(lambda: school.get()["enrolling"])
    ben.reload()
    expect(button(ben, "Take a seat")).to_be_visible()
    button(teacher, "Lesson").click()
    button(teacher, "New lesson").click()
    button(teacher, "Start First lines").click()
    expect(teacher.get_by_text("2 tables, 0 players")).to_be_visible()
    expect(button(teacher, "QR codes")).to_be_visible()


def test_a_pupil_keeps_an_absent_classmates_seat_and_follows_a_move(server, visitor):
    term = Term(server, ["Ann", "Ben", "Cat"])
    term.begin(**QUICK, groups=[term.ids("Ann", "Ben"), term.ids("Cat")])
    term.run(do="resume", present=term.ids("Ben", "Cat"))
    ann = pupils_page(visitor, server, term, "Ann")
    ann.get_by_role("link", name="Go to table 1").click()
    button(banner(ann, "You are marked away."), "I’m back").click()
    expect(ann.locator(".chair", has_text="Ben")).to_contain_text("not connected")
    assert_fit_for_all(ann)
    expect(button(ann, "Clear Ben’s seat")).to_be_hidden()
    term.run(do="seat", pupil=term.ids("Ann")[0], table=2)
    ann.get_by_role("link", name="Go to table 2").click()
    expect(ann.locator(".chair", has_text="Cat")).to_be_visible()


def test_the_teacher_alone_shares_a_play_stops_the_writer_and_erases_a_pupils_lines(serve, visitor):
    # No bot plays, so the writer is never called.
    server = serve("--writer-url", "http://127.0.0.1:21599/v1", "--writer-model", "none")
    school = School(server, names=("Ann", "Ben", "Cat"), game="exiles", tables=1, settings={"writer": True})
    table, pupils = school.table(), school.seated(school.pupils)
    pupils[0].start(table)
    for device, name in zip(pupils, ("Iris", "Juno", "Ceres"), strict=True):
        device.move(table, **hero(name))
    teacher = teachers_page(visitor, server, school, "words")
    teacher.get_by_label("A language model words").click()
    eventually(lambda: not school.get("/words")["writer"])

    teacher.get_by_text("Every game of the term").click()
    teacher.get_by_label("Game", exact=True).select_option(index=1)
    button(teacher, "Share its playscript").click()
    link = teacher.get_by_role("region", name="Shared plays").get_by_role("link").get_attribute("href")
    assert_fit_for_all(teacher)
    assert "Iris" in guest(server).get(link).text

    button(teacher, "Withdraw").click()
    expect(teacher.get_by_role("region", name="Shared plays")).to_be_hidden()
    assert guest(server).get(link).status_code == 404

    button(teacher, "Ann").first.click()
    button(teacher, "Erase").click()
    teacher.get_by_label("Erase their script lines too").check()
    assert "Iris" in str(pupils[1].look(table))
    button(teacher, "Erase for ever").click()
    eventually(lambda: "Iris" not in str(pupils[1].look(table)))
