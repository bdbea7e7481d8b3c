import re
from pathlib import Path
from urllib.parse import urljoin

import pytest

from revels.web import manual
from tests.harness import guest

DOCS = Path(__file__).parents[3] / "docs"


def test_rulings_are_marked_apart_from_other_quotations():
    html = manual.render(
        "# Rules\n\n> **Our ruling.** Hearts.\n\n> Full fathom five.\n", "rules/gambit.md"
    ).html
    assert re.findall("<blockquote[^>]*>", html) == ['<blockquote class="ruling">', "<blockquote>"]


@pytest.mark.parametrize(
    ("source", "link", "href"),
    [
        ("rules/gambit.md", "../referee.md#R5", "../rules/referee#R5"),
        ("referee.md", "rules/gambit.md", "../rules/gambit"),
        ("rules/gambit.md", "../tables.md#votes", "../manual/tables#votes"),
        ("benchmarks/search.md", "../teaching.md", "../../manual/teaching"),
        ("tables.md", "#votes", "#votes"),
        ("tables.md", "https://example.org/a.md", "https://example.org/a.md"),
    ],
)
def test_links_between_chapters_lead_to_their_pages(source, link, href):
    assert f'<a href="{href}">there</a>' in manual.render(f"# A\n\nSee [there]({link}).", source).html


def test_a_link_to_a_file_that_is_not_served_becomes_its_words():
    html = manual.render("# A\n\nSee [the *code*](../src/x.py) and [votes](#votes).", "tables.md").html
    assert '<p>See the <em>code</em> and <a href="#votes">votes</a>.</p>' in html


def test_aligned_columns_need_no_style_attribute():
    html = manual.render("# A\n\n| a | b |\n|---|--:|\n| 1 | 2 |\n", "tables.md").html
    assert '<td class="align-right">2</td>' in html
    assert "style" not in html


def test_a_chapter_has_a_title_a_summary_and_contents():
    chapter = manual.render(
        "# The `lab`\n\nIt plays\n*many* games.\n\n## Who won?\n\n## Who won?\n", "lab.md"
    )
    assert (chapter.title, chapter.summary) == ("The lab", "It plays many games.")
    assert re.findall('href="#([^"]*)"', chapter.html) == ["who-won", "who-won-1"]
    assert re.findall('<h2 id="([^"]*)"', chapter.html) == ["who-won", "who-won-1"]


def test_every_link_inside_the_manual_finds_its_place():
    pages = {f"/{address}": manual.chapter(source).html for address, source in manual.sources().items()}
    assert {"/rules/gambit", "/rules/exiles", "/rules/referee"} <= pages.keys()
    for address, html in pages.items():
        for href in re.findall('href="([.#][^"]*)"', html):
            target, _, place = urljoin(address, href).partition("#")
            assert not place or f'id="{place}"' in pages[target], f"{address} links to {href}"


def test_every_file_that_the_architecture_page_names_by_its_path_exists():
    root = Path(__file__).parents[3]
    named = re.findall(
        r"`([\w/-]+/[\w.-]+\.(?:py|tsx?))`", (root / "docs/architecture.md").read_text("utf-8")
    )
    folders = [root, root / "src/revels", root / "client"]
    assert len(named) > 20
    assert [name for name in named if not any((folder / name).exists() for folder in folders)] == []


def links(reply):
    return [urljoin(reply.url.path, href) for href in re.findall('<a [^>]*href="([^"#]+)"', reply.text)]


def test_the_index_leads_to_every_page_and_every_page_leads_back(server):
    visitor = guest(server)
    listed = links(visitor.get("/manual/", follow_redirects=True))
    written = (path.relative_to(DOCS).as_posix() for path in DOCS.rglob("*.md"))
    assert sorted(listed) == sorted(f"/{manual.address(source)}" for source in written)
    for address in listed:
        assert "/manual" in links(visitor.get(address).raise_for_status())


def test_a_new_page_is_in_the_index_before_anyone_gives_it_a_place():
    assert manual.shelve(["masques.md", "http/masques.md", "http.md", "lab.md"]) == {
        "Programs": ["lab.md", "http.md", "http/masques.md"],
        "More": ["masques.md"],
    }
