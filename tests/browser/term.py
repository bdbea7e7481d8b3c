"""For the test of a term: pupils who play over HTTP, and their marks counted afresh from the records."""

import json
import statistics
import sys
from collections import defaultdict
from decimal import ROUND_HALF_UP, Decimal

import revels
from revels.play import play
from revels.play.meanings import sentences_in
from revels.referee import judge_recitation
from tests.harness import eventually, first_choice


def days_later(server, days):
    """Starts the server again, with its clock that far ahead."""
    ahead = f"import time; real = time.time; time.time = lambda: real() + {days * 86_400}"
    server.stop()
    server.program = (sys.executable, "-c", f"{ahead}; from revels.cli import main; main()")
    server.start()


def play_game(table, players, *, trading):
    """To its end. `players` are devices by seat; they pick the first line or answer that they are offered."""
    wanted = ("trade", "recite", "answer", "pass", "play") if trading else ("pass", "play")
    anyone = next(iter(players.values()))

    def step():
        while not (seen := anyone.look(table))["over"]:
            player = players[seen["view"]["turn"]]
            seen = player.look(table)
            legal = {entry["move"]: first_choice(entry) for entry in seen["legal"]}
            if not (kind := next((kind for kind in wanted if kind in legal), None)):
                return False
            words = {"text": seen["view"]["offer"][0]} if kind in ("recite", "answer") else {}
            player.move(table, **{**legal[kind], **words})
        return True

    eventually(step, "the end of the game")


class Count:
    """One pupil's marks, by a road that shares no code with `revels.classes`."""

    def __init__(self):
        self.sets, self.scores, self.wins = defaultdict(set), [], 0

    def line(self, line, right=None):
        self.sets["lines_met"].add(line)
        if right is not None:
            self.sets["lines_answered" if right else "lines_missed"].add(line)

    def question(self, question, right, *, in_lesson=False):
        if question["kind"] == "next":
            self.line(question["line"], right)
            return
        [sentence] = (s for s in sentences_in(play().line(question["line"]).span) if s.id == question["line"])
        start, stop = sentence.span
        spanned = [line.id for line in play().lines if line.span[0] < stop and start < line.span[1]]
        self.sets["lines_met"].update(spanned[:1] if in_lesson else spanned)
        self.sets["meanings_asked"].add(sentence.id)
        self.sets["meanings_right" if right else "meanings_missed"].add(sentence.id)

    def game(self, record, seat):
        moves, game = [json.loads(row) for row in record.splitlines()[1:]], revels.read_record(record)
        for at, move in enumerate(moves):
            if move["move"] == "recite" and move["accepted"]:
                line = judge_recitation(move["seat"], move["text"])["secret"]["place"]["line"]
                if move["seat"] == seat:
                    self.line(line)
                elif moves[at - 1]["target"] == seat:
                    self.line(line, moves[at + 1].get("accepted", False))
        self.scores.append(game.scores()[seat])
        self.wins += seat in game.winners

    def cells(self):
        names = (
            "lines_met",
            "lines_answered",
            "lines_missed",
            "meanings_asked",
            "meanings_right",
            "meanings_missed",
        )
        mean = Decimal(statistics.mean(self.scores)).quantize(0, ROUND_HALF_UP)
        cells = {name: len(self.sets[name]) for name in names}
        cells |= {
            "games": len(self.scores),
            "wins": self.wins,
            "mean_score": mean,
            "best_score": max(self.scores),
        }
        return {name: str(value) for name, value in cells.items()}
