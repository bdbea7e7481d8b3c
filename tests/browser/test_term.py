"""A class from its roster to its marks: two lessons a week apart, an abusive pupil, and a homework."""

import itertools
from collections import defaultdict
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from revels.rehearsal.passages import Selection, cards_of
from tests.browser.seats import assert_fit_for_all, button
from tests.browser.term import Count, days_later, play_game
from tests.classes.homework import ask, choose, day, right_choice, rows_of
from tests.classes.school import signed_in
from tests.evening import refusal
from tests.harness import PATIENCE, eventually, guest

NAMES = [
    "Zoë Brontë",
    "Ben Okafor",
    "Cat Li",
    "Dev Patel",
    "Eve Díaz",
    "Finn Reid",
    "Gus Hall",
    "Hal Berg",
    "=Ivy",
]
ZOE, BEN, DEV, IVY = NAMES[0], NAMES[1], NAMES[3], NAMES[8]
ABUSE = "Zoë is a mooncalf"
PASSAGE = Selection(scene="1.1", speaker="antonio")


class Term:
    def __init__(self, server, visitor):
        self.server, self.visitor = server, visitor
        self.page = visitor(1280, 800, reduced_motion="reduce")
        self.counts, self.seats, self.turns = defaultdict(Count), {}, itertools.count()

    def tab(self, name):
        button(self.page.get_by_role("navigation", name="This class"), name).click()

    def get(self, tail=""):
        return self.teacher.ask("GET", self.path + tail)

    def enrol(self):
        page = self.page
        page.goto(f"{self.server.url}/class")
        page.get_by_label("The class’s name").fill("Year 9")
        button(page, "Make the class, and add pupils").click()
        numbered = "".join(f"{number}. {name}\n" for number, name in enumerate(NAMES, 1))
        page.get_by_label("Paste the roster").fill(f"Name\n{numbered}")
        self.path = "/api/classes/" + page.url.partition("?")[0].rpartition("/")[2]
        button(page, "Check it").click()
        button(page, f"Add {len(NAMES)} pupils").click()
        self.teacher = guest(self.server)
        self.teacher.cookies.update({each["name"]: each["value"] for each in page.context.cookies()})
        self.codes = {
            each["name"]: each["code"] for each in eventually(lambda: self.get("/pupils")["pupils"])
        }
        assert list(self.codes) == NAMES
        expect(page.get_by_text(self.codes[ZOE])).to_be_visible()
        page.go_back()

    def phone(self, name):
        page = self.visitor(reduced_motion="reduce")
        page.goto(f"{self.server.url}/join")
        page.get_by_label("Your code").fill(self.codes[name].lower())
        button(page, "Join").click()
        expect(page.get_by_role("heading", name=name)).to_be_visible()
        return page

    def start_tables(self, present):
        """Gives each table's id, and every pupil a device that they have not used before."""
        button(self.page, "Start every table").click()
        self.devices = {name: signed_in(self.server, self.codes[name]) for name in present}
        eventually(lambda: all(table["game"]["started"] for table in self.get()["tables"]))
        return [table["game"] for table in self.get()["tables"]]

    def play(self, lesson, tables):
        """The first table trades. The second never does, so all its lines come from the questions."""
        for number, table in enumerate(tables, 1):
            seats = {seat["id"]: seat["name"] for seat in table["seats"]}
            self.seats[f"lesson-{lesson:02}/table-{number:02}.jsonl"] = seats
            play_game(
                table["id"], {seat: self.devices[name] for seat, name in seats.items()}, trading=number == 1
            )
            for name in seats.values():
                self.answer_questions(name, f"/api/tables/{table['id']}/questions")

    def answer_questions(self, name, path):
        while question := self.devices[name].ask("GET", path)["question"]:
            right = next(self.turns) % 3 > 0
            choice = next(each for each in question["choices"] if (each == right_choice(question)) == right)
            self.devices[name].ask(
                "POST", path, {"kind": question["kind"], "line": question["line"], "choice": choice}
            )
            self.counts[name].question(question, right, in_lesson=True)

    def saved(self, name):
        with self.page.expect_download() as download:
            button(self.page, name).click()
        return download.value.path()


def first_lesson(term):
    page = term.page
    term.tab("Lesson")
    page.get_by_text("9 of 9 pupils present").click()
    page.get_by_label(IVY).uncheck()
    page.get_by_text("A lesson of your own").click()
    page.get_by_label("Table talk").check()
    button(page, "Start the lesson").click()
    tables = term.start_tables(NAMES[:8])

    rude = term.phone(DEV)
    rude.get_by_role("link", name="Go to table").click()
    expect(rude.get_by_label("Your hand")).to_be_visible()
    table = next(each for each in tables if DEV in {seat["name"] for seat in each["seats"]})
    neighbour = term.devices[next(seat["name"] for seat in table["seats"] if seat["name"] != DEV)]
    term.devices[DEV].act(table["id"], do="talk", text=ABUSE)
    term.tab("Talk and scripts")
    button(page, f"Hide: {ABUSE}").click()
    button(page, "Hide them").click()
    eventually(lambda: ABUSE not in str(neighbour.look(table["id"])))
    assert [(each["text"], each["name"]) for each in term.get("/hidden")] == [(ABUSE, DEV)]

    term.play(1, tables)
    term.tab("Pupils")
    for step in (DEV, "Remove", "Remove them"):
        button(page, step).click()
    eventually(lambda: term.devices[DEV].get("/api/pupil").status_code == 401)
    rude.goto(f"{term.server.url}/join")
    rude.get_by_label("Your code").fill(term.codes[DEV])
    button(rude, "Join").click()
    expect(rude.get_by_role("alert")).to_be_visible()
    refusal(term.devices[DEV].post(f"/api/tables/{table['id']}/seats", json={"name": "Not Dev"}), 403)


