"""Setting and doing homework over HTTP."""

import csv
import io
from datetime import date, timedelta

from revels.rehearsal.cards import Card
from revels.rehearsal.questions import answer_to

IRIS = {"scene": "4.1", "speaker": "iris"}
CALIBAN = {"scene": "3.2", "speaker": "caliban"}


def day(from_today):
    return str(date.today() + timedelta(days=from_today))


def set_homework(school, aim, selection, due=7):
    listed = school.teacher.ask("POST", f"{school.path}/homework", {**selection, "aim": aim, "due": day(due)})
    return max(listed["homework"], key=lambda each: each["id"])


def ask(pupil, homework):
    return pupil.ask("GET", f"/api/pupil/homework/{homework['id']}/question")


def right_choice(question):
    return answer_to(Card(kind=question["kind"], line=question["line"]))


def choose(pupil, question, right=True):
    choice = next(each for each in question["choices"] if (each == right_choice(question)) == right)
    body = {name: question[name] for name in ("kind", "line", "tries")}
    return pupil.ask("POST", "/api/rehearsal/answers", {**body, "choice": choice})


def attempt(pupil, exercise, **how):
    body = {"tries": exercise["tries"], "add": True, **how}
    return pupil.ask("POST", f"/api/rehearsal/cards/{exercise['id']}/attempts", body)


def rows_of(file, delimiter=","):
    rows = csv.DictReader(io.StringIO(file.decode("utf-8-sig"), newline=""), delimiter=delimiter)
    return {row["name"]: row for row in rows}
