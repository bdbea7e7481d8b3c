"""Runs the app in uvicorn, set up for thousands of connections from anyone."""

import gc
import signal
import socket
import sys
from contextlib import suppress

import uvicorn
from starlette.types import ASGIApp

from revels.web.compression import CompressingProtocol
from revels.web.deadlines import report_requests, with_deadlines
from revels.web.limits import Limits

LONGEST_MESSAGE = 4096
LONGEST_HEAD = 64 * 1024


def _allow_files(count: int) -> None:
    """Each connection is an open file, and a process often starts with a limit of 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = count if hard == resource.RLIM_INFINITY else min(count, hard)
        with suppress(ValueError, OSError):
            if 0 <= soft < wanted:
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def run(app: ASGIApp, listener: socket.socket, limits: Limits) -> None:
    """Serves until Ctrl+C or SIGTERM, and then finishes what is under way."""

    settings = uvicorn.Config(
        report_requests(app),
        http=with_deadlines(limits.request_seconds),
        h11_max_incomplete_event_size=LONGEST_HEAD,
        ws=CompressingProtocol,
        log_config=None,
        # An access log would hold invitations, and say who raised an X-card.
        access_log=False,
        server_header=False,
        ws_max_size=LONGEST_MESSAGE,
        timeout_keep_alive=65,
        timeout_graceful_shutdown=5,
    )
    _allow_files(3 * limits.connections + 1024)
    # Every full collection stops all tables. What is loaded by now need never be looked at again.
    gc.freeze()
    # Younger collections stop them too. Higher thresholds would pause a thousand tables less often, but
    # opening a long record would then fill the middle generation, and pause a lesson for 100 ms.
    gc.set_threshold(7_000, 1, 100)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(settings).run([listener])
