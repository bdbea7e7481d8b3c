"""Things that players do, over HTTP."""

import io
import json
import zipfile

import pytest
from websockets.exceptions import ConnectionClosed

from tests.harness import PATIENCE, guest


def named(server, name):
    device = guest(server)
    device.ask("PUT", "/api/you/name", {"name": name})
    return device


def link_of(device):
    return device.ask("POST", "/api/you/link")["url"]


def sign_in(device, link, **choices):
    device.ask("POST", "/api/you/sign-in", {"code": link, **choices})
    return device


def second_device(server, first):
    return sign_in(guest(server), link_of(first))


def rejoin_token(device, table, seat=None):
    return device.ask("POST", f"/api/tables/{table}/link", seat=seat)["url"].partition("#rejoin=")[2]


def by_rejoin_link(server, device, table, seat=None):
    other = guest(server)
    other.ask("POST", f"/api/tables/{table}/rejoin", {"token": rejoin_token(device, table, seat)})
    return other


def with_token(server, token):
    program = guest(server)
    program.headers["Authorization"] = f"Bearer {token}"
    return program


def you(device):
    return device.ask("GET", "/api/you")


def device_id(device):
    return next(each["id"] for each in you(device)["devices"] if each["current"])


def held(device, table):
    return device.look(table)["table"]["held"]


def games(device):
    return {listed["id"] for listed in device.ask("GET", "/api/tables")}


def rehearse(device, character):
    device.ask("POST", "/api/rehearsal/dozens", {"character": character, "kind": "line"})
    return cards(device)


def cards(device):
    return {card["id"] for card in device.ask("GET", "/api/rehearsal/cards")}


def downloaded(device):
    reply = device.get("/api/you/download").raise_for_status()
    with zipfile.ZipFile(io.BytesIO(reply.content)) as folder:
        return {name: folder.read(name).decode() for name in folder.namelist()}


def until_closed(socket):
    """The code with which the server closes a socket, and the frames that it sent first."""
    frames = []
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            frames.append(json.loads(socket.recv(PATIENCE)))
    return closed.value.rcvd.code, frames


def on_disk(server):
    return b"".join(path.read_bytes() for path in server.path.parent.glob("revels.db*"))
