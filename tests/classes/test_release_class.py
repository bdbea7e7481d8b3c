"""A class that release 0.1 made takes a roster, lessons and homework."""

import io
import json
import shutil
from zipfile import ZipFile

import pytest

from tests.classes.homework import CALIBAN, rows_of, set_homework
from tests.classes.term import QUICK, Term, answer_all
from tests.fixtures.make import HERE
from tests.harness import guest


class ReleaseTerm(Term):
    def __init__(self, server):
        kept = json.loads((HERE / "format-1/facts.json").read_text())["class"]
        self.server, self.teacher, self.devices = server, guest(server), {}
        self.path = f"/api/classes/{kept['id']}"
        self.teacher.headers["Authorization"] = f"Bearer {kept['key']}"


@pytest.fixture
def term(host_kind, tmp_path):
    shutil.copy(HERE / "format-1/revels.db", tmp_path)
    server = host_kind(tmp_path)
    yield ReleaseTerm(server)
    server.stop()
    assert "Traceback" not in server.log()


def marks(term):
    return rows_of(term.teacher.get(f"{term.path}/marks").raise_for_status().content)


def test_it_goes_on_with_no_roster_and_then_has_a_term_with_one(term):
    old = [each["game"]["id"] for each in term.ask("GET", "")["tables"]]
    assert (marks(term), term.lesson()["number"]) == ({}, 1)
    for page in ("pupils", "words", "games", "hidden", "reports", "room", "projector", "marks/table"):
        term.ask("GET", f"/{page}")
    guest(term.server).sit(old[1], "Visitor")

    term.slips = {
        each["name"]: each for each in term.ask("POST", "/pupils", {"roster": "Zoë\n=1+1"})["pupils"]
    }
    assert guest(term.server).post(f"/api/tables/{old[1]}/seats", json={"name": "Late"}).status_code == 403
    set_homework(term, "understand", CALIBAN)
    assert term.begin(**QUICK)["number"] == 2
    term.run(do="start")
    term.run(do="end")
    assert len(answer_all(term.pupil("Zoë"), term.table("Zoë"))) == 5
    set_for = {name: row["homework_set"] for name, row in marks(term).items()}
    assert set_for == {"Visitor": "1", "Zoë": "1", "'=1+1": "1"}

    term.run(do="resume", lesson=1, present=term.ids("Zoë"))
    assert term.table("Zoë") in old
    assert not term.pupil("Zoë").look(term.table("Zoë"))["table"]["room_paused"]
    scripts = ZipFile(io.BytesIO(term.teacher.get(f"{term.path}/scripts").raise_for_status().content))
    assert "Visitor" in scripts.read("contents.txt").decode()
