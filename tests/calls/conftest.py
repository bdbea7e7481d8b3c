import time

import pytest

from revels.calls import queue, sending, timing
from revels.calls.hosts import Hosts
from tests.calls.services import Service
from tests.harness import eventually
from tests.in_process import App
from tests.store.services import sql


class CallingApp(App):
    def settle(self):
        """Returns once all that is due has been sent or put off, so that a test can say what was not."""
        since = time.time()
        eventually(lambda: not sql(self.database, f"SELECT 1 FROM calls WHERE due <= {since}"))
        # A claim is seen a moment before its call is begun, and a later write is answered after that.
        self.call(self.service.store.write, lambda writing: None)
        eventually(lambda: not self._client.app.state.sender._sending)


@pytest.fixture
def service():
    with Service() as running:
        yield running


@pytest.fixture
def hurried(monkeypatch):
    monkeypatch.setattr(queue, "GRACE_SECONDS", 0.0)
    monkeypatch.setattr(timing, "LOOK_AGAIN_SECONDS", 0.05)
    monkeypatch.setattr(sending, "POLL_SECONDS", 0.05)
    monkeypatch.setattr(sending, "RETRY_SECONDS", (0.05, 0.05))


@pytest.fixture
def host(hurried, service, tmp_path):
    """A server that may call `service`, and waits little."""
    app = CallingApp(tmp_path, notify_hosts=Hosts([service.host]))
    yield app
    service.answering.set()
    app.stop()
    assert "Traceback" not in app.log(), app.log()
