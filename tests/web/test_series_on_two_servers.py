"""A series is one thing to every server on a database."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

from tests.evening import gambit, refusal
from tests.harness import PATIENCE, eventually, guest
from tests.in_process import App
from tests.store.services import cluster, sql
from tests.tables.test_series import SHORT, finish

pytestmark = pytest.mark.slow


@pytest.fixture
def pair(tmp_path):
    database = cluster().database()
    apps = [App(tmp_path / name, database=database) for name in "ab"]
    yield apps
    for app in apps:
        app.stop()
        assert "Traceback" not in app.log(), app.log()


def test_one_rematch_one_lock_and_one_deletion(pair):
    here, there = pair
    party, ben = gambit(here, options=SHORT), guest(there)
    ben.cookies.update(party[1].cookies)
    finish(party, party.id)
    with guest(there).socket(party.id) as watching, ben.socket(party.id) as own:
        with ThreadPoolExecutor(2) as pool:
            replies = pool.map(lambda player: player.act(party.id, do="rematch"), [party[0], ben])
        (second,) = {reply["table"]["rematch"] for reply in replies}
        assert sql(here.database, "SELECT count(*) FROM tables") == [(2,)]

        party[0].act(second, do="lock", locked=True)
        refusal(guest(there).get(party.path("/record")), 403)
        with pytest.raises(ConnectionClosed, match="4403"):
            eventually(lambda: not watching.recv(PATIENCE))

        for player in party.guests:
            player.act(second, do="delete")
        with pytest.raises(ConnectionClosed, match="4404"):
            eventually(lambda: not own.recv(PATIENCE))
    for name in ("series", "tables", "entries", "summaries", "holders"):
        assert sql(here.database, f"SELECT * FROM {name}") == []
