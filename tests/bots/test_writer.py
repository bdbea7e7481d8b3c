"""The writer against stand-ins on loopback, each with the habits of a server that people run."""

import asyncio
import json
import select
import threading
import time
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from revels.bots.writer import Writer, proxy_for

SPEECH, KEY = "The tide waits for no duke.", "sk-for-the-server-alone"
THOUGHT_TOKENS = 600


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(self.body)
        if answer := self.server.habit(self):
            status, reply, *headers = answer
            self.send_response(status)
            for header in headers:
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(json.dumps(reply).encode())

    def do_CONNECT(self):
        self.server.requests.append((self.path, self.headers["Authorization"]))
        self.send_error(502)

    def hung_up(self):
        return bool(select.select([self.connection], [], [], 0.01)[0])

    def log_message(self, *_):
        pass


@pytest.fixture
def stand_in():
    servers = []

    def start(habit):
        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        server.habit, server.requests = habit, []
        server.address = f"127.0.0.1:{server.server_port}"
        server.url = f"http://{server.address}/v1"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        servers.append(server)
        return server

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


def using(url, work, seconds=30):
    async def run():
        writer = Writer(url, "tiny", KEY, seconds)
        await writer.open()
        try:
            return await work(writer, lambda: writer.write("Write a speech.", "{}"))
        finally:
            await writer.close()

    return asyncio.run(run())


def written(url, times=1):
    async def work(_, write):
        return [await write() for _ in range(times)]

    return using(url, work)


def completion(content, finish_reason="stop", **message):
    return 200, {"choices": [{"message": {"content": content, **message}, "finish_reason": finish_reason}]}


def refusal(message):
    return 400, {"error": {"message": message}}


def plain(request):
    if unknown := set(request.body) - {"model", "messages", "max_tokens"}:
        return refusal(f"Unrecognized request argument supplied: {unknown.pop()}")
    return completion(SPEECH)


