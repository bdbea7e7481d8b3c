"""A stand-in for cloudflared: it prints what that prints, and relays on loopback."""

import json
import sys

PROGRAM = """
import asyncio, json, os, pathlib, sys

folder = pathlib.Path(__file__).parent
mood = (folder / "mood").read_text()
target = int(sys.argv[sys.argv.index("--url") + 1].rpartition(":")[2])

def say(text):
    print("2026-01-01T00:00:00Z", text, file=sys.stderr, flush=True)

async def pour(reader, writer):
    while data := await reader.read(65536):
        writer.write(data)
    writer.close()

async def relay(reader, writer):
    if mood == "deaf":
        return writer.close()
    answers, asks = await asyncio.open_connection("127.0.0.1", target)
    await asyncio.gather(pour(reader, asks), pour(answers, writer), return_exceptions=True)

async def main():
    say("INF Thank you for trying it. The terms are at (https://terms.invalid/terms/).")
    if mood == "blocked":
        sys.exit(say('ERR failed to request it: Post "https://api.invalid/tunnel": no such host') or 1)
    server = await asyncio.start_server(relay, "127.0.0.1", 0)
    url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    with (folder / "runs").open("a") as runs:
        print(json.dumps({"pid": os.getpid(), "url": url}), file=runs)
    say("INF |  Your quick Tunnel has been created!  |")
    say(f"INF |  {url}               |")
    say("INF Registered tunnel connection connIndex=0")
    await server.serve_forever()

asyncio.run(main())
"""


class StandIn:
    """`env` has nothing else on its PATH, so that the real program can never be run."""

    def __init__(self, folder):
        folder.mkdir()
        self.folder, self.env = folder, {"PATH": str(folder)}

    def install(self, mood="well"):
        (self.folder / "mood").write_text(mood)
        (self.folder / "cloudflared").write_text(f"#!{sys.executable}\n{PROGRAM}")
        (self.folder / "cloudflared").chmod(0o755)
        return self

    def runs(self):
        path = self.folder / "runs"
        return [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []
