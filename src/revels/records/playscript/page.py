"""The play as a page that prints like a published one."""

from collections.abc import Iterator
from html import escape
from importlib.resources import files

from revels.games.contract.playscript import Act, Direction, Persona, Play, Scene, Speech

_ORNAMENT = (
    '<svg class="ornament" viewBox="0 0 120 16" aria-hidden="true"><path fill="currentColor" '
    'd="M60 1l5 7-5 7-5-7zM0 8l44-1 4-3 4 4-4 4-4-3zM120 8l-44-1-4-3-4 4 4 4 4-3z"/></svg>'
)


def _own(text: str) -> str:
    """A player's words, kept from changing the direction of what is round them."""
    return f"<bdi>{escape(text)}</bdi>".replace("\n", "<br>")


def _persona(persona: Persona) -> str:
    about = f", <i>{persona.about}</i>" if persona.about else ""
    player = f'<span class="player">{_own(persona.player)}</span>' if persona.player else ""
    sheet = "".join(f"<div><dt>{label}</dt><dd>{_own(words)}</dd></div>" for label, words in persona.sheet)
    entry = f'<p><span><span class="name">{_own(persona.name)}</span>{about}</span>{player}</p>'
    return f"<li>{entry}<dl>{sheet}</dl></li>" if sheet else f"<li>{entry}</li>"


def _parts(play: Play) -> Iterator[str]:
    players = " · ".join(map(_own, dict.fromkeys(each.player for each in play.personae if each.player)))
    company = f'<p class="company"><i>As it was made and played by</i><br>{players}</p>' if players else ""
    yield (
        f'<div class="title-page"><h1>{_own(play.title)}</h1>{_ORNAMENT}'
        f'<p class="subtitle">{play.subtitle}</p>{company}'
        f'<p class="imprint">From a game of {play.game}, played in Revels</p></div>'
    )
    yield '<section class="personae"><h2>Dramatis Personae</h2>'
    yield f"<ul>{''.join(map(_persona, play.personae))}</ul>"
    yield f'<p class="stage-direction">The scene: {play.setting}.</p>'
    if play.argument:
        yield f'<h2>The Argument</h2><p class="argument">{_own(play.argument)}</p>'
    for block in play.blocks:
        match block:
            case Act():
                yield f'</section><section class="act"><h2>{block.title}</h2>'
            case Scene():
                yield f"<h3>{block.title}</h3>"
                if block.setting:
                    yield f'<p class="setting">{_own(block.setting)}</p>'
            case Direction():
                weight = " weighty" if block.weighty else ""
                yield f'<p class="stage-direction{weight}">{_own(block.text)}</p>'
            case Speech():
                manner = f"<i>({_own(block.manner)})</i> " if block.manner else ""
                action = " action" if block.action else ""
                verse = "".join(f'<span dir="auto">{escape(line)}</span> ' for line in block.text.split("\n"))
                yield (
                    f'<p class="speech{action}"><span class="name">{_own(block.speaker)}</span> '
                    f'<span class="words">{manner}{verse}</span></p>'
                )
    yield f'<div class="finis">{_ORNAMENT}<p>{play.closing}</p></div></section>'


def as_article(play: Play) -> Iterator[str]:
    """For a page that loads page.css itself."""
    yield '<article class="playscript">\n'
    yield from (f"{part}\n" for part in _parts(play))
    yield "</article>"


def as_page(play: Play) -> Iterator[str]:
    """One file that needs no other."""
    style = files("revels.records.playscript").joinpath("page.css").read_text("utf-8")
    yield (
        '<!doctype html>\n<html lang="en-GB">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(play.title)}</title>\n<style>\n{style}</style>\n</head>\n"
        "<body>\n<main>\n"
    )
    yield from as_article(play)
    yield "\n</main>\n</body>\n</html>\n"
