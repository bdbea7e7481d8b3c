"""Requests whose cost must not grow with what is stored or sent. A part of bench/lesson.py."""

import asyncio
import json
import random
import statistics
import time
from datetime import UTC, date, datetime, timedelta

from lesson_setup import compared, cpu_of, player_of, read_value, write_rows
from sqlalchemy import select

from revels.games.gambit.cast import SEATS
from revels.rehearsal.passages import Selection, cards_of
from revels.results.daily import seat_on
from revels.store import schema

CARDS = 400
QUESTIONS = 30
FINISHERS = 100, 10_000
LOOKS = 25


async def _class(teacher):
    made = await teacher.ask("POST", "/api/classes", {"game": "gambit", "tables": None})
    return f"/api/classes/{made['id']}", {"Authorization": f"Bearer {made['key']}"}


async def answers(server, device):
    """Two pupils do the same homework. Each has a card, and an answer in their marks, for much else."""
    teacher, pupils = device(), [device(), device()]
    path, key = await _class(teacher)
    slips = (await teacher.ask("POST", f"{path}/pupils", {"names": ["Few", "Many"]}, **key))["pupils"]
    homework = {"scene": "1.2", "aim": "understand", "due": str(date.today() + timedelta(days=7))}
    await teacher.ask("POST", f"{path}/homework", homework, **key)
    asked = {card.id for card in cards_of(Selection(scene="1.2"), {}, ["meaning"])}
    others = [card for card in cards_of(Selection(), {}) if card.id not in asked]
    tried = {"tries": 1, "tried": (datetime.now(UTC) - timedelta(days=30)).isoformat()}
    for pupil, slip, count in zip(pupils, slips, (CARDS, 10 * CARDS), strict=True):
        await pupil.ask("POST", "/api/join", {"code": slip["code"]})
        held = random.Random(0).sample(others, count)
        file = {"revels_rehearsal": 2, "cards": [{"kind": c.kind, "line": c.line, **tried} for c in held]}
        await pupil.ask("POST", "/api/rehearsal/import", file)
        own = {"pupil": player_of(server, slip), "game": "", "correct": True, "at": 0}
        write_rows(server, schema.answers, [own | {"number": n, "card": c.id} for n, c in enumerate(held)])

    async def answer(pupil, question):
        choice = {name: question[name] for name in ("kind", "line", "tries")} | {
            "choice": question["choices"][0]
        }
        await pupil.ask("POST", "/api/rehearsal/answers", choice)
        question |= (await pupil.ask("GET", "/api/pupil/homework/1/question"))["question"]

    waiting = [(await pupil.ask("GET", "/api/pupil/homework/1/question"))["question"] for pupil in pupils]
    pairs = list(zip(pupils, waiting, strict=True))
    spent = [[await cpu_of(server, answer(*pair)) for pair in pairs] for _ in range(QUESTIONS)]
    return compared("answer", *zip(*spent, strict=True))


def _add_finishers(server, day, count):
    rng, ids = random.Random(0), [f"finisher{number}" for number in range(count)]
    write_rows(server, schema.players, [{"id": each} for each in ids])
    write_rows(server, schema.daily_tries, [{"player": each, "date": day, "game": each} for each in ids])
    alike = {
        "part": 0,
        "rules": "gambit",
        "at": time.time(),
        "by_heart": False,
        "scoring": False,
        "daily": day,
    }
    rows = [
        {"game": each, "seat": seat, "score": rng.randrange(101), "won": rng.random() < 0.25, **alike}
        | {"player": each if seat == seat_on(day) else None, "compared": seat == seat_on(day)}
        for each in ids
        for seat in SEATS
    ]
    write_rows(server, schema.results, rows)


