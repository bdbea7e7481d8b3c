"""Seeded evenings of everything at once, checked after each step against the test's own account of who was
given what. People join, leave, lose phones, vote, lock, rematch and delete, and the server restarts.
"""

import asyncio
import time
from collections import Counter, defaultdict
from functools import partial
from random import Random
from types import SimpleNamespace

import orjson
import pytest

from revels.games.contract import TABLE
from revels.tables.errors import Locked, PupilsOnly
from revels.tables.model import creation, draft, lobby, move_handlers
from revels.tables.model.events import Moved
from revels.tables.model.keys import Caller
from revels.tables.model.log import Entry, fold
from revels.tables.runtime import bot_moves, scheduler, service
from tests.evening import CHARACTERS
from tests.harness import first_choice, guest
from tests.in_process import App
from tests.web.routes.test_classes import Teacher

DAY = 24 * 3600
NAMES = ["Annabel", "annabel", "Benedick", "Cordelia", "Desdemona"]
GAMES = {"gambit": {"recitation": "off", "act3_turns": 1}, "exiles": {}}


class Evening:
    def __init__(self, app, clock, rng, game, in_class):
        self.app, self.clock, self.rng, self.happened = app, clock, rng, Counter()
        settings = {"pace": 0, "level": 1, "talk": True, "turn_clock": rng.choice([None, 3 * DAY])}
        plan = {"options": GAMES[game], "settings": settings}
        self.teacher = Teacher(app, game, tables=1, **plan) if in_class else None
        self.games = [self.teacher.table(1) if in_class else guest(app).table(game, **plan)]
        self.phones = [guest(app) for _ in range(4)]
        self.callers = {}
        """The phones that the server has met, lost ones included, and how it knows each."""
        self.given, self.links = defaultdict(set), defaultdict(set)
        """By seat: the phones and the tokens that should prove it."""
        self.freed, self.claims, self.deleted = set(), {}, False

    def table(self, game=-1):
        return self.app.call(self.app.service.table, self.games[game])

    def seats_of(self, phone):
        return {seat for seat, phones in self.given.items() if phone in phones}

    def player(self):
        return self.rng.choice([phone for phone in self.phones if self.seats_of(phone)] or self.phones)

    def post(self, phone, route, **body):
        """To any game of the series, as an old slip or link would. Gives the reply, or None if refused."""
        reply = phone.post(f"/api/tables/{self.rng.choice(self.games)}/{route}", json=body)
        assert reply.status_code < 500, reply.text
        return reply.json() if reply.is_success else None

    def act(self, phone, **action):
        reply = phone.try_act(self.games[-1], **action)
        assert reply.status_code < 500, reply.text
        assert not reply.is_success or action["do"] == "vote" or self.seats_of(phone)
        return reply.is_success

    def give(self, seat, phone=None, token=None):
        self.given[seat], self.links[seat] = {phone} - {None}, {token} - {None}
        self.freed.discard(seat)
        self.meet(seat, phone)

    def meet(self, seat, phone):
        if phone and phone not in self.callers:
            held = self.table().seat(seat)
            self.callers[phone] = Caller(player=(held.owner, *held.lent)[-1])

    def any_seat(self):
        return self.rng.choice([seat.id for seat in self.table().seats] or ["none"])

    # What can happen

    def sit(self):
        phone, before = self.rng.choice(self.phones), self.table()
        wanted = self.rng.choice([None, None, self.any_seat()])
        if grant := self.post(phone, "seats", name=self.rng.choice(NAMES), seat=wanted):
            # A pupil who sits down again is given the seat that they have.
            if self.teacher and phone in self.given[grant["seat"]]:
                self.links[grant["seat"]].add(grant["token"])
                return
            assert not self.given[grant["seat"]]
            assert not before.locked or self.seats_of(phone) or grant["seat"] in self.freed
            assert not (before.started and before.game.secret) or grant["seat"] in self.freed
            self.give(grant["seat"], phone, grant["token"])

    def ask_for_seat(self):
        phone, seat, before = self.rng.choice(self.phones), self.any_seat(), self.table()
        if grant := self.post(phone, "claims", name=self.rng.choice(NAMES), seat=seat):
            assert not before.locked or self.seats_of(phone)
            if (table := self.table()).votes and table.votes[-1].id == table.version:
                asked = {"seat": seat, "phone": phone, "token": grant["token"], "at": self.clock.now}
                self.claims[table.votes[-1].id] = asked
            else:
                assert not self.given[seat]
                self.give(seat, phone, grant["token"])

    def lose_phone(self):
        index = self.rng.randrange(len(self.phones))
        seats, self.phones[index] = sorted(self.seats_of(self.phones[index])), guest(self.app)
        for seat in seats:
            if self.rng.random() < 0.8:
                assert self.post(
                    self.phones[index], "rejoin", token=self.rng.choice(sorted(self.links[seat]))
                )
                self.given[seat].add(self.phones[index])
                self.meet(seat, self.phones[index])

    def save_link(self):
        phone = self.player()
        for seat in sorted(self.seats_of(phone))[:1]:
            url = phone.ask("POST", f"/api/tables/{self.games[-1]}/link", seat=seat)["url"]
            self.links[seat].add(url.partition("#rejoin=")[2])

    def start(self):
        self.player().post(f"/api/tables/{self.games[-1]}/start")

    def step_away(self):
        for phone in self.rng.choice([[self.player()], self.phones]):
            for seat in sorted(self.seats_of(phone)):
                self.act(phone, do="away", seat=seat)

    def come_back(self):
        self.act(self.player(), do="back")

    def propose(self):
        deletion = [{"do": "delete"}] * (self.rng.random() < 0.15)
        proposals = [{"do": "undo"}, {"do": "away", "seat": self.any_seat()}, *deletion]
        self.act(self.player(), **self.rng.choice(proposals))

    def vote(self):
        for vote in self.table().votes:
            phone, agree = self.player(), self.rng.random() < 0.7
            if self.act(phone, do="vote", vote=vote.id, agree=agree) and agree and vote.id in self.claims:
                self.claims[vote.id]["agreed"] = True
            return

    def talk(self):
        self.post(
            self.player(), "actions", id=str(self.rng.random()), action={"do": "talk", "text": "Gossip"}
        )

    def lock(self):
        action = {"do": "lock", "locked": self.rng.random() < 0.4}
        self.teacher.act(**action) if self.teacher else self.act(self.player(), **action)

    def x_card(self):
        self.act(self.player(), do="x_card", raised=not self.table().paused and self.rng.random() < 0.3)

    def free(self):
        do, seat = self.rng.choice(["free", "free", "dismiss"]), self.any_seat()
        if self.teacher and self.teacher.try_act(do=do, table=1, seat=seat).is_success:
            self.give(seat)
            self.freed |= {seat} if do == "free" else set()

    def play(self):
        async def some_moves():
            for _ in range(self.rng.choice([2, 60])):
                cached = await self.bots_done()
                table = cached.table
                seat = next((wait.seat for wait in table.waits if self.given[wait.seat]), None)
                if seat is None or table.paused or not table.game.secret:
                    return
                move, caller = first_choice(table.game.legal(table.state, seat)[-1]), self.a_caller(seat)
                await self.app.service.change(
                    cached,
                    lambda d, m=move, c=caller: move_handlers.make_move(d, c, str(d.table.version), m, None),
                )

        self.app.call(some_moves)

    def a_caller(self, seat):
        return Caller(player=self.callers[next(iter(self.given[seat]))].player, seat=seat)

    def rematch(self):
        if self.act(self.player(), do="rematch"):
            self.games.append(self.table().rematch)
            onward = dict(zip(CHARACTERS, CHARACTERS[1:] + CHARACTERS[:1], strict=True))
            self.given = defaultdict(set, {onward[seat]: each for seat, each in self.given.items() if each})
            self.links = defaultdict(set, {onward[seat]: each for seat, each in self.links.items() if each})
            self.freed, self.claims = {onward[seat] for seat in self.freed}, {}
            self.happened["rematch"] += 1

    def wait(self):
        self.clock.now += self.rng.choice([61, 61, 4 * DAY])
        tables = self.app.service
        self.app.call(
            tables.change_series, self.games[0], lambda d: move_handlers.run_clocks(d, tables.up_since)
        )

    def restart(self):
        self.app.stop()
        self.clock.now += self.rng.choice([1, 9 * DAY])
        self.app.start()

    STEPS = (
        *[sit, play, vote] * 4,
        *[start, rematch, come_back, ask_for_seat, wait] * 2,
        *[lose_phone, save_link, step_away, propose, talk, lock, x_card, free],
    )

    # What must always hold

    async def bots_done(self):
        cached = await self.app.service.get(self.games[-1])
        while cached.bot:
            await asyncio.wait([cached.bot])
        return cached

    def follow_votes(self, table, was_lobby):
        """A vote gives a seat only if a player agreed, or a lone one was silent for two days."""
        for number in self.claims.keys() - {vote.id for vote in table.votes}:
            claim = self.claims.pop(number)
            program = guest(self.app)
            program.headers["Authorization"] = f"Bearer {claim['token']}"
            reply = program.get(f"/api/tables/{table.id}")
            if reply.is_success and reply.json()["table"]["held"]:
                lone = (
                    len({each.person for each in table.seats if each.name and each.id != claim["seat"]}) <= 1
                )
                assert claim.get("agreed") or (lone and self.clock.now - claim["at"] >= 2 * DAY)
                assert not (table.game.secret and self.seats_of(claim["phone"]))
                self.give(claim["seat"], claim["phone"], claim["token"])
                self.happened["seat voted over"] += 1
        for seat in [seat for seat, phones in self.given.items() if phones and was_lobby]:
            if (now := table.seat(seat)) is None or now.name is None:
                self.give(seat)

    async def check_everyone(self):
        tables = self.app.service
        latest = await self.bots_done()
        names = [seat.name.casefold() for seat in latest.table.seats if seat.name]
        assert len(names) == len(set(names))
        for phone, caller in [*self.callers.items(), (None, Caller(player="a stranger"))]:
            own = self.seats_of(phone)
            assert set(latest.table.held(caller)) == own
            listed = await tables.store.query(
                partial(tables.listing.of_player, player=caller.player, latest=True)
            )
            assert [game["id"] for game, _, _ in listed] == (self.games[-1:] if own else [])
            for game in self.games:
                cached = await tables.get(game)
                if not own and (latest.table.locked or not latest.table.supervision.lets_in(caller)):
                    with pytest.raises((Locked, PupilsOnly)):
                        cached.snapshot(caller, 0)
                    continue
                seen = orjson.loads(cached.snapshot(caller, 0))
                assert seen["table"]["latest"] == self.games[-1]
                assert own or not (seen["table"]["held"] or (seen["view"] or {}).get("hand"))

    def check_logs(self):
        for game in self.games:
            table = None
            for stored in self.app.call(self.app.service.store.read, game):
                entry = Entry.model_validate_json(stored)
                before, table = table, fold(game, table, entry)
                nobody = not any(s.name and not s.away for t in (before or table, table) for s in t.seats)
                self.happened["nobody present"] += bool(nobody and table.started)
                assert not nobody or all(
                    e.move["seat"] == TABLE for e in entry.events if isinstance(e, Moved)
                )

    def run(self, steps):
        for step in range(steps):
            was_lobby = not self.table().started
            Evening.restart(self) if step % 50 == 49 else self.rng.choice(self.STEPS)(self)
            if self.app.call(self.app.service.store.read, self.games[0]) is None:
                break
            self.follow_votes(self.table(), was_lobby)
            self.app.call(self.check_everyone)
        else:
            self.check_logs()
            if self.teacher:
                self.teacher.client.ask("DELETE", self.teacher.path)
            else:
                self.app.call(self.app.service.transact, lambda tx: tx.delete(self.games[:1]))
        disk = b"".join(file.read_bytes() for file in self.app.path.parent.glob("revels.db*"))
        assert not [word for word in (*self.games, "Gossip") if word.encode() in disk]
        assert not self.app.service.cache
        assert {guest(self.app).get(f"/t/{game}").status_code for game in self.games} == {404}


