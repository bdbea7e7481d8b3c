"""A roster reads the same however a teacher has it."""

import pytest

from revels.classes.roster_file import read_roster
from revels.games.errors import Malformed
from tests.classes.school import School
from tests.evening import refusal

PUPILS = [("Zoë", "O’Brien"), ("José", "García"), ("Mei", "Chen"), ("Tom", "van Dyke"), ("Ann", "Page")]
NAMES = [f"{first} {last}" for first, last in PUPILS]


def rows(pattern, above="", between="\n"):
    lines = (pattern.format(n=n, first=f, last=s, name=f"{f} {s}") for n, (f, s) in enumerate(PUPILS, 1))
    return above + between.join(lines) + "\n"


@pytest.mark.parametrize(
    "text",
    [
        rows("{name}"),
        rows("  {first}\u00a0 {last} ", "\ufeff", "\r\n\r\n"),
        rows("{name}", between="\r"),
        rows("{name}", "Name\n"),
        rows("{name}", "Year 9 English\n"),
        rows("{name}", "Mrs Ford’s class\n\nPupil name\n"),
        rows("{name},,", "Class list,,\n,,\n") + ",,\nTotal: 5,,\n",
        rows("{n}. {name}"),
        rows("{n}) {name}", "The Mariners\n"),
        rows("{n} {name}"),
        rows("• {name}"),
        rows("{n}\t{name}"),
        rows("{n}.\t{first}\t{last}"),
        rows("{first}\t{last}"),
        rows("{first},{last}"),
        rows("{first};{last}", "sep=;\nFirst name;Surname\n"),
        rows("{last},{first},9B", "Register, autumn 2026,\n\nLast Name,First Name,Form\n"),
        rows('"{n}","{name}","Pat {last}"', '"No.","Student","Parent name"\n'),
        rows("{name};{first}@school.example;0{n}/02/2012"),
        rows("{name}\t{n}0{n}", "Who\tCandidate\n"),
        rows("{last}\t{first}", "Nom\tPrénom\n"),
        rows("| {n} | {name} |", "| # | Name |\n|---|---|\n"),
        rows("{name}", "```csv\nName\n") + "```\n",
        rows("{name}", "```\n") + "```",
        ", ".join(NAMES),
    ],
)
def test_the_same_names_come_from_every_form(text):
    found = read_roster(text)
    assert (found.all[0].names, found.question) == (NAMES, None)


def test_a_list_of_one_column_keeps_names_that_look_odd():
    odd = [
        "R2D2",
        "50 Cent",
        "=SUM(A1)",
        "X Æ A-12",
        "Name",
        "007",
        "King, Jr.",
        '"Red" Jo',
        "李",
        "Sam",
        "Sam",
    ]
    odd += ["Null", "-", "Class", "Total", "@home", "Ann"]
    assert read_roster("\n".join(odd)).all[0].names == odd


@pytest.mark.parametrize(
    ("text", "reading", "names"),
    [
        ("Ann Page,Tom Ford\nMei Chen,Ben Ure", "cells", ["Ann Page", "Tom Ford", "Mei Chen", "Ben Ure"]),
        ("Ann Page\tNeeds extra time\nMei Chen\tSits at the front", "column 1", ["Ann Page", "Mei Chen"]),
        ("Page, Ann", "joined", ["Page Ann"]),
        ("9B\n\nAnn\nBen\nCat", "below", ["Ann", "Ben", "Cat"]),
    ],
)
def test_where_it_is_ambiguous_the_teacher_is_asked_and_nothing_is_saved(server, text, reading, names):
    school = School(server, names=(), tables=1)
    refused = refusal(school.teacher.post(f"{school.path}/pupils", json={"roster": text}), 422, "ambiguous")
    assert f"“{reading}”" in refused["message"]
    assert school.teacher.ask("POST", f"{school.path}/roster/check", {"roster": text})["question"]
    assert school.get("/pupils")["pupils"] == []
    assert [pupil["name"] for pupil in school.add(text, reading=reading)] == names


@pytest.mark.parametrize("text", ["", " \n,,\n", "Name\n", "First name,Surname\n", "A\0n\0n\0"])
def test_text_with_no_names_is_refused(text):
    with pytest.raises(Malformed):
        read_roster(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_a_file_reads_the_same_however_excel_saved_it(server, encoding):
    school, text = School(server, names=(), tables=1), rows("{first};{last}", "Forename;Surname\r\n", "\r\n")
    read = school.teacher.post(f"{school.path}/roster/text", content=text.encode(encoding)).json()
    assert [pupil["name"] for pupil in school.add(read["roster"])] == NAMES


def test_a_workbook_a_long_name_and_too_many_pupils_are_refused_whole(server):
    school = School(server, names=(), tables=1)
    workbook = school.teacher.post(
        f"{school.path}/roster/text", content=b"PK\x03\x04\x14\0\x06\0\x08\0\0\0!\0"
    )
    assert "Save it as CSV" in refusal(workbook, 422, "malformed")["message"]
    refusal(
        school.teacher.post(f"{school.path}/pupils", json={"roster": "Ann\n" + "x" * 61}), 422, "malformed"
    )
    refusal(school.teacher.post(f"{school.path}/pupils", json={"roster": "Ann\n" * 201}), 422, "illegal")
    assert school.get("/pupils")["pupils"] == []
