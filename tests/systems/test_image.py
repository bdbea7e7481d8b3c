"""The Dockerfile's steps and compose.yaml, with no container engine.

A folder stands for the image's root, and conda-forge's Python for the base image. As root, the tests also
change to the image's user.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.evening import play_out
from tests.harness import Guest, eventually
from tests.store.services import free_port
from tests.systems.caddy import ROOT, caddy, compose, installed, services, trusting
from tests.web.party import Party, hear_version

pytestmark = pytest.mark.slow

IS_ROOT = os.geteuid() == 0
OWN_PATHS = re.compile(r"(?<![\w/.])/(build|data|opt/revels|var/cache/revels)\b")


def stages():
    text = re.sub(r"^#.*\n|\\\n", "", (ROOT / "Dockerfile").read_text(), flags=re.MULTILINE)
    found = {}
    for word, _, rest in (line.partition(" ") for line in text.splitlines() if line):
        if word == "FROM":
            steps = found[rest.split()[-1]] = []
        steps.append((word, rest))
    return found


class Image:
    def __init__(self, root):
        self.root, self.folder, self.user = root, root, {}
        shutil.copytree(installed("image-python"), root / "python", symlinks=True)
        # Like the base image, it has no Node and no compiler.
        (root / "bin").mkdir()
        for program in ("sh", "touch", "install"):
            (root / "bin" / program).symlink_to(shutil.which(program))
        self.env = {"PATH": f"{root}/python/bin:{root}/bin"}

    def build(self, steps, inherited):
        for word, written in steps:
            rest = OWN_PATHS.sub(lambda path: f"{self.root}{path[0]}", written)
            match word:
                case "FROM":
                    version = re.match(r"python:([\d.]+)-slim", rest)[1]
                    assert (self.root / f"python/bin/python{version}").exists()
                    self.folder = self.root
                case "WORKDIR":
                    self.folder = Path(rest)
                case "COPY" if rest == ". .":
                    self.copy_context()
                case "COPY":
                    assert written == "--from=build /opt/revels /opt/revels"
                    shutil.rmtree(self.root / "build")
                case "ENV":
                    self.env |= dict(
                        pair.split("=") for pair in rest.replace("$PATH", self.env["PATH"]).split()
                    )
                case "USER":
                    user, group = map(int, rest.split(":"))
                    self.user = {"user": user, "group": group, "extra_groups": []} if IS_ROOT else {}
                case "RUN":
                    assert self.shell(rest if IS_ROOT else re.sub(r"-[og] \d+", "", rest), inherited) == 0
                case "HEALTHCHECK":
                    self.health_check = rest.partition("CMD ")[2]
                case "CMD":
                    self.command = json.loads(rest)
                case _:
                    assert word in ("VOLUME", "EXPOSE")

    def copy_context(self):
        wanted = re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.MULTILINE)
        listed = ["git", "ls-files", "-z", "-co", "--exclude-standard", "--", *wanted]
        for name in subprocess.check_output(listed, cwd=ROOT, text=True).split("\0"):
            if (ROOT / name).is_file():
                (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(ROOT / name, self.folder / name)

    def shell(self, line, env):
        return subprocess.call(["sh", "-c", line], cwd=self.folder, env=env | self.env, **self.user)

    def keep_whole_seconds(self):
        for path in (self.root / "opt").rglob("*.py"):
            os.utime(path, (int(path.stat().st_mtime),) * 2)

    @contextmanager
    def running(self, log):
        with log.open("a") as output:
            process = subprocess.Popen(self.command, env=self.env, stdout=output, stderr=output, **self.user)
        try:
            eventually(lambda: process.poll() is not None or self.is_healthy())
            assert process.poll() is None, log.read_text()
            yield process
        finally:
            process.terminate()
            assert process.wait() == 0, log.read_text()

    def is_healthy(self):
        return self.shell(f"{self.health_check} 2>{shlex.quote(os.devnull)}", {}) == 0


@pytest.fixture
def image():
    with tempfile.TemporaryDirectory() as folder:
        (root := Path(folder)).chmod(0o755)
        built = Image(root)
        # The first stage needs this computer's settings for pip and npm.
        built.build(stages()["build"], dict(os.environ))
        built.build(stages()["revels"], {})
        built.keep_whole_seconds()
        yield built


def test_compose_needs_only_a_domain_and_opens_only_caddy():
    refused = compose()
    assert (refused.returncode != 0, "give the domain" in refused.stderr) == (True, True)
    revels, proxy = (services(443)[name] for name in ("revels", "caddy"))
    assert "ports" not in revels
    assert {port["published"] for port in proxy["ports"]} == {"80", "443"}
    assert proxy["environment"]["UPSTREAM"] == f"revels:{dict(stages()['revels'])['EXPOSE']}"
    for service in (revels, proxy):
        assert service["restart"] == "unless-stopped"
        assert [(each["type"], each["target"]) for each in service["volumes"]] == [("volume", "/data")]
        assert dict(stages()[service["build"]["target"]])["USER"] == "1611:1611"


@pytest.mark.timeout(1800)
def test_the_image_plays_a_game_through_caddy_across_a_restart(image, tmp_path):
    port, inner, log = free_port(), free_port(), tmp_path / "revels.log"
    # Loopback stands for the containers' own network.
    image.env |= {**services(port)["revels"]["environment"], "REVELS_PORT": str(inner), "REVELS_SHARE": "0"}
    url = f"https://localhost:{port}"
    compiled = {path: path.stat().st_mtime for path in image.root.glob("var/cache/revels/*/**/*.nbc")}
    assert compiled
    assert not image.is_healthy()
    with caddy(tmp_path, port, inner) as proxy_log:
        with image.running(log) as process:
            assert Path(f"/proc/{process.pid}").stat().st_uid != 0
            party = Party("gambit", url, people=2, level=2)
            first = party.players[0]
            assert [cookie.secure for cookie in first.cookies.jar] == [True]
            assert first.ask("GET", f"{party.path}/invitation")["url"] == f"{url}/t/{party.id}"
            with first.socket(party.id, origin=url, ssl=trusting(tmp_path)) as live:
                hear_version(live, first.act(party.id, do="talk", text="Through Caddy")["version"])
        assert Guest(url).get(f"/t/{party.id}").status_code == 502
        with image.running(log):
            assert party.look()["table"]["talk"][-1]["text"] == "Through Caddy"
            assert play_out(party.id, *party.players)["over"]
            assert eventually(lambda: first.get(f"{party.path}/scores").is_success)
    assert {path: path.stat().st_mtime for path in image.root.glob("var/cache/revels/*/**/*.nbc")} == compiled
    assert not re.search("Compiling|without searching|Traceback", log.read_text())
    assert len(list(image.root.glob("data/backups/daily-*"))) >= 1
    assert '"status":502' in proxy_log.read_text()
    assert party.id not in proxy_log.read_text()
