"""Setting and doing homework over HTTP."""

import csv
import io
import random
from datetime import date, timedelta

from revels.rehearsal.cards import Card
from revels.rehearsal.questions import answer_to

IRIS = {"scene": "4.1", "speaker": "iris"}
CALIBAN = {"scene": "3.2", "speaker": "caliban"}
WAYS = ("Knows", "Guesses", "Copies")
GUESSES = ("thy", "sweet", "meadows", "and", "the", "rich", "sheep", "of", "spring", "where", "flowers")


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


class Scripted:
    """A pupil who knows the passage, one who guesses, or one who copies the answer once it is shown."""

    def __init__(self, way):
        self.way, self.shown, self.rng = way, {}, random.Random(way)

    def choice(self, question):
        if self.way == "Knows":
            return right_choice(question)
        guess = self.rng.choice(question["choices"])
        return self.shown.get(question["line"], guess) if self.way == "Copies" else guess

    def attempt(self, exercise):
        """All three claim to have it while it fades. The copier looks at it the first time it is hidden."""
        words = exercise["words"]["text"]
        if exercise["stage"] != "cue":
            return {"knew": True}
        if self.way == "Guesses":
            return {"text": " ".join(self.rng.sample(GUESSES, 6))}
        looked = self.way == "Copies" and exercise["id"] not in self.shown
        self.shown[exercise["id"]] = words
        return {"text": words, "prompted": looked}

    def do(self, pupil, homework, most=80):
        """Until it is finished, or there is nothing to do but wait."""
        for _ in range(most):
            asked = ask(pupil, homework)
            if question := asked["question"]:
                body = {name: question[name] for name in ("kind", "line", "tries")}
                result = pupil.ask(
                    "POST", "/api/rehearsal/answers", {**body, "choice": self.choice(question)}
                )
                self.shown[question["line"]] = result["answer"]
            elif asked["exercise"]:
                attempt(pupil, asked["exercise"], **self.attempt(asked["exercise"]))
            else:
                return


def rows_of(file, delimiter=","):
    rows = csv.DictReader(io.StringIO(file.decode("utf-8-sig"), newline=""), delimiter=delimiter)
    return {row["name"]: row for row in rows}
