"""What belongs to a series and not to one game: the next game, and the lock."""

from revels.games.contract import Model, read
from revels.games.errors import Refusal
from revels.tables.errors import Forbidden
from revels.tables.model import lobby, moderation, seating, vote_endings
from revels.tables.model.dealing import Dealing, preset_options, shared_deal
from revels.tables.model.draft import Draft
from revels.tables.model.events import Bounded, LockTurned, Made, Rematched, RoundSet, Said
from revels.tables.model.keys import new_table_id
from revels.tables.model.seats import Seat
from revels.tables.model.table import Table


def next_characters(table: Table) -> dict[str, str]:
    cast = table.game.characters
    return dict(zip(cast, (*cast[1:], *cast[:1]), strict=True))


def next_options(table: Table, preset: str | None) -> Model:
    changed = {} if preset is None else preset_options(table.game, preset)
    options = read(table.game.options, table.options.as_json() | changed, "options")
    if table.in_class and options != table.options:
        raise Forbidden("This table belongs to a class: its rules are the teacher’s to choose.")
    return options


def seat_to_pick_for(table: Table) -> str | None:
    """In a rematch: a lone player who had a picked deal gets another. Friends are dealt at random."""
    held = [seat.id for seat in table.seats if seat.name is not None]
    wanted = table.dealing.kind == "picked" and len(held) == 1 and table.outcome and not table.rematch
    return next_characters(table)[held[0]] if wanted else None


def rematch(draft: Draft, proposer: Seat, preset: str | None = None, dealing: Dealing | None = None) -> None:
    """Drafts the next game, with the same people and settings. Characters move on by one.

    It starts at once if enough seats are filled, and otherwise waits in its lobby.
    """
    if draft.table.rematch:
        return
    if draft.table.outcome is None:
        raise Refusal(None, "A rematch can start once this game is over.")
    moderation.require_unpaused(draft.table)
    seating.set_away(draft, proposer, away=False)
    for vote in draft.table.votes:
        vote_endings.drop(draft, vote, "a new game has begun")
    table = draft.table
    cast, onward = table.game.characters, next_characters(table)
    aids = table.aids.as_json()
    aids |= {name: [onward.get(seat, seat) for seat in aids[name]] for name in table.game.seat_aids}
    if table.dealing.shared:
        dealing = shared_deal(table.game, table.dealing.shared, table.earlier_games + 1)
    made = Made(
        game=table.game.name,
        options=next_options(table, preset).as_json(),
        aids=aids,
        settings=table.settings,
        in_class=table.in_class,
        earlier_games=table.earlier_games + 1,
        series=table.series,
        dealing=dealing,
    )
    following = Draft.first(new_table_id(), made, table.now.at)
    for seat in table.seats:
        if cast or seat.filled or (seat.vacant and table.in_class):
            following.seat(seat, id=onward.get(seat.id, seat.id), wins=table.wins(seat))
    for kind, text in table.boundaries:
        following.add(Bounded(kind=kind, text=text))
    for line, by, about in table.talk:
        following.add(Said(**line, by=by, about=about))
    for each in table.rounds:
        following.add(RoundSet(round=each))
    if table.locked:
        following.add(LockTurned(locked=True))
    if following.table.options != table.options:
        following.say(f"{proposer.name} chose the {preset} rules for this game.", proposer)
    if lobby.ready(following.table):
        lobby.start(following)
    draft.add(Rematched(table=following.table.id))
    draft.next_game, draft.essential = following, True


def lock(draft: Draft, *, locked: bool) -> None:
    draft.essential = True
    if locked != draft.table.locked:
        draft.add(LockTurned(locked=locked))
        draft.say("The table is locked against spectators." if locked else "The table is open to spectators.")
