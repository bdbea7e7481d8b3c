"""Real nginx on loopback, configured by the manual's own text."""

import os
import re
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.harness import eventually

MANUAL = Path(__file__).parents[2] / "docs/hosting/address.md"
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def manual_configuration(folder, port, *servers):
    """Only the ports and the certificate are changed."""
    (text,) = re.findall(r"```nginx\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    making = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=revels.test"
    files = "-keyout privkey.pem -out fullchain.pem"
    subprocess.run(["openssl", *making.split(), *files.split()], cwd=folder, check=True, capture_output=True)
    for stated, ours in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "server 127.0.0.1:1611;": " ".join(f"server 127.0.0.1:{server.port};" for server in servers),
        "/etc/letsencrypt/live/example.org": str(folder),
    }.items():
        assert stated in text
        text = text.replace(stated, ours)
    return text


@contextmanager
def nginx(folder, port, configuration):
    program = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    assert program, "nginx is not installed; scripts/test installs it."
    paths = "".join(f"{name}_temp_path {folder}/{name};\n" for name in TEMPORARY)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/nginx.pid; events {{}}\n"
        f"http {{ access_log {folder}/access.log;\n{paths}{configuration}}}"
    )
    with (folder / "nginx.log").open("w") as log:
        process = subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"], stderr=log)

    def listening():
        assert process.poll() is None, (folder / "nginx.log").read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        eventually(listening, "an nginx that is listening")
        yield
    finally:
        process.kill()
        process.wait()
