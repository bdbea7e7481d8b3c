"""What can happen at a table, as it is stored in the log, and how each event changes the table."""

from dataclasses import replace
from functools import reduce
from typing import Literal

from revels.games.contract import Json, Model, ScriptedGame, read
from revels.games.registry import game_named
from revels.tables.model.actions import Settings
from revels.tables.model.dealing import Dealing, Round
from revels.tables.model.seats import Played, Seat, distinct_name
from revels.tables.model.shapes import TalkLine
from revels.tables.model.table import AT_RANDOM, Moment, MoveMade, Question, Table, Utterance, Vote

RECENT_TALK = 20


class Made(Model):
    event: Literal["made"] = "made"
    format: Literal[1] = 1
    game: str
    options: Json
    aids: Json
    settings: Settings
    in_class: bool = False
    earlier_games: int = 0
    series: str | None = None
    """None in the first game of a series."""
    dealing: Dealing | None = None

    def table(self, table_id: str, now: Moment) -> Table:
        game = game_named(self.game)
        options, aids = read(game.options, self.options, "options"), read(game.aids, self.aids, "aids")
        seats = tuple(Seat(id=character) for character in game.characters)
        series = self.series or table_id
        table = Table(
            table_id,
            series,
            game,
            options,
            aids,
            self.settings,
            seats,
            self.in_class,
            self.earlier_games,
            now,
            dealing=self.dealing or AT_RANDOM,
        )
        return table.arranged(options, aids, self.settings).seated(seats)

    def fold(self, table: Table) -> Table:
        raise ValueError("a table is made only once")


class Configured(Model):
    event: Literal["configured"] = "configured"
    options: Json
    aids: Json
    settings: Settings

    def fold(self, table: Table) -> Table:
        options, aids = (
            read(table.game.options, self.options, "options"),
            read(table.game.aids, self.aids, "aids"),
        )
        return table.arranged(options, aids, self.settings).but(clocks_from=table.now.at)


def _with_players(table: Table, seats: tuple[Seat, ...]) -> Table:
    """Notes that the holders of these seats have played."""
    played = (*table.played, *(Played(seat.id, seat.name, seat.member) for seat in seats if seat.name))
    # Someone who is renamed is still one player.
    return table.but(played=tuple({(each.seat, each.member): each for each in played}.values()))


class Seated(Model):
    """A seat as it now is: taken, handed over, emptied, given another key, left or returned to."""

    event: Literal["seated"] = "seated"
    seat: Seat

    def fold(self, table: Table) -> Table:
        seat, before = self.seat, table.seat(self.seat.id)
        if seat.name is not None:
            # Done in the fold so that it also holds for logs from before names were kept apart.
            name = distinct_name(seat.name, seat.id, table.seats)
            seat = seat.model_copy(update={"name": name})
        seats = tuple(seat if s is before else s for s in table.seats) if before else (*table.seats, seat)
        table = table.seated(seats)
        if table.started and table.outcome is None:
            table = _with_players(table, (seat,))
        if seat.present and before and not before.present:
            table = table.but(clocks_from=table.now.at, votes_from=table.now.at)
        return table


class Unseated(Model):
    event: Literal["unseated"] = "unseated"
    seat: str

    def fold(self, table: Table) -> Table:
        return table.seated(tuple(seat for seat in table.seats if seat.id != self.seat))


class Dealt(Model):
    event: Literal["dealt"] = "dealt"
    header: Json

    def fold(self, table: Table) -> Table:
        header = read(table.game.header, self.header, "header")
        return table.but(header=header, state=table.game.begin(header))


class Started(Model):
    event: Literal["started"] = "started"

    def fold(self, table: Table) -> Table:
        return _with_players(table, table.seats).but(started=table.now, clocks_from=table.now.at)


def _with_quoters(table: Table) -> Table:
    if not table.in_class or len(quoted := table.game.quoted(table.state)) == len(table.quoters):
        return table
    new = (table.member_at(each.seat) for each in quoted[len(table.quoters) :])
    return table.but(quoters=(*table.quoters[: len(quoted)], *new))


