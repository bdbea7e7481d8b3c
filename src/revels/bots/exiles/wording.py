"""Makes a speech from the stock: passages that fit the moment and have not been said, with slots filled."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from revels.bots.exiles.memory import Memory
from revels.bots.exiles.stock import POOLS, Passage
from revels.games.contract import Json
from revels.games.exiles.plots import PLOTS
from revels.games.exiles.script import text_at, words_of
from revels.games.exiles.state import Ref, hero_of
from revels.games.exiles.stock import quoted
from revels.games.exiles.subjects import is_clear_of

LONGEST_QUOTATION = 140
_ROYALS = {"duke": "the Duke", "amanda": "Amanda"}

Part = str | Sequence[str]
"""A pool, or several in order of preference. Pools that are joined by "+" are drawn from as one."""


class Words(NamedTuple):
    text: str = ""
    stock: str = ""

    def fields(self, *aims: str) -> Json:
        """For a move. Its aims are noted in `stock` too, so that they are remembered."""
        return {"text": self.text, "stock": " ".join([*self.stock.split(), *(f"!{aim}" for aim in aims)])}


class Wording:
    """For one seat's words to one character."""

    def __init__(self, memory: Memory, seat: str, to: Ref | None = None, **slots: str) -> None:
        self._memory = memory
        state = memory.state
        side = memory.character(seat).side
        self._slots = {
            "me": words_of(state, state.stage[seat].part if seat in state.stage else hero_of(seat)),
            "patron": _ROYALS[side],
            "stake": PLOTS[state.plot].stake if state.plot else "the crown",
            **self._sheet(seat, "my_"),
            **({"you": words_of(state, to)} if to else {}),
            **(self._sheet(to.seat, "") if to and to.what == "hero" else {}),
            **slots,
        }

    def _sheet(self, seat: str, prefix: str) -> dict[str, str]:
        """The parts that a hero still has. One that has been paid is offered as `lost_token` and so on."""
        state = self._memory.state
        if (hero := state.heroes.get(seat)) is None:
            return {}
        costs = {"loyalty": hero.loyalty, "legacy": hero.legacy, "token": hero.token}
        parts = {("lost_" * (n < hero.paid)) + cost: words for n, (cost, words) in enumerate(costs.items())}
        return self.quotations({**parts, "exile": text_at(state, hero.exile)}, prefix)

    def quotations(self, parts: Mapping[str, str], prefix: str = "") -> dict[str, str]:
        """Those of the players' own words that can be repeated."""
        avoided = self._memory.state.avoided
        return {
            prefix + slot: quoted(words)
            for slot, words in parts.items()
            if 0 < len(words) <= LONGEST_QUOTATION and is_clear_of(words, avoided)
        }

    def quoting(self, **parts: str) -> "Wording":
        self._slots |= self.quotations(parts)
        return self

    def _fitting(self, pools: str) -> list[Passage]:
        avoided, slots = self._memory.state.avoided, self._slots.keys()
        return [
            passage
            for pool in pools.split("+")
            for passage in POOLS.get(pool, ())
            if passage.slots <= slots and passage.subjects.isdisjoint(avoided)
        ]

    def _choices(self, part: Part, *, again: bool) -> list[Passage]:
        for pools in [part] if isinstance(part, str) else part:
            if found := [
                each for each in self._fitting(pools) if again or each.name not in self._memory.used
            ]:
                return found
        return []

    def _draw(self, parts: Sequence[Part], *, again: Sequence[bool]) -> Words:
        """A passage from each part that has one. `again` lets each in turn use one that has been said."""
        drawn: list[Passage] = []
        for part in parts:
            choices = next(filter(None, (self._choices(part, again=each) for each in again)), [])
            choices = [each for each in choices if each not in drawn]
            # Nobody is called by name twice in one breath.
            if any("you" in each.slots for each in drawn):
                choices = [each for each in choices if "you" not in each.slots] or choices
            drawn += [self._memory.rng.choice(choices)] if choices else []
        return self._joined(drawn)

    def _joined(self, passages: Sequence[Passage]) -> Words:
        texts = [_sentence_case(each.text.format_map(self._slots)) for each in passages]
        joint = "\n" if any("\n" in text for text in texts) else " "
        return Words(joint.join(texts), " ".join(each.name for each in passages))

    def fresh(self, *parts: Part) -> Words:
        """A passage from each part that has one left. It is blank if none has."""
        return self._draw(parts, again=[False])

    def surely(self, *parts: Part) -> Words:
        """As `fresh`. Once the stock runs out, passages return, but in a speech that has not been made."""
        said = {line.text for line in self._memory.lines}
        for attempt in range(200):
            words = self._draw(parts, again=[True] if attempt else [False, True])
            if words.text not in said:
                return words
        return Words()


def _sentence_case(text: str) -> str:
    """A slot such as "the Duke" may begin a passage."""
    return text[:1].upper() + text[1:]
