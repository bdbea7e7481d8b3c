"""What a seat sees. The view holds only the end of each list that grows; the pages here hold the rest."""

from revels.games.exiles import edits, ending, facts, oaths, prompts, scenes, stock, story_views
from revels.games.exiles.conflicts import COSTS
from revels.games.exiles.legal import RECENT_OATHS
from revels.games.exiles.live import waits
from revels.games.exiles.offers import offers, price, untold_loss
from revels.games.exiles.questions import sheet_refs
from revels.games.exiles.reckoning import reckoning
from revels.games.exiles.script import (
    line_at,
    name_of,
    place_of,
    playing,
    quotes,
    render,
    speaker_of,
    text_at,
    text_of,
    words_of,
)
from revels.games.exiles.shapes import (
    ConflictView,
    CurtainView,
    ExilesPrivate,
    ExilesPublic,
    HeroView,
    NpcView,
    OathView,
    Quote,
    ScriptLine,
    ScriptPage,
    SideView,
)
from revels.games.exiles.state import AMANDA, DUKE, Conflict, Line, Ref, State

RECENT_LINES = 20


def private(state: State, caller: str | None) -> ExilesPrivate:
    seat = caller if caller in state.seats else None
    own = None if seat is None or seat in state.away else offers(state, seat)
    return {
        "seat": seat,
        "prompt": prompts.prompt(state, seat),
        "offers": own,
        "story": story_views.story_view(state, seat),
        "replies": story_views.replies(state, seat),
        "stakes": story_views.stakes(state, seat),
    }


def public(state: State) -> ExilesPublic:
    owing = scenes.owing(state) if state.phase == "play" else []
    sworn = len(state.oaths)
    return {
        "moves": state.moves,
        "seats": list(state.seats),
        "phase": state.phase,
        "begun": state.begun,
        "title": text_at(state, state.title),
        "act": state.act.number,
        "scene": state.act.scenes if state.scene else None,
        "scene_done": bool(state.scene and state.scene.done),
        "scenes": state.act.scenes,
        "awaited": [wait.seat for wait in waits(state)],
        "heroes": [_hero(state, each, each in owing) for each in state.seats if each in state.heroes],
        "stage": [
            {
                "seat": each,
                "name": words_of(state, role.part),
                "hero": role.is_hero,
                "npc": None if role.is_hero else role.part.number,
                "divine": state.score(role.part, "divine"),
            }
            for each, role in state.stage.items()
        ],
        "conflict": _conflict(state, state.conflict) if state.conflict else None,
        "needs": prompts.needs(state),
        "warning": prompts.warning(state),
        "waivers": sorted(state.act.waivers),
        "oaths": [oath_view(state, n + 1) for n in range(max(0, sworn - RECENT_OATHS), sworn)],
        "oath_count": sworn,
        "cast": [npc_view(state, number) for number in (DUKE, AMANDA, *reversed(state.recent_npcs))],
        "cast_count": len(state.cast),
        "script": script_page(state, limit=RECENT_LINES),
        "corrections": state.corrections,
        "corrected": state.corrected,
        "curtain": curtain(state),
    }


def script_page(state: State, *, limit: int, before: int | None = None, npc: int | None = None) -> ScriptPage:
    """The last lines before the id `before`, or only those that one NPC spoke."""
    stop = len(state.script) if before is None else place_of(state, before)
    if npc is None:
        lines, earlier = state.script.before(stop, limit), stop > limit
    else:
        part = Ref("npc", number=npc)
        said = [line for line in state.script.before(stop, stop) if line.speaker == part and line.text]
        lines, earlier = said[-limit:], len(said) > limit
    return {"lines": [line_view(state, line) for line in lines], "earlier": earlier}


def line_view(state: State, line: Line) -> ScriptLine:
    has_words = edits.has_words(state, line)
    return {
        "id": line.id,
        "act": line.act,
        "scene": line.scene,
        "kind": line.kind,
        "seat": line.seat,
        "note": render(state, line.note),
        "text": text_of(state, line),
        "speaker": words_of(state, speaker) if (speaker := speaker_of(line)) else None,
        "to": words_of(state, line.to) if line.to else None,
        "tack": line.tack,
        "want": line.want,
        "quotes": quotes(state, line.note),
        "news": list(line.news),
        "struck": line.struck,
        "strikable": has_words,
        "rewordable": bool(line.stock) and not stock.bar_reword(line),
        "amender": line.writer if has_words and not edits.bar_amend(state, line.writer, line) else None,
        "objectors": list(line.objectors) if has_words else [],
    }


