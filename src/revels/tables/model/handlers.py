"""Carries out people's actions."""

from collections.abc import Set

from revels.games.contract import ScriptedGame, read
from revels.games.errors import Refusal
from revels.tables.errors import Forbidden, Locked, Taken
from revels.tables.model import actions, playing, seating, voting
from revels.tables.model.draft import Draft
from revels.tables.model.events import Bounded, Configured, LockTurned, Paused
from revels.tables.model.keys import Caller
from revels.tables.model.table import Question, Seat, Table

MOST_BOUNDARIES = 60


def act(draft: Draft, caller: Caller, action_id: str, action: actions.Action, online: Set[str]) -> None:
    seat = draft.table.acting(caller)
    if isinstance(action, actions.Boundary | actions.XCard | actions.Strike):
        _keep_safe(draft, action)
        return
    if draft.repeats(f"{seat.id} action {action_id}"):
        return
    match action:
        case actions.Talk():
            draft.say(action.text, seat.name)
        case actions.Configure():
            _configure(draft, seat, action)
        case actions.Stand():
            seating.stand(draft, seat)
        case actions.Ballot():
            seating.set_away(draft, seat, away=False)
            voting.cast(draft, seat, action.vote, agree=action.agree)
        case actions.Undo():
            seating.set_away(draft, seat, away=False)
            playing.ask_to_undo(draft, seat)
        case actions.Away():
            _go_on_without(draft, seat, seating.existing(draft.table, action.seat or seat.id), online)
        case actions.Back():
            seating.set_away(draft, seat, away=False)
        case actions.Lock():
            _not_in_class(draft.table, "lock or unlock")
            lock(draft, locked=action.locked)
        case actions.Delete():
            _not_in_class(draft.table, "delete")
            seating.set_away(draft, seat, away=False)
            text = "Delete this table and its game for good?"
            voting.propose(draft, Question(kind="delete", text=text, proposer=seat.id))


def _keep_safe(draft: Draft, action: actions.Boundary | actions.XCard | actions.Strike) -> None:
    """These leave no receipt, which would name the seat. Doing one twice changes nothing instead."""
    table = draft.table
    match action:
        case actions.Boundary():
            if not action.remove and len(table.boundaries) >= MOST_BOUNDARIES:
                raise Refusal(None, f"A table keeps at most {MOST_BOUNDARIES} lines and veils.")
            if ((action.kind, action.text) in table.boundaries) == action.remove:
                draft.add(Bounded(kind=action.kind, text=action.text, remove=action.remove))
        case actions.XCard():
            if not table.started:
                raise Refusal(None, "Play has not started yet.")
            if action.raised != table.paused:
                draft.add(Paused(paused=action.raised))
        case actions.Strike():
            if not table.paused:
                raise Refusal(None, "Raise the X-card first; then anyone can strike words.")
            if not isinstance(table.game, ScriptedGame):
                raise Refusal(None, f"{table.game.title} has no script to strike words from.")
            draft.play([table.game.strike(table.state, action.line)])


def _configure(draft: Draft, seat: Seat, action: actions.Configure) -> None:
    table = draft.table
    options = read(table.game.options, table.options.as_json() | action.options, "options")
    aids = read(table.game.aids, table.aids.as_json() | action.aids, "aids")
    settings = read(actions.Settings, table.settings.as_json() | action.settings, "settings")
    if table.header is not None and options != table.options:
        raise Refusal(None, "The options are fixed once a game has begun.")
    # Pupils choose these for themselves, since the teacher cannot know who will sit where.
    own = set(table.game.seat_aids)
    planned = (table.options, table.settings, table.aids.model_dump(exclude=own))
    if table.in_class and (options, settings, aids.model_dump(exclude=own)) != planned:
        raise Forbidden("This table belongs to a class: its rules and settings are the teacher’s to choose.")
    if (options, aids, settings) != (table.options, table.aids, table.settings):
        draft.add(Configured(options=options.as_json(), aids=aids.as_json(), settings=settings))
        if table.started:
            draft.say(f"{seat.name} changed the table’s settings.")
            draft.play()


def _near(table: Table, subject: Seat, online: Set[str]) -> bool:
    return subject.id in online or table.settings.meeting == "post"


def _go_on_without(draft: Draft, seat: Seat, subject: Seat, online: Set[str]) -> None:
    if subject.person == seat.person:
        seating.set_away(draft, subject, away=True)
    elif subject.present:
        seating.set_away(draft, seat, away=False)
        question = Question(
            kind="away",
            text=f"Go on without {subject.name} until they come back?",
            proposer=seat.id,
            subject=subject.id,
            subject_near=_near(draft.table, subject, online),
        )
        voting.propose(draft, question)


def claim(draft: Draft, claimant: Seat, online: Set[str]) -> None:
    """A newcomer, or a player on a new phone, asks the others for a seat."""
    table = draft.table
    subject, held = seating.existing(table, claimant.id), table.held(Caller(device=claimant.person))
    if table.locked and not held:
        raise Locked
    if subject.id in held or (held and table.game.secret):
        raise Taken("You already hold a seat at this table.")
    if subject in seating.empty_seats(table):
        seating.hand_over(draft, claimant)
        return
    whose = f"{subject.name}’s seat" if subject.name else f"the bot’s seat as {subject.id.title()}"
    question = Question(
        kind="claim",
        text=f"Give {whose} to someone who says they are {claimant.name}?",
        subject=subject.id,
        subject_near=_near(table, subject, online),
        claimant=claimant,
    )
    voting.propose(draft, question)


def lock(draft: Draft, *, locked: bool) -> None:
    if locked != draft.table.locked:
        draft.add(LockTurned(locked=locked))
        draft.say("The table is locked against spectators." if locked else "The table is open to spectators.")


def _not_in_class(table: Table, deed: str) -> None:
    if table.in_class:
        raise Forbidden(f"This table belongs to a class: only the teacher’s link can {deed} it.")
