"""What a webhook says. A channel may be public, so it has no table's id, and names in it are only text."""

import re
from collections.abc import Collection, Iterable
from html import escape

import httpx

from revels.calls.hosts import service_of
from revels.calls.timing import Reason
from revels.tables.model.keys import hashed
from revels.tables.model.table import Table

SENTENCES: dict[Reason, str] = {
    "clock": "Time is running out for {}.",
    "vote": "A vote is waiting for {}.",
    "nudge": "A friend is waiting for {}.",
    "turn": "It is the turn of {}.",
    "news": "The story has moved on, {}.",
}
SUPPRESS_EMBEDS = 4
UNSEEN = "\u200b"


def turn_key(series_id: str) -> str:
    """Names a series to those who already play in it."""
    return hashed(f"turn {series_id}")[:24]


def _inert(name: str) -> str:
    """Chats find mentions and addresses even in plain text."""
    return re.sub(r"(@|[.:](?=\S))", rf"\1{UNSEEN}", " ".join(name.split()))


def _sentences(table: Table, called: Iterable[tuple[str, Reason]]) -> str:
    wanted, said = set(called), []
    for reason, sentence in SENTENCES.items():
        if names := [_inert(seat.name) for seat in table.seats if seat.name and (seat.id, reason) in wanted]:
            said.append(sentence.format(" and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))))
    return f"{table.game.title}: {' '.join(said)}"


def request(address: str, site: str, table: Table, called: Collection[tuple[str, Reason]]) -> httpx.Request:
    words, link = _sentences(table, called), f"{site}/turn/{turn_key(table.series)}"
    if ("", "round") in called:
        words, link = f"{table.game.title}: Round {len(table.current.rounds)} is set.", f"{link}?rounds=true"
    body: dict[str, object]
    match service_of(address):
        case "discord":
            plain = re.sub(r"[\\*_~|`<>\[\]]", r"\\\g<0>", words)
            body = {
                "content": f"{plain}\n{link}",
                "allowed_mentions": {"parse": []},
                "flags": SUPPRESS_EMBEDS,
            }
        case "slack":
            text = escape(f"{words}\n{link}", quote=False)
            body = {"text": text, "mrkdwn": False, "link_names": False, "unfurl_links": False}
        case "ntfy":
            headers = {"Click": str(httpx.URL(link)), "Content-Type": "text/plain; charset=utf-8"}
            return httpx.Request("POST", address, headers=headers, content=f"{words}\n{link}")
    return httpx.Request("POST", address, json=body)
