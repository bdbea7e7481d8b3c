"""A table of Exiles with bots and scripted people, in process and without a clock."""

import time
from random import Random

from revels.bots.exiles.player import BOT
from revels.games.exiles import GAME
from revels.games.exiles.plots.catalog import load, plots
from revels.games.exiles.script import text_of
from revels.tables.model import creation, lobby, move_handlers, voting
from revels.tables.model.draft import Draft
from revels.tables.model.seats import Seat
from revels.tables.runtime.improvising import YIELD_SECONDS, situation_at

IDEAS = load("inspiration")
FULL_PLOTS = [key for key, plot in plots().items() if plot.full]
TACKS = [None, None, "ask", "plead", "threaten", "flatter", "confide", "jest"]


def speeches(state):
    """All that the bots said in character."""
    return [
        text_of(state, line)
        for line in state.script
        if line.stock and line.kind in ("speech", "aside", "oath", "epilogue")
    ]


class Play:
    def __init__(self, seed=0, bots=2, plot="names", people=1, choose=None, earnest=None, **options):
        """`choose` is given the play and the replies on offer, and may pick one.

        In the act `earnest`, the person answers with their best gift, and pays to win a tie.
        """
        self.earnest = earnest
        self.choose = choose or (lambda play, replies: None)
        self.seed, self.rng = seed, Random(seed)
        self.seconds, self.waits = [], {}
        """The CPU for each intent, and each bot's wait at the steady pace, by the number of its move."""
        plot = self.rng.choice(FULL_PLOTS) if plot == "draw" else plot
        draft = creation.new_table("exiles", {"plot": plot, **options}, {}, {})
        self.people = [f"person{n}" for n in range(people)]
        self.bots = [f"bot{n}" for n in range(bots)]
        for seat in self.people:
            draft.seat(Seat(id=seat, name=seat, owner=seat, member=seat))
        for seat in self.bots:
            draft.seat(Seat(id=seat, bot=True))
        lobby.start(draft)
        self.table = draft.table

    @property
    def state(self):
        return self.table.state

    @property
    def hero(self):
        return self.state.heroes[self.people[0]]

    def change(self, decide):
        draft = Draft(self.table, self.table.now.at)
        decide(draft)
        voting.settle(draft, 0)
        if draft.table.state.act.number != self.state.act.number:
            # Each act has its own chance, so that two plays of one seed differ only through what was chosen.
            self.rng = Random(f"{self.seed} {draft.table.state.act.number}")
        self.table = draft.table

    def move(self, seat="person0", /, **move):
        self.change(lambda draft: move_handlers.submit(draft, GAME.read_move({"seat": seat, **move})))

    def vote(self, seat="person0", agree=True):
        self.change(lambda d: voting.cast(d, d.table.seat(seat), d.table.votes[0].id, agree=agree))

    def intent(self):
        began = time.process_time()
        intent = BOT.intent(situation_at(self.table, self.rng))
        self.seconds.append(time.process_time() - began)
        return None if intent and intent.impatient and len(self.people) == 1 else intent

    def let_bots_play(self, *, waiting=False):
        """Until they leave it to the people or, with `waiting`, have no move at all."""
        while (intent := self.intent()) and (waiting or not intent.yields):
            self.move(**intent.move)
        return intent

    def share_of_scenes(self):
        scenes = {(line.act, line.scene) for line in self.state.script if line.kind == "scene"}
        own = [line for line in self.state.script if line.seat == self.people[0]]
        entered = [line for line in own if line.kind in ("scene", "entrance") and line.note[1].what == "hero"]
        return len({(line.act, line.scene) for line in entered}) / len(scenes)

    def owed(self, seat):
        """What the rules are waiting for from a person, chosen at random."""
        state, rng = self.state, self.rng
        legal = {entry["move"]: entry for entry in GAME.legal(state, seat)}
        if "create" in legal:
            gifts = dict(
                zip(("blade", "policy", "temper", "divine"), rng.sample([1, 2, 3, 4], 4), strict=True)
            )
            lists = {"name": "names", "loyalty": "loyalties", "legacy": "legacies", "token": "tokens"}
            taken = {hero.name for hero in state.heroes.values()}
            words = {
                part: rng.choice([e for e in IDEAS[key] if e not in taken]) for part, key in lists.items()
            }
            return {"move": "create", **gifts, **words}
        for hero in legal.get("exile", {}).get("hero", ()):
            if state.heroes[hero].exile is None:
                return {"move": "exile", "hero": hero, "text": rng.choice(IDEAS["exiles"])}
        if state.act.number == self.earnest and (answers := GAME.view(state, seat)["offers"]["answers"]):
            best = min(answers, key=lambda each: ("win", "pay", "tie", "lose").index(each["prospect"]))
            return {"move": best["move"], **({"gift": best["gift"]} if best["gift"] else {})}
        if "defend" in legal:
            return {"move": "defend", "gift": rng.choice(legal["defend"]["gift"])}
        if "ascend" in legal:
            return {"move": rng.choice(["ascend", "decline"])}
        if "narrate" in legal:
            return {"move": "narrate", "text": GAME.view(state, seat)["offers"]["words"] or "(It is told.)"}
        if "refuse" in legal and not state.conflict:
            return rng.choice([{"move": "refuse"}, {"move": "swear", "text": "(The person swears.)"}])
        return None

    def volunteered(self, seat, intent):
        """The person joins a scene, answers, now and then fights, and closes it when it is over."""
        state, rng = self.state, self.rng
        legal = {entry["move"]: entry for entry in GAME.legal(state, seat)}
        awaited = any(wait.seat == seat for wait in self.table.waits)
        if state.conflict or state.phase != "play":
            return None
        if not state.scene:
            opens = "open" in legal and awaited and (not intent or rng.random() < 0.15)
            return {"move": "open", "text": rng.choice(IDEAS["places"])} if opens else None
        if seat not in state.stage:
            return {"move": "enter"} if awaited and (not intent or rng.random() < 0.95) else None
        if len(state.scene.entered) < 2 or (intent and not intent.impatient):
            return None
        view = GAME.view(state, seat)
        if replies := view["replies"]:
            return self.faced_with(seat, view, legal) or {
                "move": "speak",
                "reply": (self.choose(self, replies) or rng.choice(replies))["id"],
            }
        if state.question:
            return None
        if "dispute" in legal and not state.act.had_conflict and not set(state.stage) & set(self.bots):
            return self.challenge(view, legal)
        spent = "dispute" in legal and not state.act.had_conflict and state.act.scenes > 2
        return self.challenge(view, legal) if spent else {"move": "close"}

    def challenge(self, view, legal):
        choices = {field: self.rng.choice(legal["dispute"][field]) for field in ("target", "gift")}
        if view["stakes"] and self.rng.random() < 0.6:
            return {"move": "dispute", "stake": self.rng.choice(view["stakes"])["id"], **choices}
        return {"move": "dispute", "want": self.rng.choice(IDEAS["wants"]), **choices}

    def faced_with(self, seat, view, legal):
        """Now and then the person does something else before replying."""
        roll, asker = self.rng.random(), self.state.question.asker
        if roll < 0.03 and "dispute" in legal:
            return self.challenge(view, legal)
        if roll < 0.1 and (facts := view["offers"]["facts"]):
            return {"move": "speak", "about": self.rng.choice(facts)["id"], "to": asker}
        if roll < 0.15 and not self.state.question.evasions:
            return {"move": "speak", "text": "(The person speaks.)", "tack": self.rng.choice(TACKS)}
        return None

    def step(self):
        """One move or vote. False if nobody has any."""
        for seat in self.people:
            if self.table.votes and seat not in dict(self.table.votes[0].ballots):
                self.vote(seat)
                return True
        intent = self.intent()
        for seat in self.people if not intent or intent.yields else ():
            if move := self.owed(seat) or self.volunteered(seat, intent):
                self.move(seat, **move)
                return True
        if intent:
            self.waits[self.state.moves + 1] = intent.pause + intent.yields * YIELD_SECONDS
            self.move(**intent.move)
        return intent is not None

    def until(self, reached):
        while not reached(self.state):
            assert self.state.moves < 2000 and self.step(), (
                f"Stalled at {self.state.script.before(len(self.state.script), 3)}"
            )
        return self


def played(seed, bots=2, plot="draw", people=1, **more):
    """To the curtain and the bots' epilogues, with people who agree to whatever is proposed."""
    play = Play(seed, bots, plot, people, **more)
    return play.until(lambda state: len(state.epilogues) == bots)
