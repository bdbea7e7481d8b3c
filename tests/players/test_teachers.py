"""A class belongs to its teachers."""

import pytest

from tests.evening import refusal
from tests.harness import guest
from tests.players.people import (
    downloaded,
    link_of,
    named,
    sign_in,
    with_token,
)
from tests.store.services import sql


@pytest.fixture
def teacher(server):
    return guest(server)


@pytest.fixture
def made(teacher):
    made = teacher.ask("POST", "/api/classes", {"game": "gambit", "tables": 1, "title": "9B"})
    teacher.ask("POST", "/api/you/classes", made)
    return made


def opens(device, made):
    return device.get(f"/api/classes/{made['id']}").status_code == 200


def titles(device):
    return [own["title"] for own in device.ask("GET", "/api/you/classes")]


def test_f3_a_class_opens_with_no_key_on_its_teachers_devices_and_no_others(server, teacher, made):
    laptop = named(server, "Ms Page")
    assert not opens(laptop, made)
    refusal(laptop.post("/api/you/classes", json=made | {"key": "guess"}), 403, "forbidden")
    sign_in(teacher, link_of(laptop), merge=True)
    assert (titles(laptop), opens(laptop, made), opens(teacher, made)) == (["9B"], True, True)
    laptop.ask("DELETE", "/api/you/devices")
    assert not opens(teacher, made)


def test_forgetting_a_class_leaves_it_to_its_key(server, teacher, made):
    teacher.ask("DELETE", f"/api/you/classes/{made['id']}")
    assert (titles(teacher), opens(teacher, made), opens(with_token(server, made["key"]), made)) == (
        [],
        False,
        True,
    )


def test_a_new_key_shuts_out_the_old_one_even_at_a_locked_table(server, teacher, made):
    path = f"/api/classes/{made['id']}"
    table = teacher.ask("POST", f"{path}/actions", {"do": "lock", "locked": True})["tables"][0]["game"]["id"]
    old, new = with_token(server, made["key"]), with_token(server, teacher.ask("POST", f"{path}/key")["key"])
    assert (opens(old, made), opens(new, made), opens(teacher, made)) == (False, True, True)
    refusal(old.get(f"/api/tables/{table}"), 403, "locked")
    assert new.look(table)["table"]["locked"]


def test_a_class_is_erased_only_with_its_last_teacher(server, teacher, made):
    colleague = guest(server)
    colleague.ask("POST", "/api/you/classes", made)
    assert "9B" in downloaded(teacher)["classes.json"]
    teacher.ask("DELETE", "/api/you")
    assert opens(colleague, made)
    colleague.ask("DELETE", "/api/you")
    refusal(with_token(server, made["key"]).get(f"/api/classes/{made['id']}"), 404, "no_such_class")


def test_a_deleted_class_leaves_its_teachers_lists(server, teacher, made):
    teacher.ask("DELETE", f"/api/classes/{made['id']}")
    assert sql(server.database, f"SELECT * FROM teachers WHERE class_id = '{made['id']}'") == []


def test_an_invitation_makes_one_teacher_and_leaves_the_other_keys_alone(server, teacher, made):
    invitation = teacher.ask("POST", f"/api/classes/{made['id']}/invitations")
    teacher.ask("POST", "/api/you/classes", invitation)
    colleague, finder = guest(server), guest(server)
    colleague.ask("POST", "/api/you/classes", invitation)
    refusal(finder.post("/api/you/classes", json=invitation), 403, "forbidden")
    refusal(finder.post(f"/api/classes/{made['id']}/invitations"), 403, "forbidden")
    assert not opens(with_token(server, invitation["key"]), made)
    assert all(opens(each, made) for each in (teacher, colleague, with_token(server, made["key"])))
