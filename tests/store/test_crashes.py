"""A term of random work, during which the server fails or is killed at every write of every request."""

import itertools
import random
from contextlib import ExitStack, closing, suppress

import httpx
import pytest
from sqlalchemy import create_engine, select

from revels.store import schema
from revels.store.address import parse
from tests.classes.homework import IRIS, day, right_choice
from tests.classes.term import QUICK
from tests.evening import hero
from tests.harness import Guest, eventually, first_choice
from tests.store.crashing import Fragile
from tests.store.services import cluster, sql

COUNTERS = {"revision", "work", "seen"}
"""Columns that only tell a cache to read again, or when a device was last seen."""
EVERYTHING = {
    name: select(*(column for column in table.c if column.name not in COUNTERS))
    for name, table in schema.metadata.tables.items()
}


class Trial:
    """Sends each request until it has met a fault at every step, and checks the database after each."""

    def __init__(self, url, servers, rng, kills):
        self.url, self.servers, self.rng, self.kills = url, servers, rng, kills
        self.engine, self.faults, self.watch = create_engine(parse(url)), [], lambda server: None

    def rows(self):
        with self.engine.connect() as db:
            return {
                name: sorted(repr(tuple(row)) for row in db.execute(each))
                for name, each in EVERYTHING.items()
            }

    def settled(self):
        eventually(lambda: not sql(self.url, "SELECT 1 FROM results WHERE scoring AND table_id > ''"))
        return self.rows()

    def send(self, device, method, path, body=None, *, gone=()):
        """Sent again, a request that erased its own caller may be refused as `gone`."""
        key = {"Idempotency-Key": f"{self.rng.getrandbits(128):032x}"}
        before, what = self.settled(), f"{method} {path} {body}"
        for steps in itertools.count():
            server, kill = self.rng.choice(self.servers), self.rng.random() < self.kills
            server.fuse.set(steps, kill=kill)
            try:
                answer = device.request(method, server.url + path, json=body, headers=key).text
            except httpx.TransportError as error:
                answer = repr(error)
            self.faults.append((place := server.fuse.clear(), kill))
            assert place, f"{what}: {answer}"
            if kill:
                server.restart()
            if place == "reply":
                break
            assert self.rows() == before, f"Half done after {steps} writes: {what}"
        whole = self.settled()
        reply = device.request(method, self.rng.choice(self.servers).url + path, json=body, headers=key)
        assert reply.is_success or reply.status_code in gone, f"{what}: {reply.text}"
        assert whole != before, f"Nothing was done: {what}"
        assert self.settled() == whole, f"Done twice: {what}"
        assert len({repr(self.watch(server)) for server in self.servers}) == 1, f"Servers differ: {what}"
        return reply.json() if reply.content else None

    def require_erased(self, *words):
        assert not [row for rows in self.rows().values() for row in rows if any(w in row for w in words)]
        if path := self.engine.name == "sqlite" and parse(self.url).database:
            # Closing a file drops this process's locks on it, so no connection may be open.
            self.engine.dispose()
            files = [path, f"{path}-wal"]
            eventually(lambda: not any(word.encode() in read(file) for word in words for file in files))


def read(path):
    with suppress(FileNotFoundError), open(path, "rb") as file:  # noqa: PTH123
        return file.read()
    return b""


class People:
    def __init__(self, trial):
        self.trial, self.send, self.rng = trial, trial.send, trial.rng

    def word(self):
        """One that is nowhere else."""
        return "Z" + "".join(self.rng.choices("bcdfghjklmnpqrstvwx", k=9))

    def device(self):
        device = Guest(self.trial.servers[0].url)
        device.headers["Connection"] = "close"
        return device

    def act(self, device, table, **action):
        body = {"id": self.word(), "action": action}
        return self.send(device, "POST", f"/api/tables/{table}/actions", body)

    def move(self, device, table, /, **move):
        return self.send(device, "POST", f"/api/tables/{table}/moves", {"id": self.word(), "move": move})

    def stage(self, table, cast):
        """Brings a play to its first scene, with no faults."""
        seats = [device.look(table)["table"]["seat"] for device in cast]
        for number, device in enumerate(cast):
            device.move(table, **hero(f"Hero {number}"))
        for number, seat in enumerate(seats):
            cast[number - 1].move(table, move="exile", hero=seat, text="For a jest.")
        cast[0].move(table, move="open", text="The shore.")
        cast[1].move(table, move="enter")


