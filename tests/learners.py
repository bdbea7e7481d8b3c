"""For tests of speech and learning: sounds, a model hub on loopback, and a table in mid-recitation."""

import hashlib
import io
import os
import threading
import wave
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np

from revels.play.search import search
from tests.evening import gambit
from tests.harness import PATIENCE, first_choice

FATHOM = "Full fathom five thy father lies"
CORAL = "Of his bones are coral made"
LINES = {
    "prospero": "We are such stuff as dreams are made on",
    "miranda": "How many goodly creatures are there here",
    "ariel": FATHOM,
    "caliban": "Be not afeard; the isle is full of noises",
}


def line_of(words):
    return search(words).lines[0]


def send(player, recording):
    return player.post("/api/speech/transcripts", content=recording, headers={"Content-Type": "audio/webm"})


def wav(samples, rate=16_000, channels=1):
    whole = io.BytesIO()
    with wave.open(whole, "wb") as file:
        file.setparams((channels, 2, rate, 0, "NONE", ""))
        file.writeframes((np.repeat(samples, channels) * 32767).astype("<i2").tobytes())
    return whole.getvalue()


def tone(seconds, rate=16_000):
    return 0.5 * np.sin(2 * np.pi * 440 * np.arange(int(seconds * rate)) / rate)


def model_folder():
    assert "REVELS_TEST_MODEL" in os.environ, "scripts/test-slow runs the tests that need a model."
    return Path(os.environ["REVELS_TEST_MODEL"])


def reciting(server, people=4, **body):
    """A table at which somebody has asked for a trade and owes a line: the party, and that player."""
    party = gambit(server, people, **{"options": {"recitation": "by_heart"}, **body})
    while True:
        player, move = party.next_move()
        trades = [entry for entry in player.look(party.id)["legal"] if entry["move"] == "trade"]
        player.move(party.id, **(first_choice(trades[0]) if trades else move))
        if trades:
            return party, player


UNREADABLE_MODEL = {"config.json": b"{}", "tokenizer.json": b"{}", "model.bin": bytes(24_000_000)}


@contextmanager
def hub(files, cache):
    """Serves one model, `troupe/ear`. Its weights stop half-way until `resume` is set."""
    resume = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            known = self.path.startswith("/troupe/ear/resolve/")
            body = files.get(self.path.rpartition("/")[2]) if known else None
            self.send_response(404 if body is None else 200)
            if body is None:
                self.send_header("X-Error-Code", "EntryNotFound" if known else "RepoNotFound")
            self.send_header("X-Repo-Commit", "1611" * 10)
            self.send_header("ETag", hashlib.sha256(self.path.rpartition("/")[2].encode()).hexdigest())
            self.send_header("Content-Length", str(len(body or b"")))
            self.end_headers()
            return body or b""

        def do_GET(self):
            body = self.do_HEAD()
            self.wfile.write(body[: len(body) // 2])
            if self.path.endswith("model.bin"):
                resume.wait(PATIENCE)
            self.wfile.write(body[len(body) // 2 :])

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        server.resume = resume
        server.env = {
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "HF_HOME": str(cache),
            "HF_HUB_CACHE": str(cache / "hub"),
            "HF_HUB_OFFLINE": "0",
            "HF_HUB_DISABLE_TELEMETRY": "1",
            "NO_PROXY": "127.0.0.1",
        }
        try:
            yield server
        finally:
            resume.set()
            server.shutdown()


def seat_browser(page, server, player):
    """Makes a browser the same device as a guest."""
    cookies = [{"name": name, "value": value, "url": server.url} for name, value in player.cookies.items()]
    page.context.add_cookies(cookies)
    return page


def microphone(wav_file=None):
    """Chromium's flags for a microphone that is allowed, and that plays a file once or else beeps."""
    flags = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    return flags + ([f"--use-file-for-fake-audio-capture={wav_file}%noloop"] if wav_file else [])