def is_next_question(response):
    """A missed meaning is asked again only after a minute, which the page counts down."""
    return response.url.endswith("/question") and not response.json()["wait"]


def homework(term):
    page = term.page
    term.tab("Homework")
    button(page, "Set homework").click()
    page.get_by_label("Scene").select_option(index=1)
    page.get_by_label("Part").select_option(label="Antonio")
    page.get_by_label("Due on").fill(day(3))
    cards = cards_of(PASSAGE, {}, ["meaning"])
    expect(page.get_by_role("dialog")).to_contain_text(f"{len(cards)} meanings to choose")
    assert_fit_for_all(page)
    button(page, "Set it").click()
    expect(page.get_by_text("0 of 8 finished")).to_be_visible()

    home = term.phone(ZOE)
    assert_fit_for_all(home)
    with home.expect_response("**/question") as asked:
        home.get_by_role("link", name="Start").or_(home.get_by_role("link", name="Go on")).click()
    right = False
    while question := asked.value.json()["question"]:
        choice = next(each for each in question["choices"] if (each == right_choice(question)) == right)
        home.locator(".answers button").nth(question["choices"].index(choice)).click()
        term.counts[ZOE].question(question, right)
        with home.expect_response(is_next_question, timeout=PATIENCE * 2000) as asked:
            button(home, "Go on").click()
        right = True
    expect(home.get_by_role("heading", name="Bravely done")).to_be_visible()
    home.get_by_role("link", name="Back to your page").last.click()
    expect(home.get_by_text("1 piece finished")).to_be_visible()
    (own_table,) = (seats.values() for seats in term.seats.values() if ZOE in seats.values())
    assert {name for name in NAMES if name in home.locator("main").inner_text()} <= set(own_table)
    return cards


def second_lesson(term):
    """A colleague takes it."""
    invitation = term.teacher.ask("POST", f"{term.path}/invitations")
    term.page = term.visitor(1280, 800, reduced_motion="reduce")
    term.page.goto(f"{term.server.url}/class/{invitation['id']}#key={invitation['key']}")
    term.tab("Lesson")
    button(term.page, "New lesson").click()
    button(term.page, "Start First lines").click()
    term.play(2, term.start_tables(set(NAMES) - {DEV}))
    while question := ask(term.devices[BEN], {"id": 1})["question"]:
        choose(term.devices[BEN], question)
        term.counts[BEN].question(question, True)


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_a_term_from_the_roster_to_marks_that_agree_with_the_records(serve, visitor):
    term = Term(serve(), visitor)
    term.enrol()
    first_lesson(term)
    cards = homework(term)
    days_later(term.server, 7)
    second_lesson(term)

    with ZipFile(term.saved("Every script")) as files:
        for path, seats in term.seats.items():
            for seat, name in seats.items():
                term.counts[name].game(files.read(path).decode(), seat)
        transcript = files.read("lesson-01/table-01.txt").decode()
        assert not any(ABUSE in files.read(name).decode() for name in files.namelist())
    for seat, name in term.seats["lesson-01/table-01.jsonl"].items():
        assert f"{seat.title()} ({name}) holds" in transcript
    assert ") recites: " in transcript and ") answers: " in transcript

    expected = {name.replace("=", "'="): count.cells() for name, count in term.counts.items()}
    columns = list(expected[ZOE])

    def marks(file):
        return {name: {column: row[column] for column in columns} for name, row in rows_of(file).items()}

    def scored():
        details = (term.get(f"/marks/pupils/{pupil['id']}/detail") for pupil in term.get("/pupils")["pupils"])
        return sum(game["score"] is not None for detail in details for game in detail["games"])

    eventually(lambda: scored() == 16, "a score for every seat")
    term.tab("Marks")
    file = term.saved("Download for Excel").read_bytes()
    assert marks(file) == expected and len(expected) == len(NAMES)
    assert min(int(row["lines_met"]) for row in expected.values()) >= 5

    heading = f"understand {PASSAGE.title} (due {day(3)})"
    for name, row in rows_of(file).items():
        proved = term.counts[name.lstrip("'")].sets["meanings_right"] & {card.line for card in cards}
        status = {ZOE: "done", BEN: "late"}.get(name, "overdue")
        assert (row[f"{heading}: done of {len(cards)}"], row[f"{heading}: status"]) == (
            str(len(proved)),
            status,
        )
        assert row["removed"] == ("yes" if name == DEV else "")

    assert_fit_for_all(term.page)
    button(term.page, ZOE).click()
    sheet = term.page.get_by_role("dialog")
    expect(sheet.get_by_role("heading", name="Missed")).to_be_visible()
    expect(sheet).to_contain_text(
        f"{len(cards) - 1} of {len(cards)} right first time, {len(cards)} in the end"
    )
    assert_fit_for_all(term.page)
