"""A teacher, a roster and its lessons, over HTTP."""

from tests.harness import eventually, first_choice, guest

QUICK = {
    "game": "gambit",
    "preset": "balanced",
    "options": {"recitation": "prompted", "act3_turns": 4},
    "settings": {"pace": 0, "level": 1},
}


class Term:
    def __init__(self, server, names, **body):
        self.server, self.teacher, self.devices = server, guest(server), {}
        made = self.teacher.ask("POST", "/api/classes", {"game": "gambit", "tables": None, **body})
        self.id, self.key, self.path = made["id"], made["key"], f"/api/classes/{made['id']}"
        self.teacher.headers["Authorization"] = f"Bearer {self.key}"
        added = self.ask("POST", "/pupils", {"roster": "\n".join(names)})["pupils"] if names else []
        self.slips = {pupil["name"]: pupil for pupil in added}

    def ask(self, method, route, body=None):
        return self.teacher.ask(method, f"{self.path}{route}", body)

    def ids(self, *names):
        return [self.slips[name]["id"] for name in names]

    def begin(self, **body):
        return self.ask("POST", "/lessons", body)

    def run(self, **action):
        return self.ask("POST", "/lesson/actions", action)

    def lesson(self):
        return self.ask("GET", "/lesson")

    def projector(self, **query):
        return self.teacher.get(f"{self.path}/projector", params=query).raise_for_status().json()

    def pupil(self, name):
        """Their device, signed in with their code."""
        if name not in self.devices:
            self.devices[name] = guest(self.server)
            self.devices[name].ask("POST", "/api/join", {"code": self.slips[name]["code"]})
        return self.devices[name]

    def place(self, name):
        return self.pupil(name).ask("GET", "/api/pupil/lesson")

    def table(self, name):
        return self.place(name)["table"]["id"]


def play_game(term, table, names, *, trades=0, moves=1000):
    """Plays prompted Gambit, asking for that many trades. Gives how many lines their targets gave up on."""
    devices, given_up = [term.pupil(name) for name in names], 0

    def turn():
        for device in devices:
            seen = device.look(table)
            if seen["over"] or seen["legal"]:
                devices.append(devices.pop(devices.index(device)))
                return device, seen
        return None

    for _ in range(moves):
        device, seen = eventually(turn, "a pupil’s turn")
        if seen["over"]:
            break
        legal = {entry["move"]: first_choice(entry) for entry in seen["legal"]}
        if "trade" in legal and trades:
            trades, move = trades - 1, legal["trade"]
        elif "recite" in legal:
            move = {"move": "recite", "text": seen["view"]["offer"][0]}
        else:
            given_up += "answer" in legal
            move = legal.get("play") or legal["pass"]
        device.move(table, **move)
    return given_up


def answer_all(device, table):
    """Gives a wrong answer to every other question, and returns the results."""
    path, results = f"/api/tables/{table}/questions", []
    while question := device.ask("GET", path)["question"]:
        choice = question["choices"][0] if len(results) % 2 else "Something else"
        results.append(
            device.ask("POST", path, {"kind": question["kind"], "line": question["line"], "choice": choice})
        )
    return results
