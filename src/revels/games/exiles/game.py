"""Exiles as a `Game`."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random

from revels.games.contract import (
    TABLE,
    Json,
    Outcome,
    ScriptedGame,
    Submission,
    Summary,
    TableContext,
    Wait,
    read,
)
from revels.games.contract.playscript import Play
from revels.games.contract.words import Words
from revels.games.exiles import describing, edits, ending, heroes, legal, live, rules, story, views
from revels.games.exiles.moves import AnyMove, Attendance, ExilesHeader, ExilesMove, StrikeWords
from revels.games.exiles.options import GIFTS, ExilesAids, ExilesOptions
from revels.games.exiles.player_words import player_words
from revels.games.exiles.playscript import play_of
from revels.games.exiles.shapes import ExilesPrivate, ExilesPublic, ExilesView
from revels.games.exiles.state import ACTS, State


class Exiles(ScriptedGame[State, AnyMove, ExilesView, ExilesHeader, ExilesOptions, ExilesAids]):
    name = "exiles"
    title = "Exiles"
    tagline = "A play of your own in five acts, for one to six."
    seat_range = (heroes.FEWEST, heroes.MOST)
    rule_letter = "X"
    seat_rule = "X1"
    options = ExilesOptions
    aids = ExilesAids
    header = ExilesHeader
    move_type = ExilesMove
    view_type = ExilesView
    acts = ACTS

    def set_up(self, options: ExilesOptions, seats: Sequence[str], rng: Random) -> ExilesHeader:
        source = story.source_of(options.plot) if options.plot and options.plot != "draw" else None
        return read(ExilesHeader, {"options": options, "seats": seats, "plot_file": source}, "game")

    def begin(self, header: ExilesHeader) -> State:
        return rules.begin(header)

    def apply(self, state: State, move: AnyMove) -> State:
        return rules.apply(state, move)

    def seats(self, state: State) -> Sequence[str]:
        return state.seats

    def legal(self, state: State, seat: str) -> list[Json]:
        return legal.legal(state, seat)

    def public(self, state: State) -> ExilesPublic:
        return views.public(state)

    def private(self, state: State, seat: str | None) -> ExilesPrivate:
        return views.private(state, seat)

    def character_name(self, state: State, seat: str) -> str | None:
        return state.heroes[seat].name or None if seat in state.heroes else None

    def outcome(self, state: State) -> Outcome | None:
        return ending.outcome(state)

    def report(self, state: State) -> Json:
        return {
            "heroes": {
                seat: {gift: getattr(hero, gift) for gift in GIFTS}
                | {"fallen": hero.fallen, "dead": hero.dead, "redeemed": hero.redeemed_by is not None}
                for seat in state.seats
                if (hero := state.heroes.get(seat))
            }
        }

    def describe(self, header: ExilesHeader, moves: Sequence[AnyMove]) -> Iterable[str]:
        return describing.describe(header, moves)

    def submit(self, state: State, move: AnyMove, context: TableContext[ExilesAids]) -> Submission:
        return live.submit(state, move, context)

    def prompted_at(self, state: State, move: AnyMove) -> int:
        return live.prompted_at(state, move)

    def waits(self, state: State) -> Sequence[Wait]:
        return live.waits(state)

    def summary(self, state: State) -> Summary:
        return {"act": state.act.number if state.begun else None}

    def player_words(self, state: State, moves: Sequence[AnyMove]) -> Iterable[Words]:
        return player_words(state, moves)

    def playscript(self, state: State, players: Mapping[str, str]) -> Play:
        return play_of(state, players)

    def awaits_proposal(self, state: State) -> bool:
        return live.awaits_proposal(state)

    def rewind(
        self, moves: Sequence[AnyMove], seats: frozenset[str], context: TableContext[ExilesAids]
    ) -> int:
        return live.rewind(moves, seats)

    def chance(self, state: State, context: TableContext[ExilesAids], rng: Random) -> AnyMove | None:
        return story.table_move(state, context.boundaries, rng)

    def attend(self, state: State, seat: str, *, present: bool) -> AnyMove | None:
        if present != (seat in state.away):
            return None
        return Attendance(seat=TABLE, move="back" if present else "away", player=seat)

    def join(self, state: State, seat: str) -> AnyMove:
        return Attendance(seat=TABLE, move="join", player=seat)

    def strike(self, state: State, line: int, part: str | None = None) -> AnyMove:
        return edits.striking(state, line, part)

    def erasures(self, moves: Sequence[AnyMove], move: AnyMove) -> Mapping[int, AnyMove]:
        return edits.erasures(moves, move) if isinstance(move, StrikeWords) else {}
