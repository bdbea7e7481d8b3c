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
    expect(page.get_by_text("comes back with only its cue")).to_be_visible()
    press("Show me the line")
    press("I had it")
    expect(page.locator(".rest")).to_contain_text("You have 1 line by heart")


@pytest.mark.slow
def test_going_round_again_ends_once_every_question_is_right_again(server, visitor):
    page = visitor()
    page.goto(f"{server.url}/rehearse?first=858&last=858&ask=next")
    choices = page.locator(".answers button")

    def answer(choice):
        choice.first.click()
        page.get_by_role("button", name="Go on").click()

    answer(choices.filter(has_text=CORAL))
    for _ in range(2):
        page.get_by_role("button", name="Go round again").click()
        expect(page.locator(".drill header")).to_contain_text("0 of 1")
        answer(choices.filter(has_not_text=CORAL))
        answer(choices.filter(has_text=CORAL))
    expect(page.get_by_role("heading", name="Bravely done")).to_be_visible()


@pytest.mark.slow
@pytest.mark.parametrize("query", ["scene=9.9", "first=862&last=857&ask=all"])
def test_a_bad_link_is_explained_and_not_remembered(server, visitor, query):
    page = visitor()
    page.goto(f"{server.url}/rehearse?{query}")
    expect(page.get_by_role("alert")).to_contain_text("That link names no passage")
    page.goto(f"{server.url}/rehearse")
    page.get_by_role("radio", name="A passage or part").check()
    expect(page.get_by_role("heading", name="Act 1, Scene 1")).to_be_visible()


@pytest.mark.slow
def test_a_passage_is_chosen_and_named_by_its_first_and_last_words(server, visitor):
    page = visitor()
    page.goto(f"{server.url}/rehearse?scene=1.2")
    page.get_by_label("First words").select_option(label="Full fathom five thy (Ariel)")
    page.get_by_label("Last words").select_option(label="something rich and strange (Ariel)")
    expect(page.locator(".selection-title")).to_have_text(
        "Act 1, Scene 2: “Full fathom five thy … something rich and strange”"
    )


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
