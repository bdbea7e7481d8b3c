import json
from random import Random

import pytest

from revels.web.long_json import LONG, parse


@pytest.mark.parametrize("escaped", [True, False])
def test_a_long_record_reads_the_same_wherever_it_is_cut(escaped):
    rng = Random(0)
    for _ in range(10):
        text = "".join(rng.choices('\\"\nu0é’🎭', k=rng.randrange(LONG, 2 * LONG)))
        for body in (
            {"step": 1, "record": text, "seat": "ariel"},
            {"record": "short", "other": text},
            {"inner": {"record": text}, "record": "outer"},
            [{"record": text}],
        ):
            assert parse(json.dumps(body, ensure_ascii=escaped).encode()) == body


def test_a_fault_in_a_long_record_is_placed_in_the_whole_body():
    with pytest.raises(ValueError, match=f"column {3 * LONG + 13}"):
        parse(b'{"record":"' + b"a" * 3 * LONG + b'\\x"}')
