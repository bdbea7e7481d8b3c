"""Types the manual's commands into a shell, in a folder of its own. Only addresses are changed."""

import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from urllib.parse import urlsplit

from tests.harness import OFFLINE, PATIENCE, Guest, Server, eventually, guest
from tests.store.services import cluster, free_port

SERVES = re.compile(r"^(revels|scripts/run)( serve\b| --(?!help)| *#| *$)", re.MULTILINE)
BASH = ["bash", "-euo", "pipefail", "-c"]


def other_hosts(script):
    """Those that a script names, except as the address that a server is to tell its players."""
    urls = re.findall(r"(?<!--public-url )\b[a-z+]+://[^\s'\"]+", script)
    return {urlsplit(url).hostname for url in urls} - {"127.0.0.1", "localhost", None}


class Reader:
    def __init__(self, home, folder):
        self.home, self.folder = home, folder
        # The examples do not ask curl to fail when a request is refused.
        (home / ".curlrc").write_text("fail-with-body\nshow-error\n")
        self.env = {
            **{name: value for name, value in os.environ.items() if not name.startswith("REVELS_")},
            **OFFLINE,
            "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
            "XDG_DATA_HOME": str(home),
            "CURL_HOME": str(home),
            "REVELS_PORT": "0",
            "BROWSER": "true",
            "COLUMNS": "100",
        }

    @cached_property
    def server(self):
        """The one that the manual supposes to be running, on the default database."""
        return Server(self.home / "revels")

    def close(self):
        if server := vars(self).get("server"):
            server.stop()
            assert "Traceback" not in server.log()

    def addressed(self, script):
        ours = {
            r"postgresql://\S+": lambda: cluster().database(),
            r"(?<=:1611/t/)ID\b": lambda: guest(self.server).table("gambit"),
            r"http://(127\.0\.0\.1|localhost):1611": lambda: self.server.url,
            r"(?<=--port )\d+": free_port,
            r"(?<=--database )URL": lambda: self.server.database,
            r"(?<=--public-url )(URL|https://…)": lambda: "https://example.org",
        }
        for pattern, make in ours.items():
            script = re.sub(pattern, lambda _, make=make: str(make()), script)
        assert not other_hosts(script), f"No test may contact another host: {script}"
        return script

    def run(self, *command, given=""):
        done = subprocess.run(
            command, cwd=self.folder, env=self.env, input=given, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, f"{command[-1]}\n{done.stdout}{done.stderr}"
        assert "Traceback" not in done.stderr
        return done.stdout

    def shell(self, script, given=""):
        return self.run(*BASH, self.addressed(script), given=given)

    def serve(self, script):
        """Each server in the script must answer, and stop when it is told to."""
        log, wanted = self.home / "serving.log", len(SERVES.findall(script))
        with log.open("w") as output:
            shell = subprocess.Popen(
                [*BASH, f"{self.addressed(script)}\nwait"],
                **{"cwd": self.folder, "env": self.env, "stdout": output, "stderr": output},
                start_new_session=True,
            )

        def said(pattern):
            found = re.findall(pattern, log.read_text("utf-8"))
            return found if len(found) == wanted else None

        try:
            # No deadline but the test's own, since scripts/run installs everything first.
            while not (urls := said(r"ready at (http://127\.0\.0\.1:\d+)")):
                with suppress(subprocess.TimeoutExpired):
                    raise AssertionError(f"{script}\nended with {shell.wait(0.1)}: {log.read_text('utf-8')}")
            for url in urls:
                with Guest(url) as visitor:
                    visitor.get("/").raise_for_status()
                    visitor.table("gambit")
            os.killpg(shell.pid, signal.SIGTERM)
            eventually(lambda: said("Every game is saved"), "servers that have stopped")
            assert "Traceback" not in log.read_text("utf-8")
        finally:
            with suppress(ProcessLookupError):
                os.killpg(shell.pid, signal.SIGKILL)
            shell.wait(PATIENCE)
