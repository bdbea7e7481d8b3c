import json

import pytest

from tests.calls.services import Phone
from tests.harness import Guest, eventually
from tests.store.services import free_port
from tests.systems.caddy import caddy, trusting
from tests.web.party import hear, plainest


def answer(player, call, site, trusted):
    """Opens the page that a call leads to, and moves for as long as the turn is theirs."""
    assert player.get(f"/t/{call['table']}").status_code == 200
    with player.socket(call["table"], origin=site, ssl=trusted) as live:
        live.send(json.dumps({"looking": True}))
        seen = hear(live, lambda frame: "version" in frame)
        assert seen["legal"], "A call came with nothing to do."
        while seen["legal"]:
            live.send(json.dumps({"id": str(seen["version"]), "move": plainest(seen["legal"])}))
            while "status" not in (frame := hear(live, bool)):
                seen = frame
            assert frame["status"] == 200
    return seen


@pytest.mark.slow
def test_a_game_by_post_is_played_through_caddy_on_calls_alone_across_a_crash(serve, service, tmp_path):
    port = free_port()
    site = f"https://localhost:{port}"
    server = serve("--public-url", site, "--notify-hosts", service.host)
    with caddy(tmp_path, port, server.port):
        players = [Guest(site), Guest(site)]
        table = players[0].table(
            "gambit", options={"recitation": "off"}, settings={"meeting": "post", "level": 1}
        )
        for player, name in zip(players, ("Ann", "Ben"), strict=True):
            player.sit(table, name)
        phones = {Phone(service).of(player): player for player in players}
        players[0].start(table)
        answered = dict.fromkeys(phones, 0)

        def called_or_over():
            """The result is read from the list of games, which does not load the table."""
            ringing = [phone for phone in phones if len(phone.calls) > answered[phone]]
            return ringing or players[0].ask("GET", "/api/tables")[0]["over"]

        while (ringing := eventually(called_or_over, "a call")) is not True:
            (phone,) = ringing
            (call,) = phone.calls[answered[phone] :]
            answered[phone] += 1
            answer(phones[phone], call, site, trusting(tmp_path))
            if sum(answered.values()) == 8:
                server.kill()
                server.start()
    assert [len(phone.calls) for phone in phones] == list(answered.values())
    assert min(answered.values()) >= 6
    assert "Traceback" not in server.log()
