import pytest
from playwright.sync_api import expect

from tests.harness import assert_accessible, guest
from tests.learners import CORAL, FATHOM, line_of, seat_browser


def test_a_missed_answer_fades_until_it_is_known(server, visitor):
    learner = guest(server)
    learner.ask("POST", "/api/rehearsal/cards", {"line": line_of(FATHOM).id, "kind": "sequel"})
    page = seat_browser(visitor(), server, learner)
    page.goto(f"{server.url}/rehearse")
    page.get_by_role("button", name="Rehearse all that is due").click()
    words = page.locator(".fading")

    def shows(text):
        expect(words).to_have_text(text, use_inner_text=True)

    def press(name):
        page.get_by_role("button", name=name).click()

    shows(f"{CORAL};")
    press("I have read it")
    shows("Of blank bones blank coral blank ;")
    press("Show me the line")
    shows(f"{CORAL};")
    press("I had it")
    shows("O blank h blank b blank a blank c blank m blank ;")
    assert_accessible(page)
    page.get_by_role("textbox").fill(CORAL)
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Next line")).to_be_focused()
    page.keyboard.press("Enter")
    shows("")
    expect(page.locator(".cue")).to_contain_text(FATHOM)
    page.reload()
    press("Prompt me")
    shows("Of")
    press("Show me the line")
    press("I had it")
    expect(page.locator(".rest")).to_contain_text("You have 1 line by heart")


@pytest.mark.slow
def test_a_dozen_lines_go_to_another_device_in_a_file(server, visitor, tmp_path):
    phone = visitor()
    phone.goto(f"{server.url}/rehearse?as=caliban")
    phone.get_by_role("button", name="Learn a dozen lines").click()
    phone.get_by_role("button", name="I have read it").click()
    expect(phone.locator(".last-outcome")).to_contain_text("comes back with gaps")
    phone.go_back()
    with phone.expect_download() as saving:
        phone.get_by_role("link", name="Save a file").click()
    file = tmp_path / saving.value.suggested_filename
    saving.value.save_as(file)

    laptop = visitor(1280, 800, color_scheme="dark")
    laptop.goto(f"{server.url}/rehearse?as=miranda")
    picker = laptop.locator("input[type=file]")
    picker.set_input_files({"name": "notes.txt", "mimeType": "text/plain", "buffer": b"milk, eggs"})
    expect(laptop.get_by_role("alert")).to_contain_text("not a rehearsal file")
    picker.set_input_files(file)
    expect(laptop.get_by_role("status")).to_contain_text("12 cards added")
    laptop.get_by_text("Caliban’s lines (12)").click()
    expect(laptop.get_by_role("listitem").first).to_contain_text("Gaps")
    assert_accessible(laptop)
    laptop.get_by_role("button", name="Drop").last.click()
    expect(laptop.get_by_text("Caliban’s lines (11)")).to_be_visible()
