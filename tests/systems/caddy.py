"""Real Caddy with the project's Caddyfile, on loopback, signing its own certificate."""

import json
import os
import socket
import ssl
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.harness import eventually

ROOT = Path(__file__).parents[2]
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "revels"
OPTIONS = "local_certs\nskip_install_trust\ndefault_bind 127.0.0.1\nauto_https disable_redirects"


def installed(path):
    assert (CACHE / path).exists(), f"{path} is not installed; scripts/test-slow installs it."
    return CACHE / path


def compose(**variables):
    """The result of `docker compose config`, which needs no engine."""
    command = [installed("caddy/bin/docker-compose"), "--env-file", os.devnull, "config", "--format", "json"]
    return subprocess.run(command, cwd=ROOT, env=variables, capture_output=True, text=True)


def services(port):
    done = compose(DOMAIN=f"localhost:{port}", CADDY_OPTIONS=OPTIONS)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["services"]


@contextmanager
def caddy(folder, port, upstream_port):
    """Serves https://localhost:PORT, with the environment that compose.yaml gives it. Gives its log."""
    env = {**services(port)["caddy"]["environment"], "UPSTREAM": f"127.0.0.1:{upstream_port}"}
    env["HOME"] = str(folder)
    program, configuration = installed("caddy/bin/caddy"), ["--config", ROOT / "Caddyfile"]
    apps = json.loads(subprocess.check_output([program, "adapt", *configuration], env=env))["apps"]
    # Checked before it starts, so that no test can ever reach a certificate authority.
    assert [each["issuers"] for each in apps["tls"]["automation"]["policies"]] == [[{"module": "internal"}]]
    assert apps["pki"]["certificate_authorities"]["local"]["install_trust"] is False
    assert [each["listen"] for each in apps["http"]["servers"].values()] == [[f"127.0.0.1:{port}"]]
    log = folder / "caddy.log"
    with log.open("w") as output:
        process = subprocess.Popen([program, "run", *configuration], env=env, stderr=output)

    def has_a_certificate():
        assert process.poll() is None, log.read_text()
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as plain:
            trusting(folder).wrap_socket(plain, server_hostname="localhost").close()
            return True
        return False

    try:
        eventually(has_a_certificate, "a Caddy that is serving")
        yield log
    finally:
        process.kill()
        process.wait()


def trusting(folder):
    context = ssl.create_default_context(cafile=folder / ".local/share/caddy/pki/authorities/local/root.crt")
    # The socket's client reads and writes from two threads, and can trip over TLS 1.3's late session tickets.
    context.maximum_version = ssl.TLSVersion.TLSv1_2
    return context