class Friends(People):
    def term(self):
        """Yields after each request or two, so that the class's work can go between."""
        names, (ann, ben, cat) = [self.word() for _ in range(3)], (cast := [self.device() for _ in range(3)])
        table = self.send(ann, "POST", "/api/tables", {"game": "exiles"})["id"]
        path = f"/api/tables/{table}"
        for device, name in zip(cast, names, strict=True):
            yield self.send(device, "POST", f"{path}/seats", {"name": name})
        yield self.send(ann, "POST", f"{path}/start")
        self.stage(table, cast)
        yield self.move(ben, table, move="speak", text=(line := self.word()))
        yield self.act(ben, table, do="talk", text=(talk := self.word()))
        token = self.send(ben, "POST", f"{path}/link")["url"].partition("#rejoin=")[2]
        yield self.send(spare := self.device(), "POST", f"{path}/rejoin", {"token": token})
        yield self.send(spare, "POST", "/api/rehearsal/dozens", {"character": "ariel", "kind": "line"})
        link = {"code": self.send(ben, "POST", "/api/you/link")["code"], "merge": True}
        yield self.send(spare, "POST", "/api/you/sign-in", link)
        other = next(each for each in ben.ask("GET", "/api/you")["devices"] if not each["current"])
        yield self.send(ben, "DELETE", f"/api/you/devices/{other['id']}")
        spare.ask("POST", "/api/you/sign-in", {"code": ben.ask("POST", "/api/you/link")["code"]})
        yield self.send(ben, "DELETE", "/api/you/devices")
        yield self.send(ben, "DELETE", "/api/you?words=true", gone=[401])
        self.trial.require_erased(names[1], line, talk)
        for device in (ann, cat, spare):
            device.delete("/api/you")
        self.trial.require_erased(*names)


