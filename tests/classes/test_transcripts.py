import io
import re
from zipfile import ZipFile

from tests.classes.school import School
from tests.evening import play_out
from tests.harness import eventually


def transcript_of(school):
    with ZipFile(io.BytesIO(school.teacher.get(f"{school.path}/scripts").content)) as files:
        return files.read("table-01.txt").decode()


def test_a_transcript_names_each_pupil_and_says_where_a_bot_stood_in(server):
    school = School(server, tables=1, options={"recitation": "off"}, settings={"pace": 0, "level": 1})
    table, (ann, ben) = school.table(), school.seated(("Ann", "Ben"))
    ann.start(table)
    ben.act(table, do="away")
    play_out(table, ann)
    transcript = transcript_of(school)
    assert "  Prospero (Ann) holds " in transcript
    assert set(re.findall(r"^  (\w+) \((.+?)\) asks", transcript, re.M)) <= {
        ("Prospero", "Ann"),
        ("Miranda", "a bot"),
        ("Ariel", "a bot"),
        ("Caliban", "a bot"),
    }
    assert "  Miranda (a bot) holds " in transcript


def test_the_move_with_which_a_pupil_returns_is_their_own(server):
    school = School(server, tables=1, options={"recitation": "off"}, settings={"pace": 0, "level": 1})
    table, (ann,) = school.table(), school.seated(("Ann",))
    ann.start(table)
    eventually(lambda: ann.look(table)["legal"], "Ann’s turn")
    ann.act(table, do="away")
    play_out(table, ann)
    assert "  Prospero (Ann) holds " in transcript_of(school)
