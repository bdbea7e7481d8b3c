"""Carries out people's actions."""

from collections.abc import Set

from revels.games.contract import ScriptedGame, read
from revels.games.errors import Refusal
from revels.games.registry import BOT_PATHS
from revels.tables.errors import Forbidden
from revels.tables.model import (
    actions,
    hiding,
    joining,
    lending,
    lobby,
    moderation,
    move_handlers,
    seating,
    series,
    vote_endings,
    voting,
)
from revels.tables.model.dealing import Dealing
from revels.tables.model.draft import Draft
from revels.tables.model.events import Bounded, Configured, Kept, Paused
from revels.tables.model.keys import Caller
from revels.tables.model.seats import Seat
from revels.tables.model.table import Question, Table

MOST_BOUNDARIES = 60


def act(
    draft: Draft,
    caller: Caller,
    action_id: str,
    action: actions.Action,
    online: Set[str],
    next_deal: Dealing | None = None,
) -> None:
    """`next_deal` is for a rematch."""
    seat = draft.table.acting(caller)
    if isinstance(action, actions.Boundary):
        moderation.require_voice(draft.table, seat)
    if isinstance(action, actions.Strike) and seat.member in draft.table.supervision.muted:
        _require_own_words(draft.table, seat, action)
    if isinstance(action, actions.Boundary | actions.XCard | actions.Strike):
        _use_safety_tool(draft, action)
        return
    if draft.repeats(f"{seat.id} action {action_id}"):
        return
    if draft.table.rematch and not isinstance(action, actions.Rematch | actions.Ballot):
        raise Refusal(None, "This game is over, and the next one has begun.")
    if draft.table.dealing.kind == "daily":
        _keep_terms(draft.table, action, "the daily deal")
    elif draft.table.dealing.kind == "round":
        _keep_terms(draft.table, action, "a round’s deal")
    elif draft.table.dealing.stage:
        _keep_terms(draft.table, action, "a stage of the journey")
    if _is_about_deleting(draft.table, action) and lending.is_second_seat(draft.table, seat, caller.player):
        raise Forbidden(f"{seat.name}’s seat is only borrowed here, so it has no say in deleting the table.")
    match action:
        case actions.Talk():
            moderation.require_talk(draft.table, seat)
            draft.talk(seat, action.text)
        case actions.Configure():
            _configure(draft, seat, action)
        case actions.Stand():
            seating.stand(draft, seat)
        case actions.Ballot():
            seating.set_away(draft, seat, away=False)
            voting.cast(draft, seat, action.vote, agree=action.agree)
        case actions.Withdraw():
            voting.withdraw(draft, caller, action.vote)
        case actions.AddBot():
            lobby.add_bot(draft, action.seat)
        case actions.RemoveBot():
            lobby.remove_bot(draft, action.seat)
        case actions.Keep():
            draft.essential = True
            draft.add(Kept())
        case actions.Forced():
            if action.play and draft.table.settings.meeting != "post":
                raise Refusal(None, "The server plays forced cards only at a table by post.")
            draft.seat(seat, forced=action.play)
        case actions.Rematch():
            series.rematch(draft, seat, action.preset, next_deal)
        case actions.Undo():
            seating.set_away(draft, seat, away=False)
            move_handlers.ask_to_undo(draft, seat)
        case actions.Away(stand_in=True):
            _ask_for_stand_in(draft, seat, seating.existing(draft.table, action.seat or seat.id))
        case actions.Away():
            _go_on_without(draft, seat, seating.existing(draft.table, action.seat or seat.id), online)
        case actions.Back():
            seating.set_away(draft, seat, away=False)
        case actions.Lock():
            _not_in_class(draft.table, "lock or unlock")
            series.lock(draft, locked=action.locked)
        case actions.Delete():
            _not_in_class(draft.table, "delete")
            seating.set_away(draft, seat, away=False)
            draft.essential = True
            count = draft.table.earlier_games + 1
            games = {1: "its game", 2: "both its games"}.get(count, f"all {count} of its games")
            text = f"Delete this table and {games} for good?"
            voting.propose(draft, Question(kind="delete", text=text, proposer=seat.id))


