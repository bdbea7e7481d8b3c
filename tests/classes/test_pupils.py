from tests.classes.school import NAMES, School
from tests.harness import guest
from tests.players.people import with_token


def test_a_pupil_sits_under_the_name_on_the_roster_until_removed(server):
    school = School(server)
    table, (ann, ben, *_) = school.table(), school.seated()
    assert [seat["name"] for seat in ann.start(table)["table"]["seats"]] == list(NAMES)
    token = guest(server).ask("POST", "/api/join", {"code": school.pupils["Ben"]["code"].lower()})["token"]
    assert with_token(server, token).ask("GET", "/api/pupil")["name"] == "Ben"
    school.do("remove", "Ben")
    assert ben.get(f"/api/tables/{table}").json()["error"]["code"] == "pupils_only"
    school.do("erase", "Ben")
    school.teacher.ask("DELETE", school.path)
    assert ann.get("/api/pupil").status_code == 401
