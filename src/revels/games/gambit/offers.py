"""The lists from which prompted seats pick their lines and answers (G9)."""

from functools import cache
from random import Random

from revels import referee
from revels.games.contract import TABLE, TableContext
from revels.games.gambit.cast import SEATS, Seat
from revels.games.gambit.judging import recitation_verdict, spent
from revels.games.gambit.moves import OfferLines
from revels.games.gambit.options import GambitAids
from revels.games.gambit.passages import counts_for, cue_named
from revels.games.gambit.state import Request, State
from revels.referee import Cue
from revels.referee.offers import prompts

LINES = 3


def offer(state: State, context: TableContext[GambitAids], rng: Random) -> OfferLines | None:
    request = state.request
    if not request or state.offer is not None or state.held:
        return None
    prompted = picks_from_list(state, state.turn, context)
    if state.phase == "answer":
        if not prompted or is_asked_by_heart(request, context.aids):
            return None
        verdict = recitation_verdict(request)
        last_act, sensitive = context.aids.last_act, context.aids.sensitive
        sequels = referee.offer_sequels(verdict, rng, last_act=last_act, sensitive=sensitive)
        return OfferLines(seat=TABLE, lines=tuple(sequels), speakers=referee.who_speaks(verdict))
    # A bot picks from the list too if its target will, so that the line is a fair one from the acts studied.
    if not prompted and not (request.by in context.bots and picks_from_list(state, request.target, context)):
        return None
    cues = _lines(state, request, context, rng)
    return OfferLines(
        seat=TABLE,
        lines=tuple(cue.text for cue in cues),
        familiarity=tuple(referee.familiarity(cue.id) for cue in cues),
    )


def picks_from_list(state: State, seat: str, context: TableContext[GambitAids]) -> bool:
    mode = state.options.recitation
    return mode == "prompted" or (mode == "by_heart" and seat in context.aids.prompted)


def is_asked_by_heart(request: Request, aids: GambitAids) -> bool:
    assert request.line
    return any(cue_named(name).text == request.line.text for name in aids.by_heart)


def _lines(state: State, request: Request, context: TableContext[GambitAids], rng: Random) -> list[Cue]:
    """Best known first. A line that is due is among them, and a bot is left no other."""
    seat, aids, used = request.by, context.aids, spent(state)
    heard = {past.line.text for past in state.requests if past.line}

    def usable(cue: Cue) -> bool:
        unspent = all(cue.span[1] <= start or stop <= cue.span[0] for start, stop in used)
        return unspent and cue.act <= aids.last_act and (aids.sensitive or not cue.sensitive)

    chosen = [cue for cue in map(cue_named, aids.lines) if counts_for(seat, cue) and usable(cue)]
    if chosen:
        rng.shuffle(chosen)
        offered = sorted(chosen, key=lambda cue: cue.text in heard)[:LINES]
        missed = [cue for cue in chosen if cue.sequel_id in state.missed]
    else:
        offered = referee.offer_lines(seat, rng, last_act=aids.last_act, spent=used, sensitive=aids.sensitive)
        missed = [cue for line in state.missed if (cue := _cues_before(seat).get(line)) and usable(cue)]
    by_heart = [cue for cue in map(cue_named, aids.by_heart) if cue in chosen]
    due = next((cue for cue in (*by_heart, *missed) if cue.text not in heard), None)
    if due and seat in context.bots:
        # It would be wasted on another bot, with nobody guessing along.
        return [due] if aids.guessing or request.target not in context.bots else offered
    if due and due not in offered:
        band = referee.familiarity(due.id)
        replaced = max(offered, key=lambda cue: referee.familiarity(cue.id) == band, default=None)
        offered = [due, *(cue for cue in offered if cue is not replaced)]
    return sorted(offered, key=lambda cue: cue.fame)


def can_return(line: str, aids: GambitAids) -> bool:
    """Whether a table with these aids could offer the cue of a line that was missed."""
    cues = map(cue_named, aids.lines) if aids.lines else (_cues_before(seat).get(line) for seat in SEATS)
    return any(cue and cue.sequel_id == line and cue.act <= aids.last_act for cue in cues)


@cache
def _cues_before(seat: Seat) -> dict[str, Cue]:
    """The lines that a seat may be offered, by the line that follows each."""
    return {cue.sequel_id: cue for cue in (*referee.cues(seat), *prompts(seat))}
