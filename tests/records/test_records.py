import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from revels.records.jsonl import RecordError, read_record, write_record
from tests.evening import DEAL, gambit_record, hero

TRICK = [{"seat": s, "move": "play", "card": c} for s, c in zip(DEAL, ["KC", "TH", "TD", "TS"], strict=True)]
GAMBIT = gambit_record(moves=TRICK, recitation="off")
EXILES = "".join(
    json.dumps(line, ensure_ascii=False) + "\n"
    for line in [
        {"revels": 1, "game": "exiles", "seats": ["ann", "ben", "cat"]},
        {"seat": "ann", **hero("Zoë 🌊")},
        {"seat": "cat", "move": "exile", "hero": "ann", "text": "For a\u2028jest."},
    ]
)
SAVED_AS = {
    "with a byte-order mark": lambda text: text.encode("utf-8-sig"),
    "with CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "with CR": lambda text: text.replace("\n", "\r").encode(),
    "with blank lines": lambda text: ("\n" + text.replace("\n", "\n \t\n")).encode(),
    "with no last newline": lambda text: text.rstrip().encode(),
    "from a chat": lambda text: f"```json\n{text}```".encode(),
    "with points in its numbers": lambda text: text.replace(": 1,", ": 1.0,").encode(),
    "by PowerShell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "as UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "with cards as typed": lambda t: t.replace("TH", "10♥").replace("TD", "10D").replace("TS", "ts").encode(),
}


@pytest.mark.parametrize("text", [GAMBIT, EXILES], ids=["gambit", "exiles"])
@pytest.mark.parametrize("how", SAVED_AS)
def test_a_file_as_people_save_it_reads_the_same(text, how):
    assert read_record(SAVED_AS[how](text)) == read_record(text)


@pytest.mark.parametrize("text", [GAMBIT, EXILES], ids=["gambit", "exiles"])
def test_what_is_written_reads_back(text):
    written = write_record(read_record(text))
    assert read_record(written) == read_record(text)
    assert len(written.splitlines()) == text.count("\n")


@pytest.mark.parametrize(
    ("source", "line", "rule", "named"),
    [
        ("", 1, None, "empty"),
        ("\n\n[]", 3, None, "object"),
        (GAMBIT.partition("\n")[2], 1, None, "header"),
        (GAMBIT.replace('"revels": 1', '"revels": 2'), 1, None, "Upgrade"),
        (GAMBIT.replace("gambit", "chess"), 1, None, "“chess”"),
        (GAMBIT.replace('"recitation"', '"recitaton"'), 1, None, "“recitaton”"),
        (GAMBIT.replace('"3C"', '"4C"'), 1, "G1", ""),
        (GAMBIT.replace('"revels": 1', '"revels": "1"'), 1, None, "no quotes"),
        (GAMBIT.replace('"revels": 1', '"revels": NaN'), 1, None, "NaN"),
        (GAMBIT.replace('"TH"}', '"TH",}'), 3, None, "comma"),
        (GAMBIT.replace('"TH"}', '"TH"},'), 3, None, "comma"),
        ("# Tuesday\n" + GAMBIT, 1, None, "comments"),
        (GAMBIT[:-10], 5, None, "not JSON"),
        (GAMBIT.replace('"card": "TH"', "“card”: “TH”"), 3, None, "straight quotes"),
        (GAMBIT.replace('"card": "TH"', '"card": "TH", "card": "2H"'), 3, None, "twice"),
        (GAMBIT.replace('"card": "KC"', '"card": "AC"').replace("\n", "\n\n", 1), 3, "G2", ""),
        (GAMBIT + "[" * 100_000, 6, None, "nesting"),
        (EXILES.replace("\u2028", "").replace("🌊", "").encode("cp1252"), 2, None, "UTF-8"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_damaged_record_names_the_line_and_the_cause(source, line, rule, named):
    with pytest.raises(RecordError) as refused:
        read_record(source)
    assert (refused.value.line, refused.value.rule) == (line, rule)
    assert named in refused.value.message


JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=5)
    | st.sampled_from(list(DEAL)),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=5,
)


def read_or_refuse(source):
    try:
        record = read_record(source)
    except RecordError as error:
        assert error.line >= 1
        assert error.message
    else:
        assert read_record(write_record(record)) == record
        assert list(record.game.describe(record.header, record.moves))


@settings(max_examples=400)
@given(st.sampled_from([GAMBIT, EXILES]), st.data())
def test_a_record_with_any_field_changed_is_read_or_refused(text, data):
    lines = [json.loads(line) for line in text.split("\n") if line]
    line = data.draw(st.sampled_from(lines))
    line[data.draw(st.sampled_from([*line, "text", "options"]))] = data.draw(JSON)
    read_or_refuse("\n".join(map(json.dumps, lines)))


@settings(max_examples=300)
@given(st.sampled_from([GAMBIT, EXILES]), st.integers(0, 700), st.integers(0, 9), st.binary(max_size=6))
def test_a_record_with_any_bytes_changed_is_read_or_refused(text, at, cut, put):
    read_or_refuse(text.encode()[:at] + put + text.encode()[at + cut :])


def test_an_endless_record_is_refused_before_any_of_it_is_read():
    with pytest.raises(RecordError, match="at most 50,000 lines") as refused:
        read_record("\n" + "not JSON\n" * 60_000)
    assert refused.value.line == 50_002
