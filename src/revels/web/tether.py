"""Runs the command in its arguments, and ends it when standard input closes.

That pipe closes however the parent ends, `kill -9` included, on every system.
"""

import os
import signal
import subprocess
import sys
import threading


def main() -> None:
    child = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: child.kill())

    def end_with_parent() -> None:
        os.read(0, 1)
        child.kill()

    threading.Thread(target=end_with_parent, daemon=True).start()
    sys.exit(child.wait())


if __name__ == "__main__":
    main()
