"""A class with a roster, over HTTP."""

from tests.harness import guest
from tests.players.people import with_token

NAMES = ("Ann", "Ben", "Cat", "Dev")


def signed_in(server, code):
    """A browser on which a code has been typed."""
    device = guest(server)
    device.ask("POST", "/api/join", {"code": code, "token": False})
    return device


class School:
    def __init__(self, server, names=NAMES, game="gambit", tables=2, talk=True, **plan):
        self.server = server
        plan["settings"] = plan.get("settings", {}) | ({"talk": True} if talk else {})
        made = guest(server).ask("POST", "/api/classes", {"game": game, "tables": tables, **plan})
        self.id, self.key, self.path = made["id"], made["key"], f"/api/classes/{made['id']}"
        self.teacher = with_token(server, self.key)
        self.pupils = {}
        if names:
            self.add("\n".join(names))

    def add(self, roster, **fields):
        added = self.teacher.ask("POST", f"{self.path}/pupils", {"roster": roster, **fields})["pupils"]
        self.pupils |= {pupil["name"]: pupil for pupil in added}
        return added

    def get(self, part=""):
        return self.teacher.ask("GET", self.path + part)

    def do(self, action, pupil_name=None, /, **fields):
        fields |= {"pupil": self.pupils[pupil_name]["id"]} if pupil_name else {}
        return self.teacher.ask("POST", f"{self.path}/actions", {"do": action, **fields})

    def table(self, number=1):
        return self.get()["tables"][number - 1]["game"]["id"]

    def device(self, name):
        return signed_in(self.server, self.pupils[name]["code"])

    def seated(self, names=NAMES, number=1):
        """Each pupil on a device of their own, at one table."""
        table, devices = self.table(number), [self.device(name) for name in names]
        for device in devices:
            device.sit(table, "Whoever")
        return devices