def _hero(state: State, seat: str, owes: bool) -> HeroView:
    hero = state.heroes[seat]
    name: list[Quote] = [{"line": hero.sheet, "part": "name", "text": hero.name}] if hero.name else []
    return {
        "seat": seat,
        "name": name_of(state, seat),
        "named": bool(hero.name),
        "blade": hero.blade,
        "policy": hero.policy,
        "temper": hero.temper,
        "divine": hero.divine,
        "loyalty": hero.loyalty,
        "legacy": hero.legacy,
        "token": hero.token,
        "paid": [cost for cost, _, _ in COSTS[: hero.paid]],
        "quotes": name + quotes(state, tuple(sheet_refs(seat).values())),
        "loss": untold_loss(state, seat),
        "exile": None if hero.exile is None else text_at(state, hero.exile),
        "exiled_by": hero.exiled_by,
        "wants_another": hero.wants_another,
        "fallen": hero.fallen,
        "dead": hero.dead,
        "redeemed_by": hero.redeemed_by,
        "away": seat in state.away,
        "in_play": state.in_play(seat),
        "owes": owes,
    }


def _conflict(state: State, conflict: Conflict) -> ConflictView:
    tied = conflict.step == "tie"
    attack = state.score(state.stage[conflict.challenger].part, conflict.gift)
    scores = conflict.scores or (attack, None)
    counter = facts.counter_stake(state, conflict) if conflict.step == "defend" else conflict.counter

    def side(seat: str, challenging: bool) -> SideView:
        return {
            "seat": seat,
            "name": playing(state, seat),
            "gift": conflict.gift if challenging else conflict.answer,
            "score": scores[0] if challenging else scores[1],
            "price": price(state, seat) if tied else None,
            "declined": tied and challenging and conflict.asked != seat,
        }

    return {
        "line": conflict.line,
        "want": line_at(state, conflict.line).want,
        "stake": story_views.stake_view(conflict.stake) if conflict.stake else None,
        "counter": story_views.stake_view(counter) if counter else None,
        "step": conflict.step,
        "asked": conflict.asked,
        "challenger": side(conflict.challenger, True),
        "defender": side(conflict.defender, False),
        "winner": conflict.winner,
        "paid": price(state, conflict.winner, just_paid=True) if conflict.winner and conflict.paid else None,
    }


def oath_view(state: State, number: int) -> OathView:
    oath = state.oaths[number - 1]
    line = line_at(state, oath.line)
    closed = oaths.bar_forsworn(state, oath)
    return {
        "number": number,
        "line": oath.line,
        "seat": oath.seat,
        "name": name_of(state, oath.seat),
        "text": text_of(state, line),
        "struck": line.struck,
        "act": line.act,
        "hearers": [words_of(state, part) for part in oath.hearers],
        "binds": oaths.believers(state, oath),
        "found": oath.found,
        "if_broken": None if closed else oaths.divine_after(state, oath, "broken"),
        "if_false": None if closed else oaths.divine_after(state, oath, "false"),
    }


def npc_view(state: State, number: int) -> NpcView:
    npc, part = state.cast[number], Ref("npc", number=number)
    return {
        "number": number,
        "name": npc.name,
        "score": npc.score,
        "appeared": npc.appeared,
        "played_by": next((seat for seat, role in state.stage.items() if role.part == part), None),
        "said": npc.said,
        "sayings": [text for line in npc.sayings if (text := text_at(state, line))],
    }


def curtain(state: State) -> CurtainView | None:
    if state.ruler is None:
        return None
    return {
        "ruler": words_of(state, ending.ruler_part(state.ruler)),
        "line": list(state.ducal_line),
        "verdicts": [
            {
                "seat": seat,
                "won": bool(ending.claims(state, seat)),
                "why": ending.verdict(state, seat),
                "reckoning": reckoning(state, seat),
            }
            for seat in filter(state.in_play, state.seats)
        ],
    }
