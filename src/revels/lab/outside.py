"""Someone else's agent, run in a process of its own so that nothing it does can stop a run."""

import faulthandler
import multiprocessing
import os
import signal
import sys
import tempfile
import time
import traceback
import weakref
from collections.abc import Mapping, Sequence
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random
from typing import Any, Literal, NamedTuple

FaultKind = Literal["raised", "hung", "illegal", "crashed"]
Move = dict[str, Any]

TIMEOUT = 10.0
"""Seconds for one move, unless another limit is given."""
_LOADING_SECONDS = 300
_OUR_FRAMES = __name__, "importlib"


class AgentError(ValueError):
    """An agent could not be found or imported."""


class Reply(NamedTuple):
    move: Move | None
    """None after a fault."""
    seconds: float = 0
    cpu_seconds: float = 0
    fault: FaultKind | None = None
    traceback: str = ""


class Outside:
    """The function that `module:function` names, found from the working folder. Raises AgentError."""

    def __init__(self, name: str, timeout: float = TIMEOUT) -> None:
        self.name, self.timeout = name, timeout
        self._start()

    def ask(self, view: Any, moves: Sequence[Move], seed: int) -> Reply:
        """A process that has hung or crashed is started afresh for the next move."""
        if not self._stop.alive:
            try:
                self._start()
            except AgentError as error:
                return Reply(None, 0, 0, "crashed", str(error))
        began = time.perf_counter()
        with suppress(EOFError, OSError):
            self._pipe.send((view, moves, seed))
            # The process ends itself at the time limit, leaving its stack in the file.
            if self._pipe.poll(self.timeout + 5):
                reply: Reply = self._pipe.recv()
                return reply
        seconds, stack = time.perf_counter() - began, self._stack.read_text(errors="replace")
        self._stop()
        if seconds >= self.timeout:
            return Reply(None, seconds, 0, "hung", f"No move came within {self.timeout:g} s.\n{stack}")
        return Reply(
            None, seconds, 0, "crashed", f"Its process ended with status {self._process.exitcode}.\n{stack}"
        )

    def _start(self) -> None:
        # So that an agent that loops over a set of cards repeats from its seed.
        os.environ.setdefault("PYTHONHASHSEED", "0")
        context, folder = multiprocessing.get_context("spawn"), tempfile.TemporaryDirectory(prefix="revels-")
        self._stack = Path(folder.name, "stack.txt")
        self._stack.touch()
        self._pipe, theirs = context.Pipe()
        arguments = self.name, self.timeout, theirs, self._stack
        self._process = context.Process(target=_serve, args=arguments, daemon=True)
        self._process.start()
        theirs.close()
        self._stop = weakref.finalize(self, _end, self._process, folder)
        loaded: bool | str = "its import ended the process, or never finished."
        with suppress(EOFError, OSError):
            if self._pipe.poll(_LOADING_SECONDS):
                loaded = self._pipe.recv()
        if isinstance(loaded, str):
            self._stop()
            raise AgentError(f"The agent {self.name} cannot be loaded: {loaded}")
        self.recites = loaded


def _end(process: multiprocessing.process.BaseProcess, folder: tempfile.TemporaryDirectory[str]) -> None:
    process.kill()
    process.join()
    folder.cleanup()


def _serve(name: str, timeout: float, pipe: Connection, stack: Path) -> None:
    """Sends why the agent cannot be loaded, or else whether it recites and then a reply to each question."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The parent still ends this process on leaving, but only one that is no daemon may start others.
    multiprocessing.current_process().daemon = False
    # Whatever the agent prints must stay out of a JSON report.
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    with stack.open("w") as file, suppress(EOFError, OSError):
        faulthandler.enable(file)
        faulthandler.dump_traceback_later(_LOADING_SECONDS, file=file, exit=True)
        try:
            agent = _load(name)
        except BaseException as error:
            pipe.send(str(error) if isinstance(error, AgentError) else f"\n{_traceback(error)}")
            return
        reply: bool | Reply = bool(getattr(agent, "recites", False))
        while True:
            faulthandler.cancel_dump_traceback_later()
            pipe.send(reply)
            question = pipe.recv()
            faulthandler.dump_traceback_later(timeout, file=file, exit=True)
            reply = _answer(agent, *question)
    # The parent is gone, and may not have tidied up.
    with suppress(OSError):
        stack.unlink()
        stack.parent.rmdir()


def _load(name: str) -> Any:
    module, _, function = name.rpartition(":")
    folder = Path.cwd()
    if module.endswith(".py"):
        folder, module = folder / Path(module).parent, Path(module).stem
        if "." in module or module in sys.stdlib_module_names:
            raise AgentError(f"Python cannot import a file of yours named {module}.py. Rename it.")
    sys.path.insert(0, str(folder))
    try:
        loaded = import_module(module)
    except ModuleNotFoundError as error:
        if not f"{module}.".startswith(f"{error.name}."):
            raise
        raise AgentError(f"there is no module {module} in {folder}.") from None
    if not callable(agent := getattr(loaded, function, None)):
        raise AgentError(f"{getattr(loaded, '__file__', module)} has no function {function}.")
    return agent


def _answer(agent: Any, view: Any, moves: list[Move], seed: int) -> Reply:
    legal, rng = [dict(move) for move in moves], Random(seed)
    began, cpu_began = time.perf_counter(), time.process_time()
    fault: FaultKind | None
    try:
        given = agent(view, moves, rng)
        move = _legal_move(given, legal)
        fault, told = (None, "") if move else ("illegal", f"{given!r:.300} is not one of the moves.")
    except BaseException as error:
        move, fault, told = None, "raised", _traceback(error)
    return Reply(move, time.perf_counter() - began, time.process_time() - cpu_began, fault, told)


def _legal_move(given: object, legal: list[Move]) -> Move | None:
    """As in `Game.apply`, `seat` may be left out, and a line or an answer has its `text`."""
    if not isinstance(given, Mapping):
        return None
    move, words = {"seat": legal[0]["seat"], **given}, {}
    if move.get("move") in ("recite", "answer") and isinstance(move.get("text"), str):
        words["text"] = str(move.pop("text"))
    return legal[legal.index(move)] | words if move in legal else None


def _traceback(error: BaseException) -> str:
    """From the agent's own first frame."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals.get("__name__", "").startswith(_OUR_FRAMES):
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames)).rstrip()
