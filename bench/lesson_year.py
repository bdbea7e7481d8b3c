"""The teacher's pages for 40 pupils, in a class's first week and after a year. A part of bench/lesson.py."""

import asyncio
import json
import random
import statistics
import time
from datetime import date, timedelta

from lesson_setup import SHORT_GAME, player_of, write_rows

from revels.play import play
from revels.rehearsal.passages import Selection, cards_of
from revels.store import schema

PUPILS = 40
LINES_A_WEEK = 12
QUESTIONS_A_LESSON = 5
WRONG_FIRST = 0.25
LOOKS = 25
DEAL = "A year of lessons"
PAGES = {
    "class": [""],
    "lesson": ["/lesson", "/lessons"],
    "projector": ["/projector"],
    "pupils": ["/pupils"],
    "talk": ["/words", "/reports", "/room"],
    "homework": ["/homework"],
    "marks": ["/marks/table"],
    "one_pupil": ["/marks/pupils/{pupil}", "/marks/pupils/{pupil}/detail"],
    "marks_file": ["/marks"],
}


class Term:
    """One class. Its games are played through the routes, and its judged answers are written straight in."""

    def __init__(self, server, device):
        self.server, self.device, self.teacher = server, device, device()
        self.rng, self.answers = random.Random(0), []
        self.moves = []

    async def ask(self, method, tail="", body=None):
        return await self.teacher.ask(method, self.path + tail, body, **self.key)

    async def enrol(self):
        made = await self.teacher.ask("POST", "/api/classes", {"game": "gambit", "tables": None})
        self.id, self.path = made["id"], f"/api/classes/{made['id']}"
        self.key = {"Authorization": f"Bearer {made['key']}"}
        names = [f"Pupil {first}{second}" for first in "ABCDE" for second in "abcdefgh"]
        self.pupils = (await self.ask("POST", "/pupils", {"names": names}))["pupils"]
        self.devices = {pupil["name"]: self.device() for pupil in self.pupils}
        for pupil in self.pupils:
            await self.devices[pupil["name"]].ask("POST", "/api/join", {"code": pupil["code"]})

    async def play(self, table):
        """Every game repeats the first, so that a year takes one search for scores and not 390."""
        seats = {seat["id"]: self.devices[seat["name"]] for seat in table["seats"]}
        player = next(iter(seats.values()))
        seen = await player.start(table["id"])
        for move in self.moves:
            seen = await seats[move["seat"]].move(table["id"], move)
        while not seen["over"]:
            player = seats[seen["view"]["turn"]]
            seen = await player.play_on(table["id"], await player.ask("GET", f"/api/tables/{table['id']}"))
        if not self.moves:
            _, record = await player.send("GET", f"/api/tables/{table['id']}/record")
            self.moves = [json.loads(row) for row in record.splitlines()[1:]]
        for device in seats.values():
            talk = {"id": "said", "action": {"do": "talk", "text": "Well played, all."}}
            await device.ask("POST", f"/api/tables/{table['id']}/actions", talk)
        await player.ask("GET", f"/api/tables/{table['id']}/scores")

    async def lesson(self):
        plan = {"game": "gambit", "options": SHORT_GAME, "deal": DEAL, "settings": {"talk": True}}
        await self.ask("POST", "/lessons", plan)
        await asyncio.gather(*(self.play(each["game"]) for each in (await self.ask("GET"))["tables"]))
        asked = cards_of(Selection(), {}, ["next", "meaning"])
        self.answers += self.rng.sample(asked, QUESTIONS_A_LESSON)

    def passage(self, week):
        lines = play().lines[week * 4 * LINES_A_WEEK :][:LINES_A_WEEK]
        return {"first": lines[0].id, "last": lines[-1].id, "aim": ("learn", "understand")[week % 2]}

    def write_answers(self, weeks):
        for week in range(weeks):
            passage = self.passage(week)
            selection = Selection(first=passage["first"], last=passage["last"])
            self.answers += cards_of(selection, {}, ["line" if passage["aim"] == "learn" else "meaning"])
        rows = []
        for player in (player_of(self.server, pupil) for pupil in self.pupils):
            for card in self.answers:
                for right in (False, True) if self.rng.random() < WRONG_FIRST else (True,):
                    answer = {"card": card.id, "correct": right, "at": time.time()}
                    rows.append(answer | {"pupil": player, "game": "", "number": len(rows)})
        write_rows(self.server, schema.answers, rows)

    async def run(self, weeks):
        await self.enrol()
        for _ in range(weeks):
            await self.lesson()
        for week in range(weeks):
            due = date.today() + timedelta(days=2)
            await self.ask("POST", "/homework", {**self.passage(week), "due": str(due)})
            await self.ask(
                "PATCH", f"/homework/{week + 1}", {"due": str(due - timedelta(weeks=weeks - week - 1))}
            )
        self.write_answers(weeks)
        found = {(row["counts"]["games"], row["finished"]) for row in await self.rows()}
        assert found == {(weeks, weeks)}, found

    async def rows(self):
        return (await self.ask("GET", "/marks/table"))["pupils"]

    async def cpu_of(self, tails):
        before = self.server.cpu()
        for tail in tails:
            path = self.path + tail.format(pupil=self.pupils[0]["id"])
            status, _ = await self.teacher.send("GET", path, **self.key)
            assert status == 200, (path, status)
        return self.server.cpu() - before


async def measure(server, device, weeks):
    terms = Term(server, device), Term(server, device)
    for term, length in zip(terms, (1, weeks), strict=True):
        await term.run(length)
    figures = {"games": weeks * PUPILS // 4}
    for name, tails in PAGES.items():
        spent = [[await term.cpu_of(tails) for term in terms] for _ in range(LOOKS)]
        first, year = map(statistics.median, zip(*spent, strict=True))
        figures |= {f"{name}_ms": 1000 * first, f"{name}_year_ms": 1000 * year, f"{name}_ratio": year / first}
    return figures
