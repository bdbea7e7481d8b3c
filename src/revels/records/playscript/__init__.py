"""A game of Exiles as a play: a page to print, Markdown, or Fountain."""

import re
from collections.abc import Mapping
from typing import Literal

from revels.games.exiles.state import State
from revels.records.playscript.fountain import as_fountain
from revels.records.playscript.markdown import as_markdown
from revels.records.playscript.page import as_page
from revels.records.playscript.play import Play, play_of

Format = Literal["html", "md", "fountain"]
"""Each is also its file's suffix."""

WRITERS = {"html": as_page, "md": as_markdown, "fountain": as_fountain}


def playscript(state: State, format: Format, players: Mapping[str, str] | None = None) -> str:
    """The play so far. `players` gives the name of the person at each seat, for the cast list."""
    return WRITERS[format](play_of(state, players or {}))


def file_name(play: Play, format: Format) -> str:
    stem = "-".join(re.findall(r"\w+", re.sub("['’]", "", play.title.lower())))[:60]
    return f"{stem or 'exiles'}.{format}"
