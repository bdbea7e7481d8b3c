"""E13: whole games behind real nginx, at /games/, over HTTPS, with the manual's own configuration."""

from dataclasses import dataclass

import pytest
from playwright.sync_api import expect

from revels.games.gambit import GAME
from revels.games.gambit.cards import spoken
from revels.records.jsonl import read_record
from revels.web.limits import Limits
from tests.browser.exiles_stage import Player
from tests.evening import hero
from tests.harness import Guest, Server, eventually
from tests.store.services import free_port
from tests.systems.nginx import manual_configuration, nginx
from tests.web.party import Party, hear_version, refusal

pytestmark = pytest.mark.slow

# As a tunnel does, this hides the address that was asked for.
TUNNEL = """server {{ listen 127.0.0.1:{port}; location / {{ proxy_pass http://revels; proxy_http_version 1.1;
    proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection $revels_connection; }} }}"""


@dataclass
class Site:
    origin: str
    port: int
    tunnel: str

    @property
    def url(self):
        return f"{self.origin}/games/"

    def guest(self):
        return Guest(f"https://127.0.0.1:{self.port}/games")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("proxy"), free_port()
    origin = f"https://revels.test:{port}"
    server = Server(folder, "--public-url", f"{origin}/games")
    try:
        tunnel = free_port()
        with nginx(folder, port, manual_configuration(folder, port, server) + TUNNEL.format(port=tunnel)):
            yield Site(origin, port, f"http://127.0.0.1:{tunnel}")
    finally:
        server.stop()
    assert "Traceback" not in server.log()


@pytest.fixture
def page(site, visitor):
    """Nothing that it asks for may fail, or lie outside /games/."""
    page, strays = visitor(ignore_https_errors=True, reduced_motion="reduce"), []

    def check(reply):
        if reply.status >= 400 or not reply.url.startswith((site.url, "blob:", f"{site.origin}/games")):
            strays.append((reply.status, reply.url))

    page.on("response", check)
    yield page
    assert strays == []


def same_device(site, page):
    client = site.guest()
    (cookie,) = eventually(page.context.cookies)
    assert (cookie["path"], cookie["secure"], cookie["httpOnly"]) == ("/games/", True, True)
    client.cookies.set(cookie["name"], cookie["value"])
    return client


def uncover(part):
    """Puts away any verdict that stands in its place."""

    def uncovered():
        part.page.evaluate("document.querySelector('.stage .after [data-first]')?.click()")
        return part.is_visible()

    eventually(uncovered, str(part))
    return part


def tap(button):
    uncover(button).click()


def test_e13_a_whole_game_of_gambit(site, page):
    page.goto(site.url.rstrip("/"))
    page.get_by_role("button", name="Play now").click()
    hand = page.get_by_role("toolbar", name="Your hand")
    expect(hand).to_be_visible()
    table, client = page.url.rpartition("/")[2], same_device(site, page)
    assert client.ask("GET", f"/api/tables/{table}/invitation")["url"] == page.url == f"{site.url}t/{table}"
    client.act(table, do="configure", settings={"pace": 0, "level": 1})

    def next_turn(after):
        seen = client.look(table)
        return seen if seen["version"] > after and (seen["legal"] or seen["over"]) else None

    seen = {"version": 0}
    while not (seen := eventually(lambda last=seen: next_turn(last["version"])))["over"]:
        view = seen["view"]
        # What happened before the page opened is not announced.
        if len(view["hand"]) < 12:
            expect(page.locator("#announcer")).to_contain_text(view["events"][-1]["text"])
        if view["phase"] == "play":
            card = spoken(seen["legal"][0]["card"][0]).removeprefix("the ")
            tap(hand.get_by_role("button", name=card, disabled=False))
        elif view["phase"] == "trade":
            tap(page.get_by_role("button", name="No trade"))
        else:
            tap(page.get_by_role("button", name=view["offer"][0], exact=True))
    ending = uncover(page.get_by_role("region", name="The ending"))
    expect(ending).to_contain_text(seen["view"]["ending"]["headline"])
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    assert (
        list(GAME.outcome(read_record(download.value.path().read_bytes()).state).winners) == seen["winners"]
    )


