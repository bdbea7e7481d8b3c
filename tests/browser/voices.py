"""Stands in for a device's voices, which a headless browser lacks. A piece ends only when the test says."""

import json

from playwright.sync_api import expect

ON_DEVICE = {"name": "Daniel", "voiceURI": "daniel", "lang": "en-GB", "localService": True, "default": False}
ONLINE = {"name": "Cloud", "voiceURI": "cloud", "lang": "en-GB", "localService": False, "default": True}
FRENCH = {"name": "Amélie", "voiceURI": "amelie", "lang": "fr-FR", "localService": True, "default": False}

SCRIPT = """
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
const take = () => { const was = window.speaking; window.speaking = null; return was; };
window.finishSpeaking = () => take().onend();
Object.defineProperty(window, "speechSynthesis", { value: Object.assign(new EventTarget(), {
  getVoices: () => VOICES,
  speak(utterance) { window.speaking = utterance; },
  cancel() { const was = take(); setTimeout(() => was?.onerror({ error: "interrupted" })); },
})});
"""


def with_voices(page, voices=(ONLINE, FRENCH, ON_DEVICE)):
    page.add_init_script(SCRIPT.replace("VOICES", json.dumps(voices)))
    return page


def speaking(page):
    """The words that are being read, and by which voice; None in silence."""
    return page.evaluate("window.speaking && [speaking.text, speaking.voice.name]")


def heard(page):
    """Everything that is read from now until the voice stops."""
    page.wait_for_function("() => window.speaking")
    pieces = []
    while now := speaking(page):
        pieces.append(now[0])
        page.evaluate("finishSpeaking()")
    expect(page.locator("[data-heard]")).to_have_count(0)
    return pieces
