"""The manual's Markdown as pages of the site, so that the rules are written once."""

import posixpath
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from html import escape
from urllib.parse import urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.anchors import anchors_plugin

from revels.web.static_files import STATIC

MANUAL = STATIC / "manual"
RULING = "**Our ruling.**"
# Our own files, so their HTML is trusted.
MARKDOWN = MarkdownIt("commonmark", {"html": True, "typographer": True}).enable(["table", "smartquotes"])
# Headings get the ids that code hosts give them, so one link serves the repository and the site.
MARKDOWN.use(anchors_plugin, max_level=6)

SHELVES = {
    "Miranda’s Gambit": ("rules/gambit", "gambit", "journey", "referee", "voice"),
    "Exiles": ("rules/exiles", "exiles", "exiles-bots", "plots"),
    "Either game": ("tables", "you", "learning"),
    "Teaching": ("teaching", "lessons", "homework", "school-data"),
    "Hosting": ("systems", "hosting"),
    "Programs": ("records", "python", "agents", "lab", "http"),
    "Working on Revels": ("architecture", "contributing", "search"),
    "Benchmarks": ("benchmarks",),
}
"""The index. A name also takes in the folder of that name, and a page that no name takes goes under MORE."""
MORE = "More"


@dataclass(frozen=True, slots=True)
class Chapter:
    title: str
    summary: str
    html: str


def address(source: str) -> str:
    """Where a file of the manual, such as "rules/gambit.md", is on the site."""
    name = source.removesuffix(".md")
    if name == "referee":
        return "rules/referee"
    return name if name.startswith("rules/") else f"manual/{name}"


@cache
def sources() -> dict[str, str]:
    """Each file of the manual, by its address."""
    names = (path.relative_to(MANUAL).as_posix() for path in MANUAL.rglob("*.md"))
    return {address(name): name for name in names}


def _words(inline: Token) -> str:
    kept = (child for child in inline.children or () if child.type in ("text", "code_inline", "softbreak"))
    return "".join(" " if child.type == "softbreak" else child.content for child in kept).strip()


def _link(href: str, source: str) -> str | None:
    """None for a file of the repository that the site does not serve."""
    parts = urlsplit(href)
    if parts.scheme or not parts.path:
        return href
    target = address(posixpath.normpath(posixpath.join(posixpath.dirname(source), parts.path)))
    if target not in sources():
        return None
    return "../" * address(source).count("/") + target + (f"#{parts.fragment}" if parts.fragment else "")


def _relink(children: Sequence[Token], source: str) -> list[Token]:
    kept, unlinked = [], False
    for child in children:
        if child.type == "link_open":
            href = _link(str(child.attrs["href"]), source)
            child.attrs["href"], unlinked = href or "", href is None
        if child.type != "image" and not (unlinked and child.type in ("link_open", "link_close")):
            kept.append(child)
    return kept


def _contents(sections: Sequence[tuple[str, str]]) -> str:
    items = "".join(f'<li><a href="#{slug}">{escape(words)}</a></li>' for slug, words in sections)
    return f'<nav class="contents no-print" aria-label="On this page"><ul>{items}</ul></nav>' if items else ""


def render(text: str, source: str) -> Chapter:
    tokens = MARKDOWN.parse(text)
    title, summary, sections = "", "", []
    for place, token in enumerate(tokens):
        if token.type == "heading_open":
            words, slug = _words(tokens[place + 1]), str(token.attrs["id"])
            if f'<a id="{slug}">' in text:
                del token.attrs["id"]
            title = title or words
            if token.tag == "h2":
                sections.append((slug, words))
        elif token.type == "paragraph_open":
            summary = summary or _words(tokens[place + 1])
        elif token.type == "blockquote_open":
            if any(RULING in inner.content for inner in tokens[place + 2 : place + 3]):
                token.attrs["class"] = "ruling"
        elif token.type == "inline":
            token.children = _relink(token.children or (), source)
        # The security policy forbids a style attribute, which is how columns are aligned.
        if style := token.attrs.pop("style", None):
            token.attrs["class"] = str(style).replace("text-align:", "align-")
    html: str = MARKDOWN.renderer.render(tokens, MARKDOWN.options, {})
    # Whatever may scroll must be within a keyboard's reach.
    html = html.replace("<table>", '<div class="scroller" tabindex="0"><table>')
    html = html.replace("</table>", "</table></div>").replace("<pre>", '<pre tabindex="0">')
    html = html.replace("<th></th>", "<td></td>")
    head, closing, rest = html.partition("</h1>")
    return Chapter(title, summary, f'{head}{closing}{_contents(sections)}<div class="prose">{rest}</div>')


@cache
def chapter(source: str) -> Chapter:
    return render((MANUAL / source).read_text(encoding="utf-8"), source)


def shelve(files: Iterable[str]) -> dict[str, list[str]]:
    """Each of these files under its heading in the index."""
    left, shelves = sorted(files), {}
    for heading, names in SHELVES.items():
        shelves[heading] = [
            file for name in names for file in left if file == f"{name}.md" or file.startswith(f"{name}/")
        ]
        left = [file for file in left if file not in shelves[heading]]
    return {heading: shelf for heading, shelf in {**shelves, MORE: left}.items() if shelf}


def _entry(source: str) -> str:
    title = chapter(source).title
    label = f"The rules of {title}" if source.startswith("rules/") else title
    return f'<li><a href="{address(source)}">{escape(label)}</a></li>'


@cache
def index() -> Chapter:
    """The page at /manual."""
    shelves = "".join(
        f'<section><h2>{heading}</h2><ul class="bare-list">{"".join(map(_entry, files))}</ul></section>'
        for heading, files in shelve(sources().values()).items()
    )
    summary = "How to play, teach with, host and program Revels."
    return Chapter("The manual", summary, f'<h1>The manual</h1><div class="shelves">{shelves}</div>')
