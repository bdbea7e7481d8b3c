"""Writes a play as a file: a page to print, Markdown, or Fountain."""

import re
from typing import Literal

from revels.games.contract.playscript import Play
from revels.records.playscript.fountain import as_fountain
from revels.records.playscript.markdown import as_markdown
from revels.records.playscript.page import as_page

Format = Literal["html", "md", "fountain"]
"""Each is also its file's suffix."""

WRITERS = {"html": as_page, "md": as_markdown, "fountain": as_fountain}
"""Each gives its text in pieces, since a long play runs to megabytes."""


def written(play: Play, format: str) -> str:
    return "".join(WRITERS[format](play))


def file_name(play: Play, format: Format) -> str:
    stem = "-".join(re.findall(r"\w+", re.sub("['’]", "", play.title.lower())))[:60]
    return f"{stem or play.game.lower()}.{format}"
