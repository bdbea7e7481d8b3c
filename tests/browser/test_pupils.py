import io

import pytest
from openpyxl import Workbook
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.seats import assert_fit_for_all, banner, button, from_menu, teachers_page
from tests.classes.school import School

pytestmark = pytest.mark.slow

RUDE = "<b>Thou art a boil</b>"
FILE = "Year 9 English;\r\n\r\nSurname;Forename\r\nO’Brien;Zoë\r\nFord;Ben\r\n" + "".join(
    f"{letter}ay;Pat\r\n" for letter in "CDFGHJK"
)


def test_a_roster_is_checked_printed_and_used_on_a_shared_device(server, visitor):
    teacher = teachers_page(visitor, server, School(server, names=()), "pupils")
    teacher.get_by_label("Paste the roster").fill("Ann Page,Tom Ford\nMei Chen,Ben Ure")
    button(teacher, "Check it").click()
    expect(teacher.get_by_text("Which columns hold the pupils’ names?")).to_be_visible()
    expect(button(teacher, "Add 0 pupils")).to_be_disabled()
    teacher.get_by_label("The names are in").select_option(label="Every cell")
    teacher.get_by_role("checkbox", name="Add Tom Ford").uncheck()
    expect(button(teacher, "Add 3 pupils")).to_be_enabled()
    button(teacher, "Back").click()
    workbook, saved = Workbook(), io.BytesIO()
    workbook.active.append(["Ann Page"])
    workbook.create_sheet("9C").append(["Mei Chen", 14])
    workbook.save(saved)
    file = {"name": "Year 9.xlsx", "mimeType": "application/zip", "buffer": saved.getvalue()}
    teacher.get_by_label("Choose a file").set_input_files(file)
    expect(teacher.get_by_label("Name 1")).to_have_value("Ann Page")
    teacher.get_by_label("Sheet").select_option("9C")
    expect(teacher.get_by_label("Name 1")).to_have_value("Mei Chen")
    button(teacher, "Back").click()
    file = {"name": "9B.csv", "mimeType": "text/csv", "buffer": FILE.encode("cp1252")}
    teacher.get_by_label("Choose a file").set_input_files(file)
    teacher.get_by_role("radio", name="O’Brien · Zoë").first.check()
    expect(teacher.get_by_role("checkbox", name="Add Year 9 English")).not_to_be_checked()
    assert_fit_for_all(teacher)
    button(teacher, "Add 9 pupils").click()
    expect(teacher.get_by_role("img", name="QR code of Zoë O’Brien")).to_be_visible()
    expect(teacher.get_by_role("heading", name="Slips")).to_be_in_viewport()
    codes = teacher.locator(".pupil-slips .pupil-code").all_inner_texts()
    for paper in ("A4", "Letter"):
        sheets = [sheet.extract_text() for sheet in PdfReader(io.BytesIO(teacher.pdf(format=paper))).pages]
        assert [sum(code in "".join(sheet.split()) for code in codes) for sheet in sheets] == [8, 1]

    shared = visitor(reduced_motion="reduce")
    shared.goto(server.url)
    shared.get_by_label("Type the code on your slip").fill(codes[0].lower().replace("-", " "))
    button(shared, "Join").click()
    expect(shared.get_by_role("heading", name="Zoë O’Brien")).to_be_visible()
    button(shared, "Sign out").click()
    expect(shared.get_by_label("Your code")).to_be_visible()
    assert_fit_for_all(shared)
    shared.goto(f"{server.url}/join#code={codes[1]}")
    expect(shared.get_by_role("heading", name="Ben Ford")).to_be_visible()


def test_an_abusive_pupil_is_reported_hidden_muted_and_removed(server, visitor):
    school = School(server, tables=1)
    table, teacher = school.table(), teachers_page(visitor, server, school, "pupils")
    ann, ben = visitor(reduced_motion="reduce"), visitor(reduced_motion="reduce")
    for page, name in ((ann, "Ann"), (ben, "Ben")):
        page.goto(f"{server.url}/join#code={school.pupils[name]['code']}")
        expect(page.get_by_role("heading", name=name)).to_be_visible()
        page.goto(f"{server.url}/t/{table}")
        expect(page.get_by_text(f"You are {name}.")).to_be_visible()
        button(page, "Take a seat").click()
    ben.get_by_label("Say something to the table").fill(RUDE)
    button(ben, "Send").click()
    expect(ann.get_by_label("What has been said")).to_contain_text(RUDE)
    from_menu(ann, "Report words")
    button(ann, f"Report: {RUDE}").click()
    expect(ann.get_by_text("Your teacher will see those words.")).to_be_visible()
    button(ann, "Close").click()

    button(teacher, "Read").click()
    reports = teacher.get_by_role("region", name="Reported to you")
    expect(reports).to_contain_text("Reported by Ann")
    assert_fit_for_all(teacher)
    button(reports, "Ben").click()
    button(teacher, "Mute").click()
    expect(banner(ben, "Your teacher has muted you")).to_be_visible()
    button(reports, f"Hide: {RUDE}").click()
    button(teacher, "Hide them").click()
    expect(ann.get_by_label("What has been said")).to_have_text("The teacher has hidden a remark.")
    teacher.get_by_text("What you have hidden").click()
    expect(teacher.locator("details .remark")).to_contain_text(RUDE)

    button(teacher, "Pause the lesson").click()
    expect(banner(ann, "Your teacher has paused the room.")).to_be_visible()
    button(teacher, "Let them go on").click()
    expect(banner(ann, "Your teacher has paused the room.")).to_be_hidden()
    button(teacher, "Ben muted").click()
    button(teacher, "Remove").click()
    button(teacher, "Remove them").click()
    expect(ben.get_by_role("heading", name="This table is for one class")).to_be_visible()
