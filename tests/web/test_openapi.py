"""Schemathesis sends what the description allows, and what it does not, at real tables.

For a longer and different run: REVELS_FUZZ_EXAMPLES=300 scripts/test tests/web/test_openapi.py
"""

import os
import random

import pytest
import schemathesis
from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.harness import Server, guest
from tests.web.party import GAMES, Party

EXAMPLES = int(os.environ.get("REVELS_FUZZ_EXAMPLES", "6"))
CHECKS = [
    schemathesis.checks.not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]
# These would download a speech model.
LEFT_OUT = ("/api/speech/model", "/api/speech/transcripts")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    own = Server(tmp_path_factory.mktemp("fuzzed"))
    yield own
    own.stop()


def places(server, path):
    """Real things for a path to name, each with the token that opens it."""
    if "{table_id}" in path:
        parties = [Party(game, server.url, pace=30).open_scene() for game in GAMES]
        return [({"table_id": party.id}, party.grants[0]["token"]) for party in parties]
    if "{class_id}" in path:
        made = guest(server).ask("POST", "/api/classes", {"game": "gambit", "tables": 2})
        return [({"class_id": made["id"]}, made["key"])]
    return []


def with_real_moves(description):
    """The description leaves a move's shape to the games; here it is spelt out, to get past the parser."""
    shapes = [{"$ref": f"#/components/schemas/{game.title()}Move"} for game in GAMES]
    description["components"]["schemas"]["MoveRequest"]["properties"]["move"] = {"anyOf": shapes}
    return description


def fuzz(server, operation, examples):
    real, rng = places(server, operation.path), random.Random(examples)
    strategies = [operation.as_strategy(generation_mode=mode) for mode in GenerationMode]

    @seed(examples)
    @settings(max_examples=examples, suppress_health_check=list(HealthCheck))
    @given(st.one_of(strategies))
    def send(case):
        headers = {}
        if real and rng.random() < 0.9:
            names, token = rng.choice(real)
            case.path_parameters |= names
            case.query.pop("seat", None)
            headers["Authorization"] = f"Bearer {token}"
        reply = case.call(base_url=server.url, headers=headers, timeout=60, proxies={"http": ""})
        case.validate_response(reply, checks=CHECKS)
        statuses.add(reply.status_code)

    statuses = set()
    send()
    return statuses


@pytest.mark.timeout(200 * EXAMPLES)
@pytest.mark.slow
def test_no_request_gets_a_500_a_traceback_or_an_undescribed_reply(server):
    schema = schemathesis.openapi.from_dict(with_real_moves(guest(server).ask("GET", "/openapi.json")))
    operations = [found.ok() for found in schema.get_all_operations() if found.ok().path not in LEFT_OUT]
    assert len(operations) > 30
    statuses = set()
    for operation in operations:
        statuses |= fuzz(server, operation, EXAMPLES * (3 if operation.body else 1))
    assert {200, 201, 404, 422} <= statuses
    assert "Traceback" not in server.log()
