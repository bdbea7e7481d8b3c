"""The Exiles bots at a served table, and the language model that may word their speeches."""

import contextlib
import json
import os
import queue
import socket
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest

from revels.bots.writer import Writer
from revels.tables.model import creation, lobby
from tests.evening import hero, seated
from tests.harness import eventually, guest
from tests.in_process import App

KEY = "sk-for-the-server-alone"


def lines(party):
    return party[0].look(party.id)["view"]["script"]["lines"]


def in_scene(server, **body):
    """A person has opened the first scene, and both bots have come on and spoken."""
    party = seated(server, "exiles", 1, bots=2, **body)
    person = party[0]
    person.move(party.id, **hero("Viola"))
    due = eventually(lambda: person.look(party.id)["view"]["offers"]["exiles_due"])
    person.move(party.id, move="exile", hero=due[0], text="For a jest.")
    eventually(lambda: person.look(party.id)["view"]["phase"] == "play")
    if not person.try_move(party.id, move="open").is_success:
        person.move(party.id, move="enter")
    eventually(lambda: len({line["seat"] for line in lines(party) if line["kind"] == "speech"}) == 2)
    return party


def speak(party, text="Who are you?"):
    """To a bot's hero. Gives the id of the line."""
    stage = party[0].look(party.id)["view"]["stage"]
    to = next(role["seat"] for role in stage if role["hero"] and role["seat"] != party.seats[0])
    script = party[0].move(party.id, move="speak", text=text, to=to)["view"]["script"]["lines"]
    return max(line["id"] for line in script if line["text"] == text)


def answers(party, after):
    return [line for line in lines(party) if line["id"] > after and line["kind"] == "speech"]


def answer_to(party, text="Who are you?"):
    after = speak(party, text)
    return eventually(lambda: answers(party, after), "an answer")[0]["text"]


def test_bots_wait_while_someone_types(app):
    party, other = in_scene(app), in_scene(app)
    with party[0].socket(party.id) as live:
        live.send(json.dumps({"ping": True, "typing": True}))
        while not json.loads(live.recv(10)).get("typing"):
            pass
        after = speak(party)
        # Bots that are not held up answer twice over in the meantime.
        assert answer_to(other) != answer_to(other, "And why?")
        assert not answers(party, after)
        live.send(json.dumps({"typing": False}))
        eventually(lambda: answers(party, after), "the answer")


def test_a_bots_pause_does_not_hold_up_the_servers_stopping(own_app):
    party, other = in_scene(own_app), in_scene(own_app)
    party[0].act(party.id, do="configure", settings={"pace": 3600})
    after = speak(party)
    # By the time that these bots have answered, the slow one is in its pause.
    answer_to(other)
    assert not answers(party, after)
    stopping = threading.Thread(target=own_app.stop, daemon=True)
    stopping.start()
    eventually(lambda: not stopping.is_alive(), "a stopped server")


def test_two_servers_never_make_a_bot_speak_twice(tmp_path, model):
    first = App(tmp_path, writer=Writer(model.url, "tiny"))
    party = in_scene(first)
    model.gate.clear()
    asked = len(model.requests)
    after = speak(party)
    second = App(tmp_path, writer=Writer(model.url, "tiny"))
    try:
        guest(second).look(party.id)
        eventually(lambda: len(model.requests) >= asked + 2, "both servers wording the answer")
        model.gate.set()
        eventually(lambda: answers(party, after))
        follows = speak(party, "Once more?")
        eventually(lambda: answers(party, follows))
        stocks = [
            json.loads(row).get("stock", "") for row in party[0].get(party.path("/record")).text.splitlines()
        ]
        assert sum("!answers" in stock for stock in stocks[after + 1 : follows]) == 1
    finally:
        second.stop()
        first.stop()


