import re
from html import unescape
from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit

import pytest

from tests.evening import gambit, play_out, refusal, seated
from tests.harness import guest

PAGES = ["/", "/new/gambit", "/new/exiles", "/record", "/rules", "/rules/gambit", "/class", "/manual/tables"]
PAGES += ["/manual"]
HTML = {"Accept": "text/html"}


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.all = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.all.append({"tag": tag, **dict(attrs)})

    def addresses(self):
        return [tag[name] for tag in self.all for name in ("href", "src") if name in tag]

    def meta(self, name):
        return next(tag["content"] for tag in self.all if name in (tag.get("property"), tag.get("name")))


@pytest.fixture
def client(server):
    with guest(server) as own:
        yield own


@pytest.mark.parametrize("path", [*PAGES, "/t/none", "/no/such/page", "/no%2Fsuch/page"])
def test_a_page_keeps_every_address_inside_whatever_path_it_is_served_at(client, path):
    tags = Tags(client.get(path, headers=HTML).text)
    addresses = [address for address in tags.addresses() if not address.startswith("#")]
    assert len(addresses) >= 6
    for address in addresses:
        proxied = urljoin(f"http://school.example/games{path}", address)
        assert proxied.startswith("http://school.example/games/")
        assert client.get(urlsplit(proxied).path.removeprefix("/games")).status_code == 200, address
    assert not [tag for tag in tags.all if "style" in tag or tag["tag"] in ("style", "base")]
    assert all("src" in tag for tag in tags.all if tag["tag"] == "script")


@pytest.mark.parametrize(
    ("accepted", "used"),
    [("gzip, br", "br"), ("gzip", "gzip"), ("br;q=0, gzip;q=0.5", "gzip"), ("identity", None), ("", None)],
)
def test_static_files_are_compressed_and_cached_for_ever(client, accepted, used):
    script = next(tag["src"] for tag in Tags(client.get("/").text).all if tag.get("type") == "module")
    assert re.fullmatch(r"\./static/home-\w{8}\.js", script)
    with client.stream("GET", script[1:], headers={"Accept-Encoding": accepted}) as reply:
        assert reply.headers.get("content-encoding") == used
        assert reply.headers["content-type"].startswith("text/javascript")
        assert reply.headers["cache-control"] == "public, max-age=31536000, immutable"
        assert reply.headers["vary"] == "Accept-Encoding"


@pytest.mark.parametrize("name", ["index.json", "home.js", "..%2Findex.json", "%00.js"])
def test_only_the_bundle_is_served_as_static(client, name):
    refusal(client.get(f"/static/{name}"), 404)


def test_the_site_can_be_added_to_a_home_screen(client):
    manifest = client.get("/manifest.webmanifest").json()
    assert (manifest["start_url"], manifest["display"]) == ("./", "standalone")
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    for icon in manifest["icons"]:
        picture = client.get(f"/{icon['src']}").content
        assert picture.startswith(b"\x89PNG")
        assert f"{int.from_bytes(picture[16:20])}x{int.from_bytes(picture[20:24])}" == icon["sizes"]


def test_an_invitation_has_a_title_and_description_that_follow_the_table(server, client):
    party = gambit(server, 1, start=False)

    def preview():
        html = client.get(f"/t/{party.id}").text
        assert "Ann" not in html
        assert client.get(Tags(html).meta("og:image")).headers["content-type"] == "image/png"
        return unescape(Tags(html).meta("og:title")).replace("’", "'"), Tags(html).meta("og:description")

    title, description = preview()
    assert title == "Come and play Miranda's Gambit"
    assert "A seat is waiting" in description
    assert client.head(f"/t/{party.id}").status_code == 200
    party[0].start(party.id)
    assert "watch" in preview()[1]
    play_out(party.id, party[0])
    assert "played out" in preview()[0]
    party[0].act(party.id, do="lock", locked=True)
    assert "locked" in preview()[1]


def test_an_invitation_to_exiles_stays_open_to_late_players(server, client):
    party = seated(server, "exiles", 3)
    assert Tags(client.get(f"/t/{party.id}").text).meta("og:title") == "Come and play Exiles"


def test_an_address_stays_text_in_its_page(client):
    reply = client.get('/t/"><img src=x>a')
    assert reply.status_code == 404
    assert "img" not in [tag["tag"] for tag in Tags(reply.text).all]


@pytest.mark.parametrize("path", ["/nowhere", "/new/chess", "/rules/chess", "/manual/..%2Findex"])
def test_a_bad_link_gets_a_page(client, path):
    reply = client.get(path, headers=HTML)
    assert reply.status_code == 404
    assert "<title>No such page" in reply.text


def test_a_program_gets_a_refusal_for_a_bad_address(client):
    assert refusal(client.get("/api/nowhere"), 404)["code"] == "not_found"


@pytest.mark.parametrize(
    ("name", "letter", "count"), [("gambit", "G", 13), ("exiles", "X", 25), ("referee", "R", 8)]
)
def test_every_rule_that_a_refusal_can_name_has_its_place(client, name, letter, count):
    ids = [tag["id"] for tag in Tags(client.get(f"/rules/{name}").text).all if "id" in tag]
    assert {f"{letter}{number}" for number in range(1, count + 1)} <= set(ids)
    assert len(ids) == len(set(ids))


@pytest.mark.parametrize("after", [".", ")", "/", "%20", ").", "/,", "%E2%80%9D", "%3E", "!%0A"])
def test_a_link_that_a_chat_passed_on_with_punctuation_leads_to_its_page(server, after):
    ann = guest(server)
    for path in (f"/t/{ann.table('gambit')}", "/join"):
        reply = ann.get(f"{path}{after}?screen")
        arrived = urljoin(f"https://example.org/games{path}{after}", reply.headers["Location"])
        assert arrived == f"https://example.org/games{path}?screen"
