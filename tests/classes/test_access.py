"""Every route of a class, of a pupil and of a table, tried by those who should not reach it.

The routes are read from the app, so a new one is tried without being named here.
"""

import re

import pytest

from revels.web.app import routed
from tests.classes.school import School
from tests.evening import refusal
from tests.harness import guest
from tests.players.people import with_token

DESCRIPTION = routed().openapi()
ROUTES = [(method.upper(), path) for path, methods in DESCRIPTION["paths"].items() for method in methods]
SECRETS = ("Zebedee", "Hogwash", "Balderdash")
"""A classmate's name, talk, and hidden talk."""


def under(*prefixes):
    found = [route for route in ROUTES if route[1].startswith(prefixes)]
    assert found
    return found


def example(schema):
    """The least that a schema takes, so that a refusal is of the caller and not of the body."""
    if "$ref" in schema:
        return example(DESCRIPTION["components"]["schemas"][schema["$ref"].rpartition("/")[2]])
    if choices := schema.get("oneOf") or schema.get("anyOf"):
        return example(choices[0])
    if "const" in schema or "enum" in schema:
        return schema.get("const") or schema["enum"][0]
    if schema.get("type") == "object":
        return {name: example(schema["properties"][name]) for name in schema.get("required", ())}
    return {"integer": 1, "number": 1, "boolean": True, "array": []}.get(schema.get("type"), "ariel")


class Scene:
    def __init__(self, server):
        self.school = school = School(server, ["Zebedee", "Ann", "Ben"], game="exiles")
        self.table, (zebedee, _, removed) = school.table(), school.seated(["Zebedee", "Ann", "Ben"])
        zebedee.start(self.table)
        for text in SECRETS[1:]:
            zebedee.act(self.table, do="talk", text=text)
        school.do("hide", game=self.table, remark=school.get("/words")["games"][0]["remarks"][-1]["id"])
        tokens = {
            name: guest(server).ask("POST", "/api/join", {"code": school.pupils[name]["code"]})["token"]
            for name in ("Ann", "Ben")
        }
        seat_token = removed.sit(self.table, "Ben")["token"]
        school.do("remove", "Ben")
        self.other, colleague = School(server, ["Eve"]), guest(server)
        colleague.ask("POST", "/api/you/classes", {"id": self.other.id, "key": self.other.key})
        self.callers = {
            "a pupil": school.device("Ann"),
            "a pupil's token": with_token(server, tokens["Ann"]),
            "a removed pupil": removed,
            "a removed pupil's token": with_token(server, tokens["Ben"]),
            "a removed pupil's seat token": with_token(server, seat_token),
            "a stranger": guest(server),
            "another class's key": self.other.teacher,
            "another class's teacher": colleague,
            "another class's pupil": self.other.device("Eve"),
        }

    def send(self, caller, method, path, **ids):
        ids = {"class_id": self.school.id, "table_id": self.table, **ids}
        pupil = self.school.pupils["Zebedee"]["id"]
        address = re.sub(r"{(\w+)}", lambda m: ids.get(m[1], pupil if "pupil" in m[1] else "1"), path)
        content = DESCRIPTION["paths"][path][method.lower()].get("requestBody", {}).get("content", {})
        body = example(content["application/json"]["schema"]) if "application/json" in content else None
        return caller.request(method, address, json=body)

    def replies(self, routes, *, leaving_out=()):
        for who, caller in self.callers.items():
            for method, path in routes if not who.startswith(leaving_out) else ():
                yield f"{method} {path} as {who}", self.send(caller, method, path)


@pytest.fixture(scope="module")
def scene(app):
    return Scene(app)


def test_only_its_own_teacher_reaches_any_route_of_a_class(scene):
    routes = under("/api/classes/{class_id}")
    assert [what for what, reply in scene.replies(routes) if reply.status_code != 403] == []
    for method, path in routes:
        if method == "GET":
            assert scene.send(scene.school.teacher, method, path).status_code not in (401, 403), path


def test_a_teacher_reaches_nothing_of_another_class_through_their_own(scene):
    for method, path in under("/api/classes/{class_id}/"):
        if path.count("{") > 1:
            reply = scene.send(scene.other.teacher, method, path, class_id=scene.other.id)
            assert not any(each in reply.text for each in SECRETS), path
    pupil, said = scene.school.pupils["Zebedee"]["id"], scene.school.get("/words")["games"][0]["remarks"][-1]
    actions = [{"do": do, "pupil": pupil} for do in ("remove", "erase", "code", "mute")]
    teacher, path = scene.other.teacher, f"{scene.other.path}/actions"
    for action in [*actions, {"do": "rename", "pupil": pupil, "name": "X"}]:
        assert "no such pupil" in refusal(teacher.post(path, json=action), 422, "illegal")["message"]
    hiding = {"do": "hide", "game": scene.table, "remark": said["id"]}
    refusal(teacher.post(path, json=hiding), 404, "no_such_table")


def test_a_pupils_routes_take_only_a_pupil_and_show_nobody_elses_words(scene):
    routes = under("/api/pupil", "/api/homework")
    outsiders = scene.replies(routes, leaving_out=("a pupil", "another class's pupil"))
    assert [what for what, reply in outsiders if reply.status_code != 401] == []
    for what, reply in scene.replies([route for route in routes if route[0] == "GET"]):
        # A pupil may be told who shares their table.
        private = SECRETS[1:] if " as a pupil" in what else SECRETS
        assert not any(each in reply.text for each in private), what
        assert scene.school.pupils["Zebedee"]["code"] not in reply.text, what


def test_no_route_of_a_classs_table_serves_anyone_outside_the_class(scene):
    # Withdrawing a request that one never made is allowed anywhere, and does nothing.
    routes = [
        each
        for each in under("/api/tables/{table_id}")
        if each != ("DELETE", "/api/tables/{table_id}/claims")
    ]
    before = scene.school.teacher.look(scene.table)
    for what, reply in scene.replies(routes, leaving_out=("a pupil",)):
        assert reply.status_code in (401, 403), what
        assert not any(each in reply.text for each in SECRETS), what
    assert scene.school.teacher.look(scene.table) == before


def test_hidden_words_reach_no_pupil_at_the_table(scene):
    for method, path in under("/api/tables/{table_id}"):
        if method == "GET" and not path.endswith("/turn"):
            assert "Balderdash" not in scene.send(scene.callers["a pupil"], method, path).text, path
