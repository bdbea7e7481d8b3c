"""A roster reads the same however a teacher has it."""

import io
import random
import zipfile
from contextlib import suppress

import pytest
from openpyxl import Workbook

from revels.games.errors import Malformed
from revels.web.errors import Problem
from revels.web.routes.roster import names_in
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
        rows("{n}) {name}"),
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
        rows("2012-02-0{n},{last},{first}", "Born,Surname,First name\n"),
        rows("{name},{n}", "Name,Mark\n") + "Total,15\n",
        rows("{name} <{n}@school.example>", between="; "),
        rows('"{name}",{n}0{n},9B,8', 'Student,ID,Section,Essay (12)\n"   Points Possible",,,10.00\n'),
        rows("{last}\t{first}", "Nom\tPrénom\n"),
        rows("| {n} | {name} |", "| # | Name |\n|---|---|\n"),
        rows("{name}", "```csv\nName\n") + "```\n",
        rows("{name}", "```\n") + "```",
        ", ".join(NAMES),
    ],
)
def test_the_same_names_come_from_every_form(text):
    assert names_in(text, None) == NAMES


@pytest.mark.parametrize(
    "names",
    [
        [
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
        ],
        ["Null", "-", "Class", "Total", "@home", "Ann"],
        ["Nina Class", "Tom Ford", "Child", "Ann School"],
        ["Okafor, Chloé", "Ford, Tom"],
        ["Okafor, Chloé", "van Dyke, Tom", "Page, Ann Marie"],
    ],
)
def test_a_list_keeps_its_names_as_they_are_written(names):
    assert names_in("\n".join(names), None) == names


@pytest.mark.parametrize(
    ("text", "reading", "names"),
    [
        ("Ann Page,Tom Ford\nMei Chen,Ben Ure", "cells", ["Ann Page", "Tom Ford", "Mei Chen", "Ben Ure"]),
        ("Ann Page, Tom Ford\nMei Chen, Ben Ure", "cells", ["Ann Page", "Tom Ford", "Mei Chen", "Ben Ure"]),
        ("Ann Page\tNeeds extra time\nMei Chen\tSits at the front", "column 1", ["Ann Page", "Mei Chen"]),
        ("Page, Ann", "lines", ["Page, Ann"]),
        ("9B\n\nAnn\nBen\nCat", "lines", ["Ann", "Ben", "Cat"]),
        ("Jo\n\nAnn\nBen\nCat", "lines all", ["Jo", "Ann", "Ben", "Cat"]),
        (rows("{n}) {name}", "The Mariners\n"), "lines", NAMES),
        (rows("{name}\t{n}0{n}", "Who\tCandidate\n"), "column 1", NAMES),
        (rows("{name},{n}0{n}", "Name,Mark\n") + "Signed by the tutor,\n", "column 1", NAMES),
        ("head@school.example; Ann Page <a@school.example>", "lines", ["Ann Page"]),
    ],
)
def test_where_it_is_ambiguous_the_teacher_is_asked_and_nothing_is_saved(server, text, reading, names):
    school = School(server, names=(), tables=1)
    refused = refusal(school.teacher.post(f"{school.path}/pupils", json={"roster": text}), 422, "ambiguous")
    assert f"“{reading}”" in refused["message"]
    assert school.teacher.ask("POST", f"{school.path}/roster/check", {"roster": text})["question"]
    assert school.get("/pupils")["pupils"] == []
    assert [pupil["name"] for pupil in school.add(text, reading=reading)] == names


def test_the_preview_takes_any_columns_and_says_why_a_row_is_left_out(server):
    school = School(server, names=["Page Ann"], tables=1)
    asked = {"roster": "Name,Known as,Family\nx,Ann,Page\ny,Tom,Ford", "reading": "column 3+2"}
    check = school.teacher.ask("POST", f"{school.path}/roster/check", asked)
    assert [column["label"] for column in check["columns"]] == ["Name", "Known as", "Family"]
    assert [(row["name"], row["note"]) for row in check["rows"]] == [
        ("Family Known as", "Not a name"),
        ("Page Ann", "In the class already"),
        ("Ford Tom", None),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "",
        " \n,,\n",
        "Name\n",
        "First name,Surname\n",
        "A\0n\0n\0",
        "A\n" * 2001,
        "sep=>",
        "\u200e\n\u202a\u202c",
    ],
)
def test_text_with_no_names_or_far_too_many_is_refused(text):
    with pytest.raises(Malformed):
        names_in(text, None)


