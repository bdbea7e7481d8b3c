"""The link that shares a playscript without its table."""

from tests.evening import refusal
from tests.games.exiles.troupe import Troupe
from tests.harness import guest
from tests.web.routes.test_exiles_routes import taken_up


def shared(person, table):
    return "/shared/" + person.ask("POST", f"/api/tables/{table}/share")["url"].rpartition("/")[2]


def test_the_link_shows_the_play_alone_follows_strikes_and_can_be_withdrawn(server):
    table, people = taken_up(server, Troupe().scene("ann", "ben"))
    ann, ben, reader = people["ann"], people["ben"], guest(server)
    line = ann.move(table, move="speak", text="Something vile.")["view"]["moves"]
    ann.act(table, do="talk", text="Our private talk")
    ann.act(table, do="lock", locked=True)
    assert ann.ask("GET", f"/api/tables/{table}/share") == {"url": None, "reach": "computer"}
    link = shared(ann, table)
    assert shared(ben, table) == link

    page = reader.get(link)
    assert ("Something vile." in page.text, page.headers["cache-control"]) == (True, "no-store")
    assert table not in page.text + link
    assert "private talk" not in page.text
    assert reader.get(f"/api/tables/{link.rpartition('/')[2]}").status_code == 404

    edition = reader.get(f"/api{link}/article").headers["x-edition"]
    assert reader.get(f"/api{link}/article?edition={edition}").status_code == 204
    ben.act(table, do="x_card", raised=True)
    ben.act(table, do="strike", line=line)
    again = reader.get(f"/api{link}/article?edition={edition}")
    assert (again.status_code, "vile" in again.text) == (200, False)

    ben.ask("DELETE", f"/api/tables/{table}/share")
    refusal(reader.get(f"/api{link}/article"), 404, "not_shared")
    assert reader.get(link, headers={"Accept": "text/html"}).status_code == 404
    assert shared(ann, table) != link


def test_only_a_player_can_share_see_or_withdraw_the_link(server):
    table, people = taken_up(server, Troupe())
    link, stranger = shared(people["ann"], table), guest(server)
    for method in ("GET", "POST", "DELETE"):
        assert stranger.request(method, f"/api/tables/{table}/share").status_code in (401, 403)
    assert stranger.get(link).status_code == 200


def test_the_link_is_erased_with_its_series(own_app):
    server, play = own_app, Troupe()
    play.to_the_crown()
    ann = guest(server)
    table = ann.table(record=play.record())
    for seat in play.state.seats:
        ann.sit(table, seat, seat)
    ann.start(table)
    ann.move(table, move="crown", ruler="duke")
    link = shared(ann, table)
    rematch = ann.act(table, do="rematch")["table"]["rematch"]
    assert ann.get(link).status_code == 200
    ann.act(rematch, do="delete")
    assert ann.get(link).status_code == 404
    server.stop()
    stored = b"".join(file.read_bytes() for file in server.path.parent.glob("*.db*"))
    assert link.rpartition("/")[2].encode() not in stored


def test_a_veil_keeps_its_subject_out_of_the_suggestions_and_names_nobody(server):
    table, people = taken_up(server, Troupe(plot="prince"))
    ann = people["ann"]
    assert "An hour before the wedding." in ann.ask("GET", f"/api/tables/{table}/inspiration")["openings"]
    view = ann.act(table, do="boundary", kind="veil", text="Courtship")["view"]
    assert (view["story"]["plot"], view["script"]["lines"][-1]["seat"]) == (None, "table")
    assert "An hour before the wedding." not in ann.ask("GET", f"/api/tables/{table}/inspiration")["openings"]
