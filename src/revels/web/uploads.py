"""Records that people send. Judging a line is slow, so one record could keep a worker for minutes."""

import time
from collections.abc import Callable

from revels.web.errors import Problem
from revels.web.limits import Limits


def patience(limits: Limits) -> Callable[[], None]:
    """Made on a worker and called between a record's moves, it refuses the record once its time is spent."""
    due = time.thread_time() + limits.record_seconds

    def check() -> None:
        if time.thread_time() > due:
            message = "That record takes too long to check here. “revels replay” reads it with no limit."
            raise Problem(413, "too_large", message)

    return check