def test_pupils_who_are_known_by_a_number_are_no_headings():
    assert names_in("Student\nStudent 1\nStudent 2", "lines") == ["Student 1", "Student 2"]
    assert names_in("Pupil 1\nPupil 2\nPupil 3", None) == ["Pupil 1", "Pupil 2", "Pupil 3"]


def test_any_text_is_read_or_refused():
    chance = random.Random(4)
    pieces = [*'\n\n\n,,\t;|" <>@', "Name", "Surname", "Ann", "Bo Li", "1.", "9", "Year 9", "sep=;", "\ud800"]
    for _ in range(3000):
        with suppress(Malformed, Problem):
            names = names_in("".join(chance.choices(pieces, k=chance.randrange(30))), None)
            assert names and all(name.isprintable() and name == name.strip() != "" for name in names)


def upload(school, file, **query):
    return school.teacher.post(f"{school.path}/roster/text", content=file, params=query)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_unicode_file_needs_no_question(server, encoding):
    school, text = School(server, names=(), tables=1), rows("{first};{last}", "Forename;Surname\r\n", "\r\n")
    read = upload(school, text.encode(encoding)).json()
    assert [pupil["name"] for pupil in school.add(read["roster"])] == NAMES


@pytest.mark.parametrize(
    ("encoding", "text"),
    [("windows-1252", "Zoë O’Brien"), ("windows-1250", "Paweł Żuk\r\n"), ("macintosh", "Hélène\rZoë\r")],
)
def test_any_other_encoding_is_asked_for(server, encoding, text):
    school = School(server, names=(), tables=1)
    assert encoding in refusal(upload(school, text.encode(encoding)), 422, "ambiguous")["message"]
    assert upload(school, text.encode(encoding), encoding=encoding).json()["roster"] == text


def workbook(**sheets):
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, cells in sheets.items():
        sheet = book.create_sheet(title)
        for row in cells:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def test_a_workbook_is_read_a_sheet_at_a_time(server):
    school = School(server, names=(), tables=1)
    table = [["Mariners"], [], [None, "No.", "First name", "Surname"], *([None, 7, *each] for each in PUPILS)]
    file = workbook(Autumn=table, Spring=[["Okafor, Chloé"], ["Ford, Tom"]])
    read = upload(school, file).json()
    assert (read["sheet"], read["sheets"]) == ("Autumn", ["Autumn", "Spring"])
    assert names_in(read["roster"], None) == NAMES
    assert names_in(upload(school, file, sheet="Spring").json()["roster"], None) == [
        "Okafor, Chloé",
        "Ford, Tom",
    ]
    refusal(upload(school, file, sheet="Summer"), 422, "malformed")


def test_a_damaged_or_swollen_file_a_long_name_and_too_many_pupils_are_refused_whole(server):
    school, swollen = School(server, names=(), tables=1), io.BytesIO(workbook(A=[["Ann"]]))
    for file in (swollen.getvalue()[:900], b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0", b"%PDF-1.7"):
        assert ".xlsx" in refusal(upload(school, file), 422, "malformed")["message"]
    with zipfile.ZipFile(swollen, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings2.xml", "<si/>" * 200_000)
    assert "too large" in refusal(upload(school, swollen.getvalue()), 422, "malformed")["message"]
    add = f"{school.path}/pupils"
    refusal(school.teacher.post(add, json={"roster": "Ann\n" + "x" * 61}), 422, "malformed")
    refusal(school.teacher.post(add, json={"roster": "Ann\n" * 201}), 422, "illegal")
    assert school.get("/pupils")["pupils"] == []


def test_numbered_pupils_are_not_a_heading():
    names = [f"Pupil {number}" for number in range(1, 6)]
    assert names_in("\n".join(names), None) == names
