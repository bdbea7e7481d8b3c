"""Makes a speech from the plot's words and from passages of stock that fit and have not been said."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from revels.bots.exiles.memory import Memory
from revels.bots.exiles.stock import POOLS, Passage
from revels.games.contract import Json
from revels.games.exiles.plots.reading import SLOT
from revels.games.exiles.script import LONGEST_QUOTATION, quotes
from revels.games.exiles.state import Ref, hero_of
from revels.games.exiles.stock import reference
from revels.games.exiles.subjects import is_clear_of

_ROYALS = {"duke": "the Duke", "amanda": "Amanda"}
_VOCATIVE = re.compile(r", \{you\}(?=[.,:;?!])")
_NAMED_LATELY = 4
"""For this many lines after someone has been called by name, a passage does without it where it can."""


class Given(NamedTuple):
    """Words that are not drawn, such as the plot's."""

    text: str


Part = str | Sequence[str] | Given
"""A pool, or several in order of preference. Pools that are joined by "+" are drawn from as one."""


class Words(NamedTuple):
    text: str = ""
    stock: str = ""
    quotes: tuple[str, ...] = ()

    def fields(self, *aims: str) -> Json:
        """For a move. Its aims are noted in `stock` too, so that they are remembered."""
        stock = " ".join([*self.stock.split(), *(f"!{aim}" for aim in aims)])
        return {"text": self.text, "stock": stock, **({"quotes": list(self.quotes)} if self.quotes else {})}


class Wording:
    """For one seat's words to one character. A player's name or words are referred to, and never copied."""

    def __init__(self, memory: Memory, seat: str, to: Ref | None = None, **slots: Ref | str) -> None:
        self._memory = memory
        state = memory.state
        recent = memory.scene[-_NAMED_LATELY:]
        self._named = any(line.kind == "speech" and to in line.sources for line in recent)
        every = {
            "me": state.stage[seat].part if seat in state.stage else hero_of(seat),
            "patron": _ROYALS[memory.character(seat).side],
            **self._sheet(seat, "my_"),
            **({"you": to} if to else {}),
            **(self._sheet(to.seat, "") if to and to.what == "hero" else {}),
            **slots,
        }
        self._slots = {slot: each for slot, each in every.items() if self._repeatable(each)}

    def _sheet(self, seat: str, prefix: str) -> dict[str, Ref]:
        """The parts that a hero still has. One that has been paid is offered as `lost_token` and so on."""
        if (hero := self._memory.state.heroes.get(seat)) is None:
            return {}
        costs = Ref("loyalty", seat), Ref("legacy", seat), Ref("token", seat)
        parts = {f"{prefix}{'lost_' * (n < hero.paid)}{cost.what}": cost for n, cost in enumerate(costs)}
        return parts | {f"{prefix}exile": Ref("exile", seat)}

    def _repeatable(self, slot: Ref | str) -> bool:
        if isinstance(slot, str) or slot.what in ("hero", "npc"):
            return True
        state = self._memory.state
        words = "".join(quote["text"] for quote in quotes(state, (slot,)))
        return 0 < len(words) <= LONGEST_QUOTATION and is_clear_of(words, state.avoided)

    def _fitting(self, pools: str) -> list[Passage]:
        avoided, slots = self._memory.state.avoided, self._slots.keys()
        return [
            passage
            for pool in pools.split("+")
            for passage in POOLS.get(pool, ())
            if passage.slots <= slots and passage.subjects.isdisjoint(avoided)
        ]

    def _choices(self, part: Part, *, again: bool) -> list[Passage]:
        if isinstance(part, Given):
            return [Passage("", part.text, frozenset(SLOT.findall(part.text)), frozenset())]
        for pools in [part] if isinstance(part, str) else part:
            if found := [
                each for each in self._fitting(pools) if again or each.name not in self._memory.used
            ]:
                return found
        return []

    def _draw(self, parts: Sequence[Part], *, again: Sequence[bool]) -> Words:
        """A passage from each part that has one. `again` lets each in turn use one that has been said."""
        drawn: list[Passage] = []
        named = any(isinstance(part, Given) and "{you}" in part.text for part in parts)
        for part in parts:
            choices = next(filter(None, (self._choices(part, again=each) for each in again)), [])
            choices = [each for each in choices if each not in drawn]
            # Nobody is called by name twice in one breath.
            if named or any("you" in each.slots for each in drawn):
                choices = [each for each in choices if "you" not in each.slots] or choices
            drawn += [self._memory.rng.choice(choices)] if choices else []
        return self._joined(drawn)

    def _joined(self, passages: Sequence[Passage]) -> Words:
        sources: list[str] = []

        def fill(slot: re.Match[str]) -> str:
            value = self._slots[slot[1]]
            if isinstance(value, str):
                return value
            sources.append(reference(value))
            return "{}"

        # Verse keeps its names, for the metre.
        texts = [each.text for each in passages]
        texts = [_VOCATIVE.sub("", text) if self._named and "\n" not in text else text for text in texts]
        texts = [SLOT.sub(fill, text) for text in texts]
        # A slot such as "the Duke" may begin a passage.
        texts = [text[:1].upper() + text[1:] for text in texts]
        joint = "\n" if any("\n" in text for text in texts) else " "
        return Words(joint.join(texts), " ".join(each.name for each in passages if each.name), tuple(sources))

    def fresh(self, *parts: Part) -> Words:
        """A passage from each part that has one left. It is blank if none has."""
        return self._draw(parts, again=[False])

    def surely(self, *parts: Part) -> Words:
        """As `fresh`. Once the stock runs out, passages return, but if possible in a new combination."""
        said = {line.text for line in self._memory.lines}
        for attempt in range(200):
            words = self._draw(parts, again=[True] if attempt else [False, True])
            if words.text not in said:
                break
        return words
