import re

import pytest
from playwright.sync_api import expect

from tests.browser.seats import button
from tests.harness import assert_accessible, eventually, guest
from tests.web.tunnels import StandIn

pytestmark = pytest.mark.slow


def test_the_host_invites_friends_elsewhere_from_the_lobby(serve, visitor, tmp_path):
    program = StandIn(tmp_path / "bin")
    server = serve(env=program.env)
    table, host, friend = guest(server).table("gambit"), visitor(), visitor()
    host.goto(eventually(lambda: re.search(r"http://\S+/host/\S+", server.log()))[0])
    host.goto(f"{server.url}/t/{table}")
    button(host, "Invite friends elsewhere").click()
    expect(host.get_by_text("Cloudflare carries the traffic")).to_be_visible()
    expect(host.locator(".install-command")).to_contain_text("cloudflared")
    assert_accessible(host)

    program.install("blocked")
    button(host, "Open the tunnel").click()
    expect(host.get_by_role("alert").filter(has_text="This network may block it")).to_be_visible()
    program.install()
    button(host, "Try again").click()
    link = f"{eventually(program.runs)[0]['url']}/t/{table}"
    expect(host.get_by_label("The invitation", exact=True)).to_have_value(link)

    friend.goto(link)
    expect(friend.get_by_label("The invitation", exact=True)).to_have_value(link)
    expect(friend.get_by_text("Anyone who has the link can open it, anywhere")).to_be_visible()
    expect(button(friend, "Invite friends elsewhere")).to_have_count(0)
