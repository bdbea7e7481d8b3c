"""The marks of three scripted pupils, as the teacher's table and its CSV file give them.

python -m bench.pupils
"""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

from revels.rehearsal.evidence import FRESH_FOR
from tests.classes.homework import CALIBAN, WAYS, Scripted, day, rows_of, set_homework
from tests.classes.school import School
from tests.harness import Server

PIECES = {"understand": CALIBAN, "learn": {"first": "857", "last": "862"}}


def marks(school: School) -> None:
    pieces = {aim: set_homework(school, aim, lines) for aim, lines in PIECES.items()}
    pupils = [(Scripted(way), school.device(way)) for way in WAYS]
    # A piece's last question is held back until its answer is no longer fresh.
    for wait in (0, FRESH_FOR.total_seconds() + 1):
        time.sleep(wait)
        for script, device in pupils:
            for piece in pieces.values():
                script.do(device, piece)
    rows = rows_of(school.teacher.get(f"{school.path}/marks").content)
    for pupil in school.get("/marks/table")["pupils"]:
        for (aim, piece), mark in zip(pieces.items(), pupil["homework"], strict=True):
            saved = rows[pupil["name"]][f"{aim} {piece['title']} (due {day(7)}): mark"]
            done = f"{mark['done']} of {piece['questions']} done"
            print(f"{pupil['name']:<9}{aim:<12}{mark['mark']:>3}% ({saved}% in the file), {done}")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        server = Server(Path(folder))
        try:
            marks(School(server, WAYS, tables=None))
        finally:
            server.stop()
