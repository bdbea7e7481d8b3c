"""Miranda's Gambit as a `Game`."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random

from revels.games.contract import Game, Json, Outcome, Quoted, Submission, Summary, TableContext, Wait
from revels.games.contract.words import Words
from revels.games.gambit import deals, describing, legal, live, pace, rules, turns, undo, views
from revels.games.gambit.cast import SEATS
from revels.games.gambit.moves import Answer, AnyMove, GambitHeader, GambitMove, Recite, recorded
from revels.games.gambit.options import PRESETS, GambitAids, Options
from revels.games.gambit.player_words import player_words, without_words
from revels.games.gambit.quoted import quoted
from revels.games.gambit.shapes import GambitPrivate, GambitPublic, GambitView
from revels.games.gambit.state import State


class Gambit(Game[State, AnyMove, GambitView, GambitHeader, Options, GambitAids]):
    name = "gambit"
    title = "Miranda’s Gambit"
    tagline = "Tricks, trades and lines from The Tempest, for four."
    rule_letter = "G"
    characters = SEATS
    seat_range = (1, 4)
    secret = True
    stand_ins = True
    options = Options
    presets = PRESETS
    header = GambitHeader
    move_type = GambitMove
    view_type = GambitView
    aids = GambitAids
    seat_aids = frozenset({"prompted"})
    acts = 3

    def set_up(self, options: Options, seats: Sequence[str], rng: Random) -> GambitHeader:
        return rules.deal(options, rng)

    def set_up_named(self, options: Options, deal: str) -> GambitHeader:
        return GambitHeader(options=options, deal=deals.deal_named(deal))

    def deal_code(self, header: GambitHeader) -> str:
        return deals.code_of(header.deal)

    def begin(self, header: GambitHeader) -> State:
        return rules.begin(header)

    def apply(self, state: State, move: AnyMove) -> State:
        return rules.apply(state, move)

    def seats(self, state: State) -> Sequence[str]:
        return SEATS

    def legal(self, state: State, seat: str) -> list[Json]:
        return legal.legal(state, seat)

    def public(self, state: State) -> GambitPublic:
        return views.public(state)

    def private(self, state: State, seat: str | None) -> GambitPrivate:
        return views.private(state, seat)

    def view(self, state: State, seat: str | None, *, history: bool = False) -> GambitView:
        return views.view(state, seat, history=history)

    def own_view(self, state: State, seat: str | None) -> GambitView:
        # A view is built afresh, but for the referee's verdicts, which only a request can hold.
        if state.options.recitation != "off" and (state.request or state.requests):
            return super().own_view(state, seat)
        return views.view(state, seat, history=True)

    def outcome(self, state: State) -> Outcome | None:
        return turns.outcome(state)

    def report(self, state: State) -> Json:
        return {
            "legal": legal.legal(state, state.turn),
            "won": {seat: list(state.won[seat]) for seat in SEATS},
        }

    def describe(self, header: GambitHeader, moves: Sequence[AnyMove]) -> Iterable[str]:
        return describing.describe(header, moves)

    def transcript(
        self, header: GambitHeader, moves: Sequence[AnyMove], authors: Sequence[str]
    ) -> Iterable[str]:
        return describing.describe(header, moves, authors)

    def recorded(self, move: AnyMove) -> AnyMove | None:
        return recorded(move)

    def with_verdict(self, state: State, move: AnyMove) -> AnyMove:
        return live.with_verdict(state, move)

    def submit(self, state: State, move: AnyMove, context: TableContext[GambitAids]) -> Submission:
        return live.submit(state, move, context)

    def is_slow(self, state: State) -> bool:
        # During a request, any change may have the referee judge a line or choose lines to offer.
        return state.request is not None

    def prompted_at(self, state: State, move: AnyMove) -> int:
        # One seat moves at a time, so every move but an aside sets a new prompt.
        return 0 if move.move == "finish" else state.prompted_at

    def waits(self, state: State) -> Sequence[Wait]:
        return live.waits(state)

    def is_ruling(self, move: AnyMove) -> bool:
        return isinstance(move, Recite | Answer) and move.accepted is not None

    def player_words(self, state: State, moves: Sequence[AnyMove]) -> Iterable[Words]:
        return player_words(moves)

    def without_words(self, moves: Sequence[AnyMove], line: int) -> Mapping[int, AnyMove]:
        return without_words(moves, line)

    def summary(self, state: State) -> Summary:
        return {"act": state.act}

    def quoted(self, state: State) -> Sequence[Quoted]:
        return quoted(state)

    def acts_studied(self, aids: GambitAids) -> int:
        return aids.last_act

    def rewind(
        self, moves: Sequence[AnyMove], seats: frozenset[str], context: TableContext[GambitAids]
    ) -> int:
        return undo.rewind(moves, seats, context)

    def chance(self, state: State, context: TableContext[GambitAids], rng: Random) -> AnyMove | None:
        return live.chance(state, context, rng)

    def time_out(self, state: State, seat: str) -> AnyMove | None:
        return live.time_out(state, seat)

    def forced(self, state: State) -> AnyMove | None:
        return live.forced(state)

    def alone(self, options: Json) -> Json:
        return options | {"recitation": "prompted"} if options["recitation"] == "table" else options

    def dwell(self, state: State, context: TableContext[GambitAids]) -> float:
        return pace.dwell(state, context)
