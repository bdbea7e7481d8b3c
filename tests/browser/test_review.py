import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect
from typer.testing import CliRunner

from revels.bots.gambit.loader import kernel
from revels.cli import app
from revels.records.jsonl import Record, write_record
from tests.bots.games import greedy_move, played
from tests.harness import assert_accessible, guest


@pytest.fixture(scope="module")
def record():
    kernel()
    return played(5, greedy_move)


def finished_table(server, record):
    """A table taken up one move from the end, with Ann in every seat."""
    ann = guest(server)
    table = ann.table(record=write_record(Record(record.game, record.header, record.moves[:-1])))
    for seat in ("prospero", "miranda", "ariel", "caliban"):
        ann.sit(table, "Ann", seat)
    ann.start(table)
    assert ann.move(table, **record.moves[-1].as_json())["over"]
    return table


@pytest.mark.slow
def test_a_finished_game_is_stepped_through_with_its_graph_and_its_choices(server, visitor, record):
    page = visitor()
    page.goto(f"{server.url}/t/{finished_table(server, record)}/review")
    expect(page.get_by_role("img", name=re.compile("’s chances"))).to_have_count(4)
    expect(page.locator(".open-hand [data-card]")).to_have_count(48)
    assert_accessible(page)

    page.get_by_role("button", name="Next move").click()
    expect(page.locator(".review-told")).to_contain_text("leads the king of clubs")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".open-hand [data-card]")).to_have_count(46)

    choices = page.locator(".review-moments > li")
    expect(choices).to_have_count(3)
    told = choices.nth(1).locator(".direction").inner_text()
    choices.nth(1).get_by_role("button").click()
    expect(page.locator(".review-here")).to_contain_text(told)
    expect(page.locator(".review-here")).to_be_in_viewport(ratio=1)
    page.get_by_label("Whose choices").select_option(label="Ariel")
    expect(choices.filter(has_not_text=": Ariel")).to_have_count(0)
    expect(page.locator(".place.south")).to_have_attribute("data-seat", "ariel")
    marks = [mark.bounding_box() for mark in page.locator(".review-plot .review-number").all()]
    assert len(marks) > 1
    assert all(left["x"] + left["width"] <= right["x"] for left, right in pairwise(marks))

    page.get_by_role("button", name="Last move").click()
    expect(page.locator(f".review-lane.{record.state.winners[0]} b")).to_have_text("100%")
    expect(page).to_have_url(re.compile(f"#{len(record.moves)}$"))
    page.reload()
    expect(page.get_by_role("slider")).to_have_value(str(len(record.moves)))
    assert_accessible(page)


@pytest.mark.slow
def test_a_record_is_opened_for_review_after_a_damaged_one_is_refused(server, visitor, record):
    page = visitor(1280, 800, color_scheme="dark")
    page.goto(f"{server.url}/review")
    text, file = write_record(record), {"name": "game.jsonl", "mimeType": "text/plain"}
    page.locator("input[type=file]").set_input_files({**file, "buffer": f"{text}nonsense".encode()})
    expect(page.get_by_role("alert").filter(has_text="not JSON")).to_be_visible()
    page.locator("input[type=file]").set_input_files({**file, "buffer": text.encode("utf-16")})
    plot = page.locator(".review-plot").first
    plot.click()
    assert abs(int(page.get_by_role("slider").input_value()) - len(record.moves) / 2) <= 1
    assert_accessible(page)


def test_a_game_still_being_played_shows_no_hands(server, visitor):
    page = visitor()
    page.goto(f"{server.url}/t/{guest(server).table('gambit')}/review")
    expect(page.get_by_role("alert").filter(has_text="until the game is over")).to_be_visible()
    expect(page.get_by_role("link", name="Back to the table")).to_have_attribute(
        "href", re.compile(r"\?earlier$")
    )


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.slow
def test_the_labs_charts_read_on_a_phone(visitor, tmp_path, scheme):
    charts = tmp_path / "charts.html"
    CliRunner().invoke(
        app, ["lab", "--games", "20", "--level", "greedy", "--jobs", "1", "--html", str(charts)]
    )
    page = visitor(color_scheme=scheme)
    page.goto(charts.as_uri())
    expect(page.get_by_role("row", name=re.compile("^Caliban .*%")).first).to_be_visible()
    assert_accessible(page)
