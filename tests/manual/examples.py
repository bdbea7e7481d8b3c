"""Finds the examples in the README and the manual."""

import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = ["README.md", *sorted(path.relative_to(ROOT).as_posix() for path in ROOT.glob("docs/**/*.md"))]
COMMAND = re.compile(r"(revels|curl|scripts/run|python -m revels\S*)( |$)")
NOT_WHOLE = re.compile(r"curl$|revels (judge|replay|arena|seat)$|.* \[[A-Z-]+\]")
"""The name of a command that needs arguments, or a summary of its use."""
REQUEST = re.compile(r"(GET|POST|PUT|PATCH|DELETE) (/[^\s?]*)")
MARKDOWN = MarkdownIt().enable("table")


@dataclass(frozen=True)
class Example:
    kind: str
    """A block's language, or "inline" or "request" for code within a line."""
    text: str
    prints: str | None = None
    save_as: str | None = None

    def commands(self):
        """The shell commands in it, each on one line."""
        if self.kind not in ("sh", "inline"):
            return []
        found, unfinished = [], ""
        for line in self.text.replace("\\\n", "").splitlines():
            try:
                if shlex.split(unfinished + line, comments=True):
                    found.append(unfinished + line)
                unfinished = ""
            except ValueError:
                unfinished += f"{line}\n"
        assert not unfinished, f"A quotation is never closed: {unfinished}"
        return found


def _in_block(token, lead_in):
    if token.info == "console":
        before, *steps = re.split(r"^\$ ", token.content, flags=re.MULTILINE)
        assert not before, f"A console block begins with a prompt: {token.content}"
        for step in steps:
            command, prints = re.split(r"(?<!\\)\n", step, maxsplit=1)
            yield Example("sh", command, prints or None)
    else:
        named = re.search(r"Save this as `([\w.]+)`", lead_in)
        kind = "sh" if token.info in ("bash", "shell") else token.info
        yield Example(kind, token.content, save_as=named and named[1])


def examples_in(markdown):
    lead_in = ""
    for token in MARKDOWN.parse(markdown):
        if token.type in ("fence", "code_block"):
            yield from _in_block(token, lead_in)
            lead_in = ""
        elif token.type == "inline":
            lead_in = token.content
            for code in (child.content for child in token.children if child.type == "code_inline"):
                if COMMAND.match(code) and not NOT_WHOLE.match(code):
                    yield Example("inline", code)
                elif REQUEST.match(code):
                    yield Example("request", code)


def examples(page):
    return list(examples_in((ROOT / page).read_text("utf-8")))
