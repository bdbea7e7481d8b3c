import sys
import wave
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from bench.voices import spoken
from tests.evening import refusal
from tests.harness import PATIENCE, assert_accessible, guest
from tests.learners import (
    LINES,
    UNREADABLE_MODEL,
    hub,
    microphone,
    model_folder,
    reciting,
    seat_browser,
    send,
)

WITHOUT_THE_EXTRA = (
    "import sys; sys.modules.update(dict.fromkeys(['faster_whisper', 'av', 'huggingface_hub']));"
    "from revels.cli import main; main()"
)
WATCH_THE_MICROPHONE = """
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = async (wanted) => (window.stream = await open(wanted));
"""


@contextmanager
def speaker(launch, wav_file=None):
    faults = []
    with launch(*microphone(wav_file)) as chromium:
        page = chromium.new_page(viewport={"width": 360, "height": 740})
        page.set_default_timeout(PATIENCE * 500)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.add_init_script(WATCH_THE_MICROPHONE)
        yield page
    assert not faults


def listen_through(page, wav_file):
    """Waits for as long as the file plays, which is the one thing here that takes real time."""
    expect(page.locator(".hold.listening")).to_be_visible()
    with wave.open(str(wav_file)) as file:
        page.wait_for_timeout(1000 * (file.getnframes() / file.getframerate() + 1))


@pytest.mark.slow
def test_without_the_extra_the_page_says_so_and_points_to_dictation(serve, visitor):
    server = serve(program=(sys.executable, "-c", WITHOUT_THE_EXTRA))
    assert refusal(send(guest(server), b"x"), 503)["code"] == "speech_unavailable"
    page = visitor()
    page.goto(f"{server.url}/prompter")
    expect(page.get_by_role("status")).to_contain_text("without speech recognition. You can still speak")
    expect(page.get_by_role("button", name="Hold to speak")).to_have_count(0)
    assert "--with speech" in server.log()


@pytest.mark.slow
def test_the_page_shows_a_download_and_keeps_what_was_typed(serve, launch, tmp_path):
    with hub(UNREADABLE_MODEL, tmp_path / "cache") as source, speaker(launch) as page:
        server = serve("--speech-model", "troupe/ear", env=source.env)
        page.goto(f"{server.url}/prompter")
        page.get_by_role("textbox").fill("Full fathom")
        page.locator(".hold").dispatch_event("click")
        expect(page.get_by_role("button", name="Tap when done")).to_be_visible()
        page.locator(".hold").dispatch_event("click")
        expect(page.locator(".speech-download")).to_contain_text("of 24 MB")
        expect(page.get_by_role("status")).to_contain_text("fetching its speech model")
        assert page.evaluate("stream.active") is False
        assert_accessible(page)
        source.resume.set()
        expect(page.get_by_role("status")).to_contain_text("could not load its speech model")
        expect(page.get_by_role("textbox")).to_have_value("Full fathom")
    assert "Downloading the speech model: 100% of 24 MB" in server.log()
    assert "cannot be read" in server.log()
    assert "Traceback" not in server.log()


def test_without_a_microphone_the_page_says_so(server, visitor):
    page = visitor()
    page.goto(f"{server.url}/prompter")
    page.get_by_role("button", name="Hold to speak").press("Space")
    expect(page.get_by_role("status")).to_contain_text("You can still speak")


@pytest.mark.model
def test_a_line_said_into_the_microphone_is_judged_by_the_prompter(serve, launch):
    server = serve("--speech-model", str(model_folder()))
    line = spoken(
        "We are such stuff as dreams are made on, and our little life is rounded with a sleep.", "ljspeech"
    )
    with speaker(launch, line) as page:
        page.goto(f"{server.url}/prompter")
        page.get_by_role("button", name="Hold to speak").hover()
        page.mouse.down()
        listen_through(page, line)
        page.mouse.up()
        expect(page.get_by_role("status")).to_contain_text("Heard:", timeout=PATIENCE * 1000)
        assert "dreams" in page.get_by_role("textbox").input_value()
        assert page.evaluate("stream.active") is False
        page.get_by_role("button", name="Judge the line").click()
        expect(page.locator(".verdict")).to_contain_text("Accepted. Prospero says that")


@pytest.mark.model
def test_at_a_table_a_transcript_counts_only_once_it_is_corrected_and_sent(serve, launch):
    server = serve("--speech-model", str(model_folder()))
    party, player = reciting(server)
    before = player.look(party.id)
    muttered = spoken("Wait a moment, I have forgotten how it goes.", "ljspeech")
    with speaker(launch, muttered) as page:
        seat_browser(page, server, player).goto(f"{server.url}/t/{party.id}")
        hold = page.get_by_role("button", name="Hold to speak")
        hold.hover()
        hold.focus()
        page.keyboard.down("Space")
        listen_through(page, muttered)
        page.keyboard.up("Space")
        expect(page.locator(".speak-note")).to_contain_text("forgotten", timeout=PATIENCE * 1000)
        assert player.look(party.id) == before
        expect(page.locator(".say-line button:not(.hold):hover")).to_have_count(0)
        field = page.locator(".say-line textarea")
        field.fill(LINES[before["table"]["seat"]])
        field.press("Enter")
        expect(field).to_have_count(0)
    assert player.look(party.id)["view"]["phase"] == "answer"
