"""A quarrel, up to the challenge: the bots say what they want, and a person agrees, bargains or refuses.

A bot whose wish is refused fights for it. It never fights a person who has agreed with it.
"""

from revels.bots.exiles import agenda, quarrels, staging
from revels.bots.exiles.agenda import Topic
from revels.bots.exiles.memory import Memory
from revels.bots.exiles.wording import Given, Part
from revels.games.contract import Json
from revels.games.exiles import course, reckoning
from revels.games.exiles.course import Beat
from revels.games.exiles.plots.model import SIDES, Stake
from revels.games.exiles.state import Line

REFUSAL = {"id": "refuse", "text": "No. Let it stay as it is."}
_STANDING_FIRM = (
    "I have given my answer, and I stand by it.",
    "I have heard you out, and I think as I did.",
    "It is well argued, and my answer is the same.",
    "I have weighed that already, and I stay as I am.",
    "It is too late to turn me. My mind is made up.",
)
"""By act."""


class Quarrel:
    def __init__(self, memory: Memory, beat: Beat) -> None:
        self.memory, self.aim = memory, staging.scene_aim(memory, beat)
        state, stakes = memory.state, course.stakes_in(memory.story, beat.scene, memory.act)
        self.stakes = {memory.name_of(stake): stake for stake in stakes if stake.reply}
        self.since = max(state.act.since, memory.story.since)
        self.replies: list[Line] = [
            line
            for line in memory.lines
            if line.id > self.since and line.reply in (*self.stakes, REFUSAL["id"])
        ]
        self.wants: dict[str, Stake] = {}
        """One bot for each side, and the stake that it pleads for. Those on stage come first."""
        ranked = sorted(
            (seat for seat in memory.bots if seat in state.living()),
            key=lambda seat: (not self.plea_of(seat), not state.plays_hero(seat), seat in state.act.served),
        )
        for seat in ranked:
            side = memory.character(seat).side
            stake = next((each for each in self.stakes.values() if each.side == side and each.plea), None)
            if stake and stake not in self.wants.values():
                self.wants[seat] = stake

    def plea_of(self, seat: str) -> Line | None:
        return self.memory.did("pleads", seat, since=self.since)

    def _offered(self, last: Line | None) -> list[Json]:
        """A person who has answered already may stand firm, or change sides."""
        stakes = sorted(self.stakes.items(), key=lambda each: (*SIDES, None).index(each[1].side))
        if last and last.reply:
            firm: Json = {"id": last.reply, "text": _STANDING_FIRM[self.memory.act - 1]}
            others: list[Json] = [{"id": n, "text": s.reply} for n, s in stakes if s.side and n != last.reply]
            return [firm, *others[:3]]
        offered: list[Json] = [{"id": name, "text": stake.reply} for name, stake in stakes]
        return (
            offered[:4] if len({stake.side for _, stake in stakes} - {None}) > 1 else [*offered[:3], REFUSAL]
        )

    def _plead(self, seat: str, to: str, *, asking: bool) -> Json:
        memory, stake = self.memory, self.wants[seat]
        topic, parts = agenda.greeting(memory, seat, to), list[Part]()
        countering = any(map(self.plea_of, self.wants.keys() - {seat}))
        # There is no time for pleasantries in a short play, or with the other side already heard.
        if (countering or memory.state.options.short) and "introduces" not in topic.aims:
            topic = Topic(("greets",))
        if countering:
            parts.append(
                "counters.late" if self.replies else f"counters.{memory.voice(seat)}+counters.anyone"
            )
        parts.append(Given(f"You know what I want: {stake.aim}." if self.plea_of(seat) else stake.plea or ""))
        topic = topic.then(self.aim, *parts).then("pleads")
        if set(memory.heroes) >= set(memory.bots).intersection(memory.state.living()):
            topic = topic.then("all_meet")
        if not asking:
            return agenda.say(memory, seat, to, topic, passage=memory.name_of(stake))
        replies = self._offered(self.replies[-1] if self.replies else None)
        topic = topic.then("presses", "presses")
        return agenda.say(memory, seat, to, topic, passage=memory.name_of(stake), replies=replies)

    def _crossing(self) -> Json | None:
        """Once in a play, a bot that has fought one person twice running changes places with its rival.

        Otherwise a person who keeps to one side would have the same opponent in every act.
        """
        memory, state = self.memory, self.memory.state
        fights = [(each.challenger, each.defender) for each, _ in reckoning.recent(state)]
        against = [fight for fight in fights if fight[0] in memory.bots and fight[1] in memory.people][-2:]
        if len(against) < 2 or against[0] != against[1] or memory.turncoats:
            return None
        (foe, person), pair = against[0], self.wants.keys() - memory.situation.stand_ins
        # An oath of friendship is not broken in the act in which it was sworn.
        busy = any(memory.did(aim, since=self.since) for aim in ("pleads", "promises"))
        if busy or len(pair) < 2 or foe not in pair or not state.plays_hero(person):
            return None
        (rival,) = pair - {foe}
        for seat in (foe, rival):
            if not state.plays_hero(seat):
                return staging.hero_entrance(memory, seat)
        seat, to, aim = (rival, foe, "crosses") if memory.did_here("wavers") else (foe, person, "wavers")
        topic = Topic((self.aim, "greets", aim), (f"{aim}.{memory.voice(seat)}",))
        return agenda.say(memory, seat, to, topic, passage=aim)

    def _opening(self) -> Json | None:
        """Both sides plead before the question is put, or else one pleads alone."""
        memory, state = self.memory, self.memory.state
        first = next(iter(self.wants))
        if not state.plays_hero(first):
            return staging.hero_entrance(memory, first)
        to = agenda.hearer(memory, first)
        together = memory.scene[0].id % 2 or to not in memory.people
        # The first quarrel that the bots get to plead brings all the heroes together.
        company = memory.bots if not memory.did("all_meet") else self.wants if together else ()
        for seat in company:
            if not state.plays_hero(seat) and (move := staging.hero_entrance(memory, seat)):
                return move
        present = [seat for seat in self.wants if state.plays_hero(seat)]
        since = memory.fought_here.line if memory.fought_here else memory.scene[0].id
        unheard = [seat for seat in present if not memory.did("pleads", seat, since=since)]
        if unheard and (to := agenda.hearer(memory, unheard[0])):
            return self._plead(unheard[0], to, asking=len(unheard) == 1 and to in memory.people)
        # Nobody has agreed or refused. The bots settle it between them, if they can.
        target = next((seat for seat in present if seat != first), to)
        return quarrels.challenge(memory, first, target, self.wants[first]) if target else None

    def _content(self, reply: Line) -> str | None:
        """The bot that has what it wants from this reply. A bargain is struck with its first hearer."""
        chosen = self.stakes.get(reply.reply or "")
        if chosen and not chosen.side:
            return next(line.to.seat for line in self.replies if line.reply == reply.reply and line.to)
        return next((seat for seat, stake in self.wants.items() if stake is chosen), None)

    def _response(self, seat: str, to: str, kind: str, words: Part) -> Json | None:
        """None once it has been made."""
        name = f"{self.replies[-1].reply}.{kind}"
        if any(line.passage == name for line in self.memory.lines if line.id > self.since):
            return None
        return agenda.say(self.memory, seat, to, Topic((self.aim, kind), (words,)), passage=name)

    def _after(self, reply: Line) -> Json | None:
        memory, state, person = self.memory, self.memory.state, reply.seat
        chosen, ally = self.stakes.get(reply.reply or ""), self._content(reply)
        welcome = Given(chosen.welcome) if chosen and chosen.welcome else None
        if ally in memory.heroes and welcome and (move := self._response(ally, person, "welcome", welcome)):
            return move
        opponents = sorted(self.wants.keys() - {ally}, key=lambda seat: (seat not in memory.heroes, seat))
        if not opponents:
            return self._proposal(chosen)
        seat = opponents[0]
        if not state.plays_hero(seat):
            return staging.hero_entrance(memory, seat)
        if not self.plea_of(seat):
            return self._plead(seat, person, asking=True)
        agreed = any(line.seat == person and self._content(line) == seat for line in self.replies)
        retort = Given(chosen.retort) if chosen and chosen.retort else "retorts.refused"
        if move := self._response(seat, person, "retort", "retorts.deserted" if agreed else retort):
            return move
        if not agreed:
            return quarrels.challenge(
                memory, seat, person, self.wants[seat], softly=bool(chosen and not chosen.side)
            )
        if ally and not state.plays_hero(ally):
            return staging.hero_entrance(memory, ally)
        return quarrels.challenge(memory, seat, ally, self.wants[seat]) if ally else None

    def _proposal(self, chosen: Stake | None) -> Json | None:
        """What nobody opposes is put to the table, once."""
        memory = self.memory
        welcome = memory.did_here("welcome")
        if not (chosen and memory.plotted and welcome and welcome.id == memory.state.moves):
            return None
        move = {"seat": welcome.seat, "move": "fact", "fact": chosen.fact, "value": chosen.value}
        return None if memory.situation.answered else move

    def is_spent(self) -> bool:
        """Whether the bots have nothing more to do about it, though it is not settled."""
        unopposed = bool(self.replies) and not self.wants.keys() - {self._content(self.replies[-1])}
        return unopposed or not self.wants

    def move(self) -> Json | None:
        memory = self.memory
        if not self.wants:
            return None
        if self.replies and memory.state.plays_hero(self.replies[-1].seat):
            return self._after(self.replies[-1])
        # It may be the very thing that the Duke or Amanda must not hear.
        return staging.npc_exit(memory) or self._crossing() or self._opening()