def run_evenings(seeds, folder, monkeypatch):
    happened = Counter()
    for seed in seeds:
        rng = Random(seed)
        clock = SimpleNamespace(now=time.time(), monotonic=time.monotonic)
        clock.time = lambda clock=clock: clock.now
        for module in (service, scheduler, creation):
            monkeypatch.setattr(module, "time", clock)
        for module in (draft, lobby):
            monkeypatch.setattr(module, "RANDOM", Random(seed))
        monkeypatch.setattr(bot_moves, "Random", lambda seed=seed: Random(seed))
        app = App(folder / str(seed))
        evening = Evening(app, clock, rng, "exiles" if seed % 3 == 2 else "gambit", in_class=seed % 2 == 1)
        try:
            evening.run(120)
        except AssertionError as error:
            error.add_note(f"In the evening with seed {seed}")
            raise
        finally:
            app.stop()
        assert "Traceback" not in app.log(), app.log()
        happened += evening.happened
    return happened


def test_a_random_evening(tmp_path, monkeypatch):
    assert run_evenings(range(1), tmp_path, monkeypatch)


@pytest.mark.slow
def test_many_random_evenings(tmp_path, monkeypatch):
    happened = run_evenings(range(1, 14), tmp_path, monkeypatch)
    assert happened.keys() == {"rematch", "seat voted over", "nobody present"}