def openai_reasoning(request):
    body = request.body
    if "max_tokens" in body:
        return refusal("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
    if "chat_template_kwargs" in body:
        return refusal("Unknown parameter: 'chat_template_kwargs'.")
    if body.get("reasoning_effort", "medium") not in {"low", "medium", "high"}:
        return refusal("Unsupported value for 'reasoning_effort'.")
    return completion(SPEECH) if body["max_completion_tokens"] > THOUGHT_TOKENS else completion("", "length")


def ollama_thinking(request):
    assert "max_tokens" in request.body, "Ollama would write without limit"
    if request.body.get("reasoning_effort") == "none":
        return completion(SPEECH)
    return completion("", "length", reasoning="Let me see")


def ollama_always_thinking(request):
    if request.body.get("reasoning_effort", "low") != "low":
        return refusal("invalid think value")
    whole = request.body["max_tokens"] > THOUGHT_TOKENS
    return completion(SPEECH if whole else "", "stop" if whole else "length", reasoning="Let me see")


def llama_cpp_thinking(request):
    if request.body.get("chat_template_kwargs") == {"enable_thinking": False}:
        return completion(SPEECH)
    return completion(None, "length", reasoning_content="Let me see")


def tagged_thoughts(request):
    if request.body["max_tokens"] > THOUGHT_TOKENS:
        return completion(f"<think>\nLet me see.\n</think>\n\n{SPEECH}")
    return completion("<think>\nLet me", "length")


def tag_opened_by_the_template(request):
    return completion(f"Let me see.</think>{SPEECH}")


def content_in_parts(request):
    return completion([{"type": "thinking", "thinking": []}, {"type": "text", "text": SPEECH}])


@pytest.mark.parametrize(
    ("habit", "requests_to_learn"),
    [
        (plain, 0),
        (openai_reasoning, 5),
        (ollama_thinking, 1),
        (ollama_always_thinking, 3),
        (llama_cpp_thinking, 1),
        (tagged_thoughts, 1),
        (tag_opened_by_the_template, 0),
        (content_in_parts, 0),
    ],
)
def test_each_servers_habits_are_learnt_once_and_lose_no_speech(stand_in, habit, requests_to_learn):
    server = stand_in(habit)
    assert written(server.url, 3) == [SPEECH] * 3
    assert len(server.requests) == 3 + requests_to_learn


def test_tables_that_ask_at_once_all_get_their_speeches(stand_in):
    server = stand_in(openai_reasoning)
    assert using(server.url, lambda _, write: asyncio.gather(*(write() for _ in range(4)))) == [SPEECH] * 4


@pytest.mark.parametrize(
    ("reply", "logged"),
    [
        (completion(SPEECH, "content_filter"), "by its content filter"),
        (completion(SPEECH, "error"), "stopped before the end"),
        (completion(SPEECH, "length"), "at its limit of tokens"),
        (completion("<think>Let me", "length"), "spent its tokens on thinking"),
        (completion("<think>Let me see.</think>"), "sent no words"),
        (completion(None, refusal="I cannot."), "sent no words"),
        (completion(7), "other than a chat completion"),
        ((200, []), "other than a chat completion"),
        ((200, {"error": {"message": KEY}}), "reported an error"),
        (refusal(f"Bad reasoning, max_completion_tokens or {KEY}"), "status 400"),
        ((401, {"error": KEY}), "check REVELS_WRITER_KEY"),
        ((404, {}), "check --writer-model"),
    ],
)
def test_a_reply_that_is_not_a_whole_speech_is_dropped_and_the_log_says_why(stand_in, caplog, reply, logged):
    server = stand_in(lambda _: reply)
    assert written(server.url) == [None]
    assert logged in caplog.text and KEY not in caplog.text
    assert len(server.requests) <= 2


def test_a_model_that_loads_slowly_is_left_to_load(stand_in):
    loaded, waiting = threading.Event(), []

    def ollama_loading(request):
        waiting.append(request)
        while not loaded.is_set():
            if request.hung_up():
                return waiting.remove(request)
        return completion(SPEECH)

    async def work(writer, write):
        while len(server.requests) < 3:
            assert await write() is None
        while len(waiting) > 1:
            await asyncio.sleep(0.01)
        assert waiting[0].body is server.requests[0] and not waiting[0].hung_up()
        loaded.set()
        writer.seconds = 30
        return await write()

    server = stand_in(ollama_loading)
    assert using(server.url, work, seconds=0.1) == SPEECH


@pytest.mark.parametrize(
    ("status", "retry_after", "requests"),
    [(429, "120", 1), (503, "date", 1), (429, None, 1), (429, "soon", 1), (429, "0", 3), (503, None, 3)],
)
def test_a_server_that_asks_for_a_rest_gets_one(stand_in, status, retry_after, requests):
    value = formatdate(time.time() + 120, usegmt=True) if retry_after == "date" else retry_after
    server = stand_in(lambda _: (status, {}, *([("Retry-After", value)] if value else [])))
    assert written(server.url, 3) == [None] * 3
    assert len(server.requests) == requests


def test_the_writer_is_asked_again_when_its_rest_is_over(stand_in):
    server = stand_in(
        lambda _: completion(SPEECH) if server.requests[1:] else (429, {}, ("Retry-After", "1"))
    )

    async def work(_, write):
        while not (speech := await write()):
            await asyncio.sleep(0.05)
        return speech

    assert (using(server.url, work), len(server.requests)) == (SPEECH, 2)


@pytest.fixture
def proxies(monkeypatch):
    def set_all(proxy):
        for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
            for spelt in (name, name.upper()):
                monkeypatch.setenv(spelt, "exempt.example" if name == "no_proxy" else proxy)

    return set_all


@pytest.mark.parametrize("scheme", ["http", "socks5", "socks"])
def test_a_server_on_this_computer_is_never_reached_through_a_proxy(stand_in, proxies, scheme):
    server, proxy = stand_in(plain), stand_in(plain)
    proxies(f"{scheme}://{proxy.address}")
    assert (written(server.url), proxy.requests) == ([SPEECH], [])


def test_a_distant_server_is_reached_by_a_tunnel_in_which_the_proxy_sees_no_key(stand_in, proxies):
    proxy = stand_in(plain)
    proxies(proxy.address)
    assert proxy_for("https://models.example/v1") == f"http://{proxy.address}"
    assert (written("https://models.example/v1"), proxy.requests) == ([None], [("models.example:443", None)])


def test_only_https_beyond_this_network_takes_a_proxy_and_never_socks(proxies):
    proxies("http://127.0.0.1:3128")
    nearby = ["localhost", "[::1]", "192.168.1.9", "gpu-box", "gpu.local", "exempt.example"]
    for url in ["http://models.example/v1", *(f"https://{host}/v1" for host in nearby)]:
        assert proxy_for(url) is None
    proxies("socks5://127.0.0.1:1080")
    assert proxy_for("https://models.example/v1") is None
