"""Which network adapter carries this computer's default route, read from the system's routing table.

Adapters' names cannot tell the Wi-Fi from a virtual machine's network, and the route can.
"""

import re
import subprocess
import sys
from pathlib import Path


def from_linux(table: str) -> str | None:
    """The adapter's name, from /proc/net/route."""
    rows = [line.split() for line in table.splitlines()[1:]]
    defaults = [(int(row[6]), row[0]) for row in rows if row[1] == row[7] == "00000000"]
    return min(defaults)[1] if defaults else None


def from_windows(table: str) -> str | None:
    """The adapter's address, from `route print`. Its headings are translated, so only numbers are read."""
    rows = re.findall(r"^\s*0\.0\.0\.0\s+0\.0\.0\.0 +\S.* ([\d.]{7,})\s+(\d+)\s*$", table, re.MULTILINE)
    defaults = [(int(metric), str(address)) for address, metric in rows]
    return min(defaults)[1] if defaults else None


def from_bsd(reply: str) -> str | None:
    """The adapter's name, from `route -n get default`."""
    found = re.search(r"interface: (\S+)", reply)
    return found[1] if found else None


def _printed(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=5).stdout


def default_adapter() -> str | None:
    """Its name or its address, or None if there is no such route."""
    try:
        if sys.platform == "linux":
            return from_linux(Path("/proc/net/route").read_text("utf-8"))
        if sys.platform == "win32":
            return from_windows(_printed("route", "print", "-4", "0.0.0.0"))
        return from_bsd(_printed("/sbin/route", "-n", "get", "default"))
    except (OSError, subprocess.TimeoutExpired):
        return None