async def _finish(server, player, path):
    """The server's CPU from the player's last move until they see how they did."""
    table = (await player.ask("POST", path, {"name": "Ann"}))["id"]
    quick = {"id": "pace", "action": {"do": "configure", "settings": {"pace": 0}}}
    seen = await player.ask("POST", f"/api/tables/{table}/actions", quick)
    while not seen["over"]:
        if seen["legal"]:
            before = server.cpu()
            seen = await player.play_on(table, seen)
        else:
            await asyncio.sleep(0.05)
            seen = await player.ask("GET", f"/api/tables/{table}")
    assert (await player.ask("GET", path))["score"] is not None
    return server.cpu() - before


async def daily(sides):
    """`sides` are two servers, each with what makes its devices. Both have the same deal."""
    day = datetime.now(UTC).date()
    path, finishing, players = f"/api/daily/{day}", [], []
    for (server, device), count in zip(sides, FINISHERS, strict=True):
        _add_finishers(server, day, count)
        if players:
            code = read_value(sides[0][0], select(schema.daily_deals.c.code))
            write_rows(server, schema.daily_deals, [{"date": day, "code": code}])
        await device().wake_coach()
        players.append((server, player := device()))
        finishing.append([await _finish(server, player, path)])
        assert (await player.ask("GET", path))["others"]["players"] == count
    spent = [[await cpu_of(server, own.ask("GET", path)) for server, own in players] for _ in range(LOOKS)]
    return compared("finish_and_view", *finishing) | compared("view", *zip(*spent, strict=True))


def _ordinary(size):
    """A school's export of 200 pupils, with as many columns of marks as make it that long."""
    rng, names = random.Random(0), [f"{a}{b}{c}" for a in "BDKLM" for b in "aeiou" for c in "lnrstvxz"]
    rows = [["First name", "Last name"], *([f"{name}a", f"{name}son"] for name in names)]
    rows = rows[: max(2, size // 13)]
    for column in range(max(0, size // len(rows) - 13) // 3):
        for row in rows:
            row.append(f"T{column}" if row is rows[0] else str(rng.randrange(10, 100)))
    return "\n".join(map(",".join, rows))


def _awkward_rosters():
    return {
        "one_long_line": "Ann Lee " * 2500,
        "one_wide_row": ",".join(["Ann"] * 1000) + "\nBen" * 800,
        "most_lines": "\n".join(
            f"Ann {'abcdefghij'[n % 10]}{'klmnopqrst'[n // 10 % 10]}" for n in range(2000)
        ),
        "most_lines_and_columns": "\n".join([",".join(["A"] * 50)] * 1999),
        "every_column_a_name": "\n".join([",".join(["Ann Lee"] * 50)] * 250),
        "one_letter_cells": "\n".join([",".join("é" * 50)] * 250),
        "addresses": "Ann Lee <ann@school.example>; " * 2000 + "Ben <ben@school.example>",
        "unclosed_addresses": "Ann <" * 20_000 + ">",
        "quotes": '"Ann, ' * 20_000,
        "spaces": "Ann" + " " * 200_000 + "Lee",
        "accents": "\n".join(["A" + "\u0301\u0323" * 40] * 1000),
    }


async def rosters(server, device):
    """Each awkward roster, against an ordinary one of its size in bytes. A refusal counts as any answer."""
    teacher, figures = device(), {}
    path, key = await _class(teacher)
    for name, awkward in _awkward_rosters().items():
        texts = _ordinary(len(awkward.encode())), awkward
        bodies = [json.dumps({"roster": text}, ensure_ascii=False).encode() for text in texts]
        statuses = [(await teacher.send("POST", f"{path}/roster/check", b, **key))[0] for b in bodies]
        assert statuses[0] == 200 and statuses[1] in (200, 422), (name, statuses)
        checks = [
            [await cpu_of(server, teacher.send("POST", f"{path}/roster/check", b, **key)) for b in bodies]
            for _ in range(5)
        ]
        usual, own = map(statistics.median, zip(*checks, strict=True))
        figures |= {f"{name}_ms": 1000 * own, f"{name}_ratio": own / usual}
    return figures