class Class(People):
    def term(self):
        self.teacher, self.names = self.device(), [self.word() for _ in range(8)]
        made = self.send(self.teacher, "POST", "/api/classes", {"game": "gambit", "tables": None})
        self.path = f"/api/classes/{made['id']}"
        yield self.send(self.teacher, "POST", "/api/you/classes", made)
        self.trial.watch = self.view
        self.slips = self.teach("POST", "/pupils", {"names": self.names})["pupils"]
        self.pupils, self.ids = [self.device() for _ in self.slips], [slip["id"] for slip in self.slips]
        for device, slip in zip(self.pupils[1:], self.slips[1:], strict=True):
            device.ask("POST", "/api/join", {"code": slip["code"], "token": False})
        code = {"code": self.slips[0]["code"], "token": False}
        yield self.send(self.pupils[0], "POST", "/api/join", code)
        lessons = [self.gambit, self.exiles, self.homework]
        for lesson in self.rng.sample(lessons, len(lessons)):
            yield from lesson()
        yield from self.leavers()

    def view(self, server):
        seen = self.teacher.get(server.url + self.path).json()
        games = [table["game"] for table in seen.get("tables", ())]
        return [self.teacher.get(f"{server.url}/api/tables/{game['id']}").json()["version"] for game in games]

    def teach(self, method, route, body=None, **allowed):
        return self.send(self.teacher, method, self.path + route, body, **allowed)

    def do(self, action, **fields):
        return self.teach("POST", "/actions", {"do": action, **fields})

    def run(self, action, **fields):
        return self.teach("POST", "/lesson/actions", {"do": action, **fields})

    def begin(self, plan, size):
        """Gives the first table, and the numbers of the pupils at it."""
        order = [0, *self.rng.sample(range(1, 8), 7)]
        groups = [[self.ids[number] for number in order[start : start + size]] for start in (0, size)]
        self.teach("POST", "/lessons", {**plan, "groups": groups})
        self.run("start")
        return self.pupils[0].ask("GET", "/api/pupil/lesson")["table"]["id"], order

    def gambit(self):
        """A bot that stands in is too slow to write anything."""
        table, order = self.begin(QUICK | {"settings": {"pace": 3600}}, 4)
        yield self.run("pause")
        yield self.run("resume")
        players, tried = itertools.cycle(self.pupils[number] for number in order[:4]), set()
        while not (seen := (device := next(players)).look(table))["over"]:
            if not (legal := {entry["move"]: first_choice(entry) for entry in seen["legal"]}):
                continue
            if "recite" in legal:
                move = {"move": "recite", "text": seen["view"]["offer"][0]}
            else:
                trade = "trade" not in tried and legal.get("trade")
                move = trade or legal.get("play") or legal.get("pass") or next(iter(legal.values()))
            if move["move"] not in tried or (move["move"] == "pass" and seen["view"]["act"] == 3):
                yield self.move(device, table, **move)
            else:
                device.move(table, **move)
            tried.add(move["move"])
        assert {"play", "trade", "recite", "pass"} <= tried
        path = f"/api/tables/{table}/questions"
        question = self.pupils[0].ask("GET", path)["question"]
        answer = {"kind": question["kind"], "line": question["line"], "choice": question["choices"][0]}
        yield self.send(self.pupils[0], "POST", path, answer)
        yield self.act(device, table, do="rematch")
        yield self.run("end")

    def exiles(self):
        table, order = self.begin({"game": "exiles"}, 3)
        self.stage(table, cast := [self.pupils[number] for number in order[:3]])
        yield self.do("talk", allowed=True)
        yield self.act(cast[0], table, do="talk", text=(rude := self.word()))
        yield self.move(cast[0], table, move="speak", text=(line := self.word()))
        self.said = [rude, line]
        found = cast[1].ask("GET", f"/api/tables/{table}/reportable")
        remark = next(each["id"] for each in found if each["text"] == rude)
        yield self.send(cast[1], "POST", f"/api/tables/{table}/reports", {"remark": remark})
        self.said.append(name := self.word())
        chores = [
            lambda: self.do("hide", game=table, remark=remark),
            lambda: self.do("mute", pupil=self.ids[order[1]]),
            lambda: self.do("rename", pupil=self.ids[0], name=name),
            lambda: self.do("lock", locked=False),
            lambda: self.run("seat", pupil=self.ids[order[7]], table=2),
            lambda: self.do("free", table=2, seat=self.seat_of(order[3])),
            lambda: self.do("add"),
        ]
        for chore in self.rng.sample(chores, len(chores)):
            yield chore()
        self.teacher.ask(
            "POST", f"{self.path}/actions", {"do": "mute", "pupil": self.ids[order[1]], "muted": False}
        )
        yield self.do("delete", table=3)
        yield self.run("end")

    def seat_of(self, number):
        table = self.pupils[number].ask("GET", "/api/pupil/lesson")["table"]["id"]
        return self.pupils[number].look(table)["table"]["seat"]

    def homework(self):
        work = {**IRIS, "aim": "understand", "due": day(7), "pupils": self.ids[:3]}
        piece = f"/homework/{self.teach('POST', '/homework', work)['homework'][0]['id']}"
        for device in self.pupils[:2]:
            question = device.ask("GET", f"/api/pupil{piece}/question")["question"]
            answer = {name: question[name] for name in ("kind", "line", "tries")}
            answer["choice"] = right_choice(question)
            yield self.send(device, "POST", "/api/rehearsal/answers", answer)
        yield self.teach("PATCH", piece, {"due": day(9)})
        yield self.teach("DELETE", piece)

    def leavers(self):
        yield self.run("resume")
        yield self.do("remove", pupil=self.ids[1])
        yield self.teach("POST", "/actions", {"do": "code", "pupil": self.ids[2]})
        erasing = {"do": "erase", "pupil": self.ids[0], "words": True}
        yield self.teach("POST", "/actions", erasing)
        self.trial.require_erased(self.names[0], *self.said)
        self.trial.watch = lambda server: None
        yield self.teach("DELETE", "", gone=[401, 403, 404])
        self.trial.require_erased(*self.names)
        self.teacher.ask("DELETE", "/api/you")


@pytest.mark.parametrize(
    ("servers", "seed", "kills"),
    [
        pytest.param(1, 1, 0.03, id="sqlite"),
        pytest.param(1, 2, 0.15, id="sqlite, killed more often", marks=pytest.mark.slow),
        pytest.param(2, 3, 0.05, id="two servers on postgresql", marks=pytest.mark.slow),
    ],
)
def test_every_request_of_a_term_is_whole_or_absent_and_safe_to_send_again(tmp_path, servers, seed, kills):
    url, rng = (
        f"sqlite:///{tmp_path}/revels.db" if servers == 1 else cluster().database(),
        random.Random(seed),
    )
    with ExitStack() as running:
        trial = Trial(url, [running.enter_context(closing(Fragile(url))) for _ in range(servers)], rng, kills)
        running.callback(trial.engine.dispose)
        for server in trial.servers:
            Guest(server.url).ask("GET", "/api/health")
        terms = [Friends(trial).term(), Class(trial).term()]
        while terms:
            if next(term := rng.choice(terms), terms) is terms:
                terms.remove(term)
        assert {name for name, rows in trial.rows().items() if rows} <= {"settings"}
    assert set(trial.faults) == {(place, kill) for place in ("write", "reply") for kill in (False, True)}
