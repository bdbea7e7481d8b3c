"""People at a table of either game, who always have a move to make."""

import itertools
import json
import time

from tests.evening import hero
from tests.harness import PATIENCE, Guest, first_choice

GAMES = ["gambit", "exiles"]


class Party:
    """Each player is a device of their own. With several addresses, they are spread over them."""

    def __init__(self, game, *urls, people=4, **table):
        self.game, self.said = game, itertools.count()
        self.players = [Guest(url) for url, _ in zip(itertools.cycle(urls), range(people))]
        options = {"recitation": "off"} if game == "gambit" else {}
        self.id = self.players[0].table(game, options=options, **table)
        self.path = f"/api/tables/{self.id}"
        self.grants = [player.sit(self.id, f"Player {n}") for n, player in enumerate(self.players)]
        self.seats = [grant["seat"] for grant in self.grants]
        self.players[0].start(self.id)

    def open_scene(self):
        if self.game == "exiles":
            for n, player in enumerate(self.players):
                player.move(self.id, **hero(f"Hero {n}"))
            for n, seat in enumerate(self.seats):
                self.players[n - 1].move(self.id, move="exile", hero=seat, text="A duel.")
            self.players[0].move(self.id, move="open")
            self.players[1].move(self.id, move="enter")
        return self

    def look(self):
        return self.players[0].look(self.id)

    def next_move(self):
        """Who can move, and how; None once the game is over."""
        if self.game == "exiles":
            line = next(self.said)
            return self.players[line % 2], {"move": "speak", "text": f"Line {line}."}
        seen = self.look()
        if seen["over"]:
            return None
        player = self.players[self.seats.index(seen["view"]["turn"])]
        return player, plainest(player.look(self.id)["legal"])

    def play(self, moves=1):
        for _ in range(moves):
            player, move = self.next_move()
            seen = player.move(self.id, **move)
        return seen

    def go_to(self, url):
        """As a load balancer would send them."""
        for player in self.players:
            player.base_url = url


def plainest(legal):
    """A pass where there may be one, so that games end; else the first choice."""
    return first_choice(next((entry for entry in legal if entry["move"] == "pass"), legal[0]))


def hear(socket, wanted):
    """The first frame that is wanted."""
    deadline = time.monotonic() + PATIENCE
    while not wanted(frame := json.loads(socket.recv(deadline - time.monotonic()))):
        pass
    return frame


def hear_version(socket, version):
    return hear(socket, lambda frame: frame.get("version", 0) >= version)


def refusal(reply):
    error = reply.json()["error"]
    assert error["message"].endswith(".")
    return reply.status_code, error["code"]