def _is_about_deleting(table: Table, action: actions.Action) -> bool:
    if isinstance(action, actions.Ballot):
        return any(vote.id == action.vote and vote.question.kind == "delete" for vote in table.votes)
    return isinstance(action, actions.Delete)


def _require_own_words(table: Table, seat: Seat, strike: actions.Strike) -> None:
    own = hiding.words_by(table, {seat.member})
    if not any(words.line == strike.line and strike.part in (None, words.part) for words in own):
        raise Forbidden("The teacher has muted you, so you can strike only your own words.")


def _keep_terms(table: Table, action: actions.Action, what: str) -> None:
    """Everyone plays these games on the same terms, and nobody sees a daily deal before their own try."""
    match action:
        case actions.Undo():
            raise Forbidden(f"{what.capitalize()} is played without taking moves back.")
        case actions.Rematch():
            raise Forbidden(f"{what.capitalize()} is one game. Start a new table to play on.")
        case actions.Lock(locked=False) if table.dealing.round_of:
            raise Forbidden("Nobody may watch a round’s deal, since they may have yet to play it.")
        case actions.Lock(locked=False):
            table.require_open_deal(table.now.at, "Watching it")
        case actions.Configure():
            present = table.settings.as_json() | table.aids.as_json()
            asked = (*action.settings.items(), *action.aids.items())
            if {name for name, value in asked if present.get(name) != value} - {"pace", "guessing"}:
                raise Forbidden(
                    f"Everyone plays {what} alike: only the pace and guessing along can be changed."
                )


def _use_safety_tool(draft: Draft, action: actions.Boundary | actions.XCard | actions.Strike) -> None:
    """These leave no receipt, which would name the seat. Doing one twice changes nothing instead."""
    table = draft.table
    draft.essential = True
    match action:
        case actions.Boundary():
            if not action.remove and len(table.boundaries) >= MOST_BOUNDARIES:
                raise Refusal(None, f"A table keeps at most {MOST_BOUNDARIES} lines and veils.")
            if ((action.kind, action.text) in table.boundaries) == action.remove:
                draft.add(Bounded(kind=action.kind, text=action.text, remove=action.remove))
                if table.started and table.outcome is None:
                    draft.play()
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
            draft.play([table.game.strike(table.state, action.line, action.part)])
            # An open vote may quote the struck words.
            for vote in draft.table.votes:
                if vote.question.kind == "game":
                    vote_endings.drop(draft, vote, "words were struck")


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
            draft.say(f"{seat.name} changed the table’s settings.", seat)
            draft.play()


def _ask_for_stand_in(draft: Draft, seat: Seat, subject: Seat) -> None:
    if subject.person != seat.person:
        raise Refusal(None, "Only a seat’s own player can ask a bot to stand in.")
    if draft.table.game.name not in BOT_PATHS:
        raise Refusal(None, f"{draft.table.game.title} has no bots.")
    seating.set_away(draft, subject, away=True, stand_in=True)


def _go_on_without(draft: Draft, seat: Seat, subject: Seat, online: Set[str]) -> None:
    if subject.person == seat.person:
        if not draft.table.started:
            seating.require_way_back(draft.table, subject)
        seating.set_away(draft, subject, away=True)
    elif draft.table.in_class and not draft.table.started:
        raise Forbidden("Only the teacher can clear a classmate’s seat.")
    elif draft.table.rounds and not draft.table.started:
        # Such a lobby stands for weeks, and whoever emptied it could delete the standings alone.
        raise Forbidden("Players keep their seats at a table with rounds. Start, and go on without them.")
    elif subject.present:
        seating.set_away(draft, seat, away=False)
        if draft.table.started:
            text = f"Go on without {subject.name} until they come back?"
        else:
            text = f"Clear {subject.name}’s seat?"
        question = Question(
            kind="away",
            text=text,
            proposer=seat.id,
            subject=subject.id,
            subject_near=joining.may_answer(draft.table, subject, online),
        )
        voting.propose(draft, question)


def _not_in_class(table: Table, verb: str) -> None:
    if table.in_class:
        raise Forbidden(f"This table belongs to a class: only the teacher’s link can {verb} it.")
