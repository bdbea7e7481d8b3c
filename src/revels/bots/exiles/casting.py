"""X2 to X4: a bot makes its hero, and writes its neighbour's Exile."""

from revels.bots.exiles.memory import Memory
from revels.bots.exiles.stock import PERSONAS, POOLS
from revels.bots.exiles.wording import Wording
from revels.bots.protocol import Intent
from revels.games.contract import Json
from revels.games.exiles import heroes, scenes
from revels.games.exiles.plots.model import SIDES

EXILES = "+".join(pool for pool in POOLS if pool.startswith("exile.") and pool.endswith(".cause"))


def _hero(memory: Memory, seat: str) -> Json:
    """Unlike the other bots' in temperament if it can be, and on the side that has fewer of them."""
    state, rng = memory.state, memory.rng
    others = [memory.character(other) for other in memory.bots if other in state.heroes]
    taken = {scenes.npc_key(hero.name) for hero in state.heroes.values()} | {npc.key for npc in state.cast}

    def drawbacks(key: str) -> tuple[bool, ...]:
        persona = PERSONAS[key]
        return (
            scenes.npc_key(persona.sheet["name"]) in taken or key in (other.persona for other in others),
            not persona.subjects.isdisjoint(state.avoided),
            persona.temperament in (other.temperament for other in others),
        )

    key = min(rng.sample(list(PERSONAS), len(PERSONAS)), key=drawbacks)
    side = min(rng.sample(SIDES, 2), key=[other.side for other in others].count)
    gifts: Json = dict(zip(PERSONAS[key].gifts, (4, 3, 2, 1), strict=True))
    return {"seat": seat, "move": "create", **PERSONAS[key].sheet, **gifts, "stock": f"{key} {side}"}


def casting(memory: Memory) -> Intent | None:
    state = memory.state
    for seat in memory.bots:
        if not heroes.bar_create(state, seat):
            return Intent(_hero(memory, seat), 0.5, unobtrusive=True)
    for seat in memory.bots:
        for hero in heroes.exiles_due(state, seat):
            words = Wording(memory, seat).surely(EXILES)
            return Intent(
                {"seat": seat, "move": "exile", "hero": hero, **words.fields()}, 1, unobtrusive=True
            )
    return None
