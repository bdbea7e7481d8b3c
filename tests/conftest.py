import gc
import itertools
import shutil
from contextlib import ExitStack, contextmanager

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import expect, sync_playwright

from tests.harness import PATIENCE, Server
from tests.in_process import App

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
expect.set_options(timeout=PATIENCE * 500)

CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # revels.test is an insecure context, as a home network is; no other name resolves.
    "--host-resolver-rules=MAP revels.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]


def chromium_on_path():
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    assert program, "The browser tests need Chromium on PATH: scripts/test installs it."
    return program


def pytest_addoption(parser):
    parser.addoption("--real-server", action="store_true", help="Run in_process tests against a real server.")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "host_kind" in item.fixturenames:
            item.add_marker("in_process")


def pytest_configure():
    # As the server does: the collector would otherwise go through every loaded module again and again.
    gc.set_threshold(20_000, 10, 10)


def pytest_collection_finish():
    gc.freeze()


def until_the_end(shared):
    yield shared
    shared.stop()
    assert "Traceback" not in shared.log(), shared.log()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A real server that many tests share. A folder's conftest may put `app` in its place."""
    yield from until_the_end(Server(tmp_path_factory.mktemp("server")))


@pytest.fixture(scope="session")
def host_kind(pytestconfig):
    return Server if pytestconfig.getoption("--real-server") else App


@pytest.fixture(scope="session")
def app(host_kind, tmp_path_factory):
    """As `server`, but in this process unless --real-server is given."""
    yield from until_the_end(host_kind(tmp_path_factory.mktemp("app")))


@pytest.fixture
def own_app(host_kind, tmp_path):
    """As `app`, but this test's own, to stop and start again."""
    yield from until_the_end(host_kind(tmp_path / "app"))


@pytest.fixture
def limited_app(host_kind, tmp_path, monkeypatch):
    """Starts an `own_app` with these limits."""
    with ExitStack() as running:

        def start(**limits):
            for name, value in limits.items():
                monkeypatch.setenv(f"REVELS_LIMIT_{name.upper()}", str(value))
            return running.enter_context(contextmanager(until_the_end)(host_kind(tmp_path / "app")))

        yield start


@pytest.fixture
def local_app(tmp_path):
    """As `own_app`, but always in this process, for a test that patches it or calls its services."""
    yield from until_the_end(App(tmp_path / "app"))


@pytest.fixture
def serve(tmp_path):
    """Starts real servers that are this test's own, to kill, restart or set up differently."""
    started, numbers = [], itertools.count()

    def start(*flags, **options):
        started.append(Server(tmp_path / f"server{next(numbers)}", *flags, **options))
        return started[-1]

    yield start
    for own in started:
        own.stop()


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def launch(playwright):
    """Starts the Chromium found on PATH, with any further flags."""
    program = chromium_on_path()
    return lambda *flags: playwright.chromium.launch(executable_path=program, args=[*CHROMIUM_FLAGS, *flags])


@pytest.fixture(scope="session")
def browser(playwright):
    """Chromium's headless shell if it is installed, since it needs a third of the CPU."""
    program = shutil.which("chromium-headless-shell") or chromium_on_path()
    with playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS) as chromium:
        yield chromium


@pytest.fixture
def whole_browser(launch):
    """For what the headless shell lacks, such as notifications."""
    with launch() as chromium:
        yield chromium


@pytest.fixture
def visitor(browser):
    """Opens a page on a new device. A script error or a breach of the security policy fails the test."""
    contexts, faults = [], []

    def hear(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def visit(width=360, height=740, browser=browser, **options):
        context = browser.new_context(viewport={"width": width, "height": height}, **options)
        context.set_default_timeout(PATIENCE * 500)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", hear)
        contexts.append(context)
        return context.new_page()

    yield visit
    for context in contexts:
        context.close()
    assert not faults