class Model(ThreadingHTTPServer):
    """Stands in for a language-model server. It gives each of `replies`, and then says nothing."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests, self.replies, self.gate = [], queue.SimpleQueue(), threading.Event()
        self.gate.set()

    def handle_error(self, request, client_address):
        """A server that has given up on a reply has hung up."""


def completion(text, finish_reason="stop"):
    return 200, json.dumps({"choices": [{"message": {"content": text}, "finish_reason": finish_reason}]})


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        self.server.requests.append((self.path, self.headers["Authorization"], body))
        status, reply = completion("") if self.server.replies.empty() else self.server.replies.get()
        self.server.gate.wait()
        self.send_response(status)
        self.end_headers()
        self.wfile.write(reply.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def model():
    with Model() as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.gate.set()
        server.shutdown()


@pytest.fixture
def writing(model, tmp_path):
    app = App(tmp_path, writer=Writer(model.url, "tiny", KEY, seconds=2))
    yield app
    app.stop()
    assert KEY not in app.log() and "Traceback" not in app.log()


@pytest.mark.slow
def test_the_writer_words_a_speech_from_the_scene_the_sheets_and_the_lines(model, serve):
    server = serve("--writer-url", model.url, "--writer-model", "tiny", env={"REVELS_WRITER_KEY": KEY})
    party = in_scene(server)
    party[0].act(party.id, do="boundary", kind="line", text="spiders")
    party[0].act(party.id, do="talk", text="my own address")
    model.replies.put(completion('"A penguin? I never met one."'))
    assert answer_to(party, "Have you seen my penguin?") == "A penguin? I never met one."
    path, key, body = next(request for request in model.requests if "penguin" in request[2])
    assert (path, key, json.loads(body)["model"]) == ("/v1/chat/completions", f"Bearer {KEY}", "tiny")
    assert "A shell" in body and "spiders" in body and "my own address" not in body
    assert party.table()["writer"] == f"127.0.0.1:{model.server_port}"
    assert KEY not in party[0].get(party.path()).text + party[0].get("/api/writer").text + server.log()


def test_the_writer_suggests_which_reply_own_words_amount_to_and_makes_no_move(model, writing):
    party = in_scene(writing, options={"plot": "names"})
    person = party[0]
    replies = eventually(lambda: person.look(party.id)["view"]["replies"])
    for answer, meant in (("2", replies[1]["id"]), ("0", None), ("1 or 2", None)):
        model.replies.put(completion(answer))
        assert person.post(party.path("/suggested-reply"), json={"text": "Is he ill?"}).json() == {
            "reply": meant
        }
    assert "Is he ill?" in model.requests[-1][2] and person.look(party.id)["view"]["replies"] == replies


def test_a_bad_reply_falls_back_on_our_own_words(model, writing):
    party = in_scene(writing)
    for reply in [
        (500, f"MODEL failed with {KEY}"),
        (200, "MODEL, but not JSON"),
        (200, '{"choices": []}'),
        completion(None),
        completion("  \n"),
        completion("MODEL " * 200),
        completion("MODEL " * 100_000),
        completion("MODEL was cut sh", "length"),
        completion("MODEL says yes.\nViola: And so do I."),
        completion("**Amanda:** MODEL is mine."),
        completion("MODEL nods.\nDUKE ORSINO\nSo be it."),
        completion('"MODEL is right," said Viola.'),
    ]:
        model.replies.put(reply)
        assert (text := answer_to(party, f"Question {len(model.requests)}?")) and "MODEL" not in text
        eventually(model.replies.empty)
    assert "MODEL" not in party[0].get(party.path("/record")).text
    assert "status 500" in writing.log()


def test_a_slow_writer_is_given_up_on_and_delays_no_other_table(model, writing):
    party, other = in_scene(writing), in_scene(writing, settings={"writer": False})
    assert other.table()["writer"] is None
    model.gate.clear()
    assert answer_to(party) and "took over 2 seconds" in writing.log()
    speak(party, "Still there?")
    assert answer_to(other, "For our ears alone.")
    assert not any("our ears" in body for _, _, body in model.requests)


def test_bots_stop_for_the_x_card_even_with_a_speech_on_its_way(model, writing):
    party, other = in_scene(writing), in_scene(writing)
    model.gate.clear()
    after = speak(party, "Stop me.")
    eventually(lambda: any("Stop me." in body for _, _, body in model.requests))
    party[0].act(party.id, do="x_card", raised=True)
    model.gate.set()
    eventually(lambda: writing.service.cache[party.id].bot is None, "the bots to stop")
    assert answer_to(other) and not answers(party, after)
    party[0].act(party.id, do="x_card", raised=False)
    eventually(lambda: answers(party, after))


@pytest.mark.parametrize(("chosen", "used"), [(None, False), (False, False), (True, True)])
def test_a_class_uses_the_writer_only_if_the_teacher_turns_it_on(chosen, used):
    draft = creation.new_table("exiles", {}, {}, {"writer": chosen}, in_class=True)
    lobby.add_bot(draft)
    assert draft.table.uses_writer is used


@pytest.mark.slow
@pytest.mark.model
def test_a_real_server_words_the_bots_speeches(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [
        os.environ["REVELS_TEST_LLAMA"],
        "-m",
        os.environ["REVELS_TEST_CHAT_MODEL"],
        "--port",
        str(port),
    ]
    # On a busy machine it writes a few tokens a second, so it is stopped at the end of a sentence.
    command += [word for end in ".!?" for word in ("--reverse-prompt", end)]
    one_thread = {**os.environ, "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}
    with (tmp_path / "llama.log").open("w") as log:
        llama = subprocess.Popen(
            [*command, "-c", "4096", "-t", "1", "-np", "1", "--seed", "1", "--api-key", KEY],
            stdout=log,
            stderr=log,
            env=one_thread,
        )
    written = []

    class Watched(Writer):
        async def write(self, instructions, request):
            written.append(await super().write(instructions, request))
            return written[-1]

    def ready():
        with contextlib.suppress(httpx.TransportError):
            return httpx.get(f"http://127.0.0.1:{port}/health", trust_env=False).is_success

    app = App(tmp_path, writer=Watched(f"http://127.0.0.1:{port}/v1", "smollm2", KEY, seconds=110))
    try:
        eventually(ready, "llama.cpp")
        party = in_scene(app, settings={"writer": False})
        party[0].act(party.id, do="configure", settings={"writer": True})
        # So small a model often rambles, and the bot then keeps its own words.
        for attempt in range(12):
            said = answer_to(party, f"I have {attempt + 2} apples. Would you like one?")
            if any(reply and " ".join(said.split()) in " ".join(reply.split()) for reply in written):
                break
        else:
            pytest.fail(f"None of the model's replies was spoken: {written}")
    finally:
        app.stop()
        llama.terminate()
        llama.wait()


def test_the_library_has_a_whole_play_with_bots(app):
    visitor = guest(app)
    assert "the-two-handled-cup" in visitor.get("/exiles/watch?play=the-two-handled-cup").headers["location"]
    record = visitor.get("/api/exiles/plays/the-two-handled-cup").text
    script = visitor.post("/api/records/playscript", json={"record": record, "format": "md"}).text
    assert "A Play in Five Acts" in script and "is betrayed" in script and "keeps the crown" in script
