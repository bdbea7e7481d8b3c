"""Game moves at a live table, from people, bots and clocks."""

from dataclasses import replace
from functools import reduce

from revels.games.contract import TABLE, Json, Move, TableContext
from revels.games.errors import Refusal
from revels.tables.errors import Stale
from revels.tables.model import hiding, moderation, seating, voting
from revels.tables.model.clocks import wait_deadline
from revels.tables.model.draft import Draft
from revels.tables.model.keys import Caller
from revels.tables.model.seats import Seat
from revels.tables.model.table import Question, Table


def in_play(table: Table) -> None:
    if not table.started:
        raise Refusal(None, "Play has not started yet.")
    moderation.require_unpaused(table)
    if table.paused:
        raise Refusal(None, "The X-card is up, so play is paused.")


def submit(draft: Draft, move: Move) -> None:
    table = draft.table
    submission = table.game.submit(table.state, move, table.context)
    draft.play(submission.moves)
    if motion := submission.motion:
        question = Question(
            kind="game",
            text=motion.text,
            proposer=move.seat,
            subject=motion.consent,
            judging=motion.judging,
            carried=tuple(move.as_json() for move in motion.carried),
            lost=tuple(move.as_json() for move in motion.lost),
            unjudged=tuple(move.as_json() for move in motion.unjudged),
        )
        voting.propose(draft, question)


def _mover(table: Table, caller: Caller, named: object) -> Seat:
    seat = table.acting(caller)
    if named is None or named in (seat.id, TABLE):
        return seat
    if isinstance(named, str) and named in table.held(caller):
        return table.acting(replace(caller, seat=named))
    raise Refusal(None, "You can move only for a seat of your own.")


def is_stale(table: Table, move: Move, version: int) -> bool:
    """Whether the prompt that a move answers has changed since the version at which it was chosen."""
    moves = table.game.prompted_at(table.state, move)
    prompted = max(table.made[moves - 1].version, table.undone) if moves else 0
    return version < prompted or (table.started is not None and version < table.started.version)


def _check_fresh(table: Table, move: Move, version: int) -> None:
    if version >= table.version:
        raise Stale(f"This table has not reached version {version}. Reload the page.")
    if is_stale(table, move, version):
        raise Stale("The game moved on before that move arrived, so it was not made. Look again.")


def make_move(draft: Draft, caller: Caller, move_id: str, raw: Json, version: int | None) -> str:
    """A person's move. Gives the seat that made it."""
    table = draft.table
    seat = _mover(table, caller, raw.get("seat"))
    # A retry that names no seat may now default to another of the device's seats, so check them all.
    senders = [seat.id] if caller.seat or raw.get("seat") == seat.id else [*table.held(caller), seat.id]
    for sender in senders:
        if draft.repeats(f"{sender} move {move_id}"):
            return sender
    move = table.game.read_move({**raw, "seat": seat.id})
    in_play(table)
    if version is not None:
        _check_fresh(table, move, version)
    seating.set_away(draft, seat, away=False)
    submit(draft, move)
    if seat.member in table.current.supervision.muted:
        hiding.keep_quiet(draft, seat, table)
    return seat.id


def _forced_move(table: Table, state: object) -> Move | None:
    move: Move | None = table.game.forced(state) if table.settings.meeting == "post" else None
    return move if move and (seat := table.seat(move.seat)) and seat.forced and seat.present else None


def play_forced(draft: Draft) -> None:
    """For the players who have asked. An open vote may be about this very move, so it waits for those."""
    while (table := draft.table).started and not (table.halted or table.votes or draft.deleted):
        if (move := _forced_move(table, table.state)) is None:
            return
        submit(draft, move)


def ask_to_undo(draft: Draft, seat: Seat) -> None:
    table = draft.table
    in_play(table)
    if table.outcome:
        raise Refusal(None, "The game is over, so nothing can be taken back.")
    own = frozenset(other.id for other in table.seats if other.person == seat.person)
    # Someone who is away, or whose seat is freed for their return, still has cards that must stay unseen.
    players = [other for other in table.seats if other.name is not None or (other.vacant and other.former)]
    bots = table.bots - {other.id for other in players}
    context = TableContext(table.aids, bots, len({other.person for other in players}))
    keep = table.game.rewind(table.moves, own, context)
    # A card that the server played would only be played again.
    while seat.forced and _forced_move(
        table, reduce(table.game.apply, table.moves[:keep], table.game.begin(table.header))
    ):
        keep = table.game.rewind(table.moves[:keep], own, context)
    text = f"Take back {seat.name}’s last move, and all that followed?"
    voting.propose(draft, Question(kind="undo", text=text, proposer=seat.id, keep=keep))


def run_clocks(draft: Draft, up_since: float) -> None:
    """Acts for one seat whose time has run out. The next is looked at afresh."""
    table = draft.table
    for wait in table.waits:
        deadline, seat = wait_deadline(table, wait, up_since), table.seat(wait.seat)
        if seat and deadline and deadline <= table.now.at:
            draft.say(f"{seat.name} ran out of time.", seat)
            if move := table.game.time_out(table.state, seat.id):
                submit(draft, move)
            else:
                seating.set_away(draft, seat, away=True)
            return
