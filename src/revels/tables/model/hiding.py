"""Taking words, or a name, off a table. They leave its log too."""

from collections.abc import Set

from revels.games.contract import ScriptedGame
from revels.games.contract.words import Words
from revels.tables.errors import Forbidden
from revels.tables.model import vote_endings
from revels.tables.model.draft import Draft
from revels.tables.model.events import Said, Seated
from revels.tables.model.log import Event
from revels.tables.model.redactions import HIDDEN_LINE, Renamed, TalkHidden, WordsHidden, with_name
from revels.tables.model.seats import Seat, distinct_name
from revels.tables.model.table import Table


def hide_talk(draft: Draft, line: int) -> None:
    """For each game of the series, since a rematch copies the latest talk."""

    def hidden(event: Event) -> Event:
        return Said(id=line, text=HIDDEN_LINE) if isinstance(event, Said) and event.id == line else event

    draft.rewrite(hidden)
    draft.add(TalkHidden(line=line))


def hide_words(draft: Draft, words: Words) -> None:
    table = draft.table
    if isinstance(table.game, ScriptedGame):
        draft.move(table.game.strike(table.state, words.line, words.part))
    else:
        draft.reword(WordsHidden(line=words.line))
    # An open vote may quote them.
    for vote in draft.table.votes:
        if vote.question.kind == "game":
            vote_endings.drop(draft, vote, "some words were taken out")


def words_by(table: Table, members: Set[str | None]) -> list[Words]:
    """What these members have written in a game."""
    written = table.game.player_words(table.state, table.moves) if table.started else ()
    return [words for words in written if table.made[words.move - 1].by in members]


def keep_quiet(draft: Draft, seat: Seat, before: Table) -> None:
    """After a muted seat's move. Words for a script are refused; elsewhere the move stands without them."""
    table = draft.table
    for words in list(table.game.player_words(table.state, table.moves)):
        if words.move > len(before.moves) and words.seat == seat.id:
            if isinstance(table.game, ScriptedGame):
                raise Forbidden("The teacher has muted you, so you can make only moves that have no words.")
            hide_words(draft, words)


def rename(draft: Draft, member: str, name: str) -> None:
    """For each game of the series."""
    table = draft.table
    old = table.names_of(member)
    if not old:
        return
    own = next((seat.id for seat in table.seats if seat.member == member), "")
    renamed = Renamed(member=member, name=distinct_name(name, own, table.seats))

    def changed(event: Event) -> Event:
        match event:
            case Seated():
                return Seated(seat=renamed.seat(event.seat))
            case Said() if event.by == member:
                return event.model_copy(update={"name": renamed.name})
            case Said() if member in (event.about or ()):
                return event.model_copy(update={"text": with_name(event.text, old, renamed.name)})
            case Renamed() if event.member == member:
                return renamed
        return event

    draft.rewrite(changed)
    draft.add(renamed)