def test_e13_a_whole_game_of_exiles(site, page):
    """The shortest that there is: one scene, which no hero outlives. Two friends play over HTTP."""
    friends, player = [site.guest(), site.guest()], Player(page)
    table = friends[0].table("exiles")
    page.goto(f"{site.url}t/{table}")
    player.write("Your name", "Ann")
    player.tap("Take a seat")
    seats = [same_device(site, page).look(table)["table"]["seat"]]
    seats += [friend.sit(table, "Friend")["seat"] for friend in friends]
    player.tap("Start the game", "Blade*", "Divine*", "Policy*", *["Next"] * 4, "Come ashore")
    for number, friend in enumerate(friends):
        friend.move(table, **hero(f"Hero {number}"))
    for friend, exiled in zip(friends, (seats[2], seats[0]), strict=True):
        friend.move(table, move="exile", hero=exiled, text="A duel.")
    player.write("Their Exile", "Treason.")
    player.tap("Pass sentence", "Open a scene")
    eventually(lambda: friends[0].look(table)["view"]["scene"])
    friends[0].move(table, move="enter")
    friends[0].move(table, move="speak", text="Who goes there?")
    player.reads("Who goes there?")
    player.line.fill("A stranger, behind a proxy.")
    player.line.press("Enter")
    player.reads("A stranger, behind a proxy.")
    player.tap("More", "Let your hero die", "Let The First Exile die")
    eventually(lambda: friends[0].look(table)["view"]["heroes"][0]["dead"])
    for friend in friends:
        friend.move(table, move="die")
    friends[0].move(table, move="crown", ruler="amanda", line=[])
    player.tap("Yes")
    with page.expect_download() as download:
        page.get_by_role("link", name="Fountain").click()
    assert "A stranger, behind a proxy." in download.value.path().read_text("utf-8")
    assert friends[1].look(table)["over"]


def test_e13_every_page_that_the_home_page_leads_to(site, page):
    page.goto(site.url)
    expect(page.get_by_role("button", name="Play now")).to_be_visible()
    links = page.locator("a[href]").evaluate_all("(links) => links.map((a) => a.href.split('#')[0])")
    assert len(set(links)) > 8
    for link in sorted(set(links)):
        assert link.startswith(site.url)
        page.goto(link)
        expect(page.locator("h1").first).to_be_attached()
        assert page.url.startswith(site.url)


def test_the_largest_upload_passes_the_proxy_and_a_larger_gets_our_own_refusal(site):
    body = '{"game": "gambit"}'.ljust(Limits().upload)
    assert site.guest().post("/api/tables", content=body).status_code == 201
    assert refusal(site.guest().post("/api/tables", content=f"{body} ")) == (413, "too_large")


def test_nginx_logs_no_table_even_while_the_server_is_down(serve, tmp_path):
    server, port = serve(), free_port()
    with nginx(tmp_path, port, manual_configuration(tmp_path, port, server)):
        player = Guest(f"https://127.0.0.1:{port}/games")
        table = player.table("gambit")
        server.stop()
        assert player.get(f"/t/{table}").status_code == 502
    assert [log.name for log in tmp_path.glob("*.log") if table in log.read_text()] == []


def test_behind_a_tunnel_the_public_url_sets_the_invitation_and_the_origin(site):
    party = Party("gambit", site.tunnel)
    player, move = party.next_move()
    invitation = player.ask("GET", f"{party.path}/invitation")
    assert (invitation["url"], invitation["reach"]) == (f"{site.url}t/{party.id}", "internet")
    player.headers["Origin"] = "https://example.org"
    assert refusal(player.try_move(party.id, **move)) == (403, "foreign_origin")
    player.headers["Origin"] = site.origin
    with player.socket(party.id, origin=site.origin) as live:
        hear_version(live, player.move(party.id, **move)["version"])


def test_a_class_is_made_and_opened_by_its_link_behind_a_proxys_password(serve, visitor, tmp_path):
    port, server = free_port(), serve()
    (tmp_path / "passwords").write_text("staff:{PLAIN}tempest\n")
    guarded = f"auth_basic School; auth_basic_user_file {tmp_path}/passwords;\n"
    options = {"ignore_https_errors": True, "http_credentials": {"username": "staff", "password": "tempest"}}
    with nginx(tmp_path, port, guarded + manual_configuration(tmp_path, port, server)):
        assert Guest(f"https://127.0.0.1:{port}/games").get("/class").status_code == 401
        page, colleague = visitor(**options), visitor(**options)
        page.goto(f"https://revels.test:{port}/games/class")
        page.get_by_role("button", name="Make the tables").click()
        page.get_by_role("button", name="Add a teacher").click()
        colleague.goto(page.get_by_label("The teacher’s link").input_value())
        expect(colleague.get_by_text("8 tables, 0 players")).to_be_visible()