class Moved(Model):
    event: Literal["moved"] = "moved"
    move: Json

    def fold(self, table: Table) -> Table:
        move = table.game.read_move(self.move)
        state, moves, revision = table.game.apply(table.state, move), table.moves, table.revision
        if isinstance(table.game, ScriptedGame) and (erased := table.game.erasures(moves, move)):
            moves, revision = tuple(erased.get(n, old) for n, old in enumerate(moves)), revision + 1
        made = (*table.made, MoveMade(*table.now, table.member_at(move.seat)))
        return _with_quoters(table.but(state=state, moves=(*moves, move), made=made, revision=revision))


class Undone(Model):
    event: Literal["undone"] = "undone"
    keep: int

    def fold(self, table: Table) -> Table:
        moves = table.moves[: self.keep]
        table = table.but(
            state=reduce(table.game.apply, moves, table.game.begin(table.header)),
            moves=moves,
            made=table.made[: self.keep],
            undone=table.version,
            revision=table.revision + 1,
            clocks_from=table.now.at,
        )
        return _with_quoters(table)


class Proposed(Model):
    event: Literal["proposed"] = "proposed"
    question: Question

    def fold(self, table: Table) -> Table:
        return table.but(votes=(*table.votes, Vote(self.question, table.now, len(table.moves))))


class Voted(Model):
    event: Literal["voted"] = "voted"
    vote: int
    seat: str
    agree: bool

    def fold(self, table: Table) -> Table:
        def marked(vote: Vote) -> Vote:
            return replace(vote, ballots=(*vote.ballots, (self.seat, self.agree)))

        return table.but(votes=tuple(marked(vote) if vote.id == self.vote else vote for vote in table.votes))


class Closed(Model):
    event: Literal["closed"] = "closed"
    vote: int

    def fold(self, table: Table) -> Table:
        held_up = any(v.id == self.vote and v.question.kind in ("game", "undo") for v in table.votes)
        if any(v.id == self.vote and v.question.kind == "game" for v in table.votes):
            table = table.but(answered_at=len(table.moves))
        votes = tuple(vote for vote in table.votes if vote.id != self.vote)
        return table.but(votes=votes, clocks_from=table.now.at if held_up else table.clocks_from)


class Said(Model):
    event: Literal["said"] = "said"
    id: int
    name: str | None = None
    text: str
    by: str | None = None
    """The member who said it."""
    about: tuple[str, ...] | None = None
    """The members whom a notice names."""

    def line(self) -> TalkLine:
        return {"id": self.id, "name": self.name, "text": self.text}

    def fold(self, table: Table) -> Table:
        return table.but(talk=(*table.talk[1 - RECENT_TALK :], Utterance(self.line(), self.by, self.about)))


class Bounded(Model):
    event: Literal["bounded"] = "bounded"
    kind: Literal["line", "veil"]
    text: str
    remove: bool = False

    def fold(self, table: Table) -> Table:
        others = tuple(boundary for boundary in table.boundaries if boundary != (self.kind, self.text))
        return table.but(boundaries=others if self.remove else (*others, (self.kind, self.text)))


class Paused(Model):
    event: Literal["paused"] = "paused"
    paused: bool

    def fold(self, table: Table) -> Table:
        return table.but(paused=self.paused, clocks_from=table.now.at, votes_from=table.now.at)


class LockTurned(Model):
    event: Literal["lock"] = "lock"
    locked: bool

    def fold(self, table: Table) -> Table:
        return table.but(locked=self.locked)


class RoundSet(Model):
    event: Literal["round"] = "round"
    round: Round

    def fold(self, table: Table) -> Table:
        return table.but(rounds=(*table.rounds, self.round))


class Kept(Model):
    """Changes nothing but the time of the latest change, which puts off expiry."""

    event: Literal["kept"] = "kept"

    def fold(self, table: Table) -> Table:
        return table


class Rematched(Model):
    event: Literal["rematched"] = "rematched"
    table: str | None = None
    """None only where a migration found that the next game had been deleted."""

    def fold(self, table: Table) -> Table:
        return table.but(rematch=self.table)
