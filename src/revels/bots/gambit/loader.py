"""Gets the kernel compiled and loaded without keeping anyone waiting.

Compiling holds the interpreter for many seconds, so a separate process does it, at low priority, into the
user's cache folder. Of several programs that start together, one compiles and the others wait. To fill the
cache ahead of time, run `python -m revels.bots.compiling`.
"""

import atexit
import hashlib
import logging
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import AbstractContextManager, suppress
from importlib import import_module
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

log = logging.getLogger(__name__)

SOURCES = Path(__file__).resolve().parent / "kernel"
NO_NUMBA = (
    "numba is not installed, so there is no search: bots play by rule of thumb, and there are no scores, "
    "reviews or studies. Install Revels with Python 3.13, for which every system has numba."
)
UNUSED_SECONDS = 30 * 24 * 3600


class KernelError(RuntimeError):
    """The kernel could not be compiled or loaded."""


def has_numba() -> bool:
    return find_spec("numba") is not None


def cache_root() -> Path:
    """`REVELS_CACHE` or the user's cache folder, or where that cannot be written a private temporary one."""
    chosen = Path(os.environ.get("REVELS_CACHE") or user_cache_path("revels", appauthor=False))
    with suppress(OSError):
        chosen.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=chosen).close()
        return chosen
    user = os.getuid() if hasattr(os, "getuid") else 0
    fallback = Path(tempfile.gettempdir()) / f"revels-cache-{user}"
    fallback.mkdir(mode=0o700, exist_ok=True)
    # What is cached gets run, so nobody else may have been able to write it.
    if os.name == "posix" and (fallback.lstat().st_uid != user or fallback.lstat().st_mode & 0o077):
        raise KernelError(f"{chosen} cannot be written and {fallback} is not private: set REVELS_CACHE.")
    return fallback


def cache_folder() -> Path:
    """Named by a hash of all that the compiled code depends on, including imports that numba ignores."""
    from llvmlite import binding  # type: ignore[import-untyped]

    key = [sys.version, version("numba"), version("numpy"), binding.get_host_cpu_name(), str(SOURCES)]
    with suppress(RuntimeError):
        key.append(binding.get_host_cpu_features().flatten())
    key += [os.environ.get(name, "") for name in ("NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES")]
    key += [f"{path.stat().st_mtime} {path.read_text('utf-8')}" for path in sorted(SOURCES.glob("*.py"))]
    return cache_root() / f"kernel-{hashlib.sha256(repr(key).encode()).hexdigest()[:16]}"


def _load(folder: Path) -> ModuleType:
    """Takes each entry from the cache, or compiles it into the cache."""
    import numba

    from revels.bots.gambit.kernel import entries

    config: Any = numba.config
    for function, signature in entries.SIGNATURES.items():
        if not function.signatures:
            previous, config.CACHE_DIR = config.CACHE_DIR, str(folder)
            try:
                function.enable_caching()
            finally:
                config.CACHE_DIR = previous
            function.compile(signature)
            function.disable_compile()
    return entries


class Loader:
    def __init__(self) -> None:
        self.kernel: ModuleType | None = None
        self.failure: Exception | None = None
        self.must_compile = False
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None
        self._compiler: subprocess.Popen[bytes] | None = None
        self._stopping = threading.Event()

    def start(self) -> threading.Thread:
        with self._lock:
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name="revels-kernel", daemon=True)
                self._thread.start()
                atexit.register(self._stop)
            return self._thread

    def _run(self) -> None:
        if not has_numba():
            self.failure = KernelError(NO_NUMBA)
            return
        try:
            folder = cache_folder()
            try:
                self._compile_and_load(folder)
            except KernelError:
                raise
            except Exception:
                # A damaged cache can raise almost anything, so compile again after any error.
                (folder / "ready").unlink(missing_ok=True)
                self._compile_and_load(folder)
        except Exception as error:
            self.failure = error
            if not self._stopping.is_set():
                log.warning("The bots will play without searching. %s", error)

    def _compile_and_load(self, folder: Path) -> None:
        ready = folder / "ready"
        if not ready.exists():
            self.must_compile = True
            # The system releases this lock if its process dies.
            with self._acquire(FileLock(folder.parent / "compiler.lock")):
                if not ready.exists():
                    self._compile(folder)
        ready.touch()
        self.kernel = _load(folder)

    def _acquire(self, lock: FileLock) -> AbstractContextManager[object]:
        while not self._stopping.is_set():
            with suppress(Timeout):
                return lock.acquire(timeout=0.2)
        raise KernelError("The program is ending.")

    def _compile(self, folder: Path) -> None:
        for old in folder.parent.glob("kernel-*/ready"):
            if time.time() - old.stat().st_mtime > UNUSED_SECONDS:
                shutil.rmtree(old.parent, ignore_errors=True)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        with tempfile.TemporaryFile() as errors:
            with self._lock:
                if self._stopping.is_set():
                    raise KernelError("The program is ending.")
                log.info("Compiling the bots' search, once; until then they play by rule of thumb.")
                self._compiler = compiler = subprocess.Popen(
                    [sys.executable, "-P", "-m", __spec__.name, str(folder)],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.DEVNULL,
                    stderr=errors,
                    env={**os.environ, "PYTHONPATH": os.pathsep.join(map(str, filter(None, sys.path)))},
                    creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
                )
            compiler.wait()
            with compiler:
                if compiler.returncode:
                    errors.seek(0)
                    lines = errors.read().decode(errors="replace").strip().splitlines() or ["it was stopped"]
                    raise KernelError(f"The search could not be compiled: {lines[-1]}")
        (folder / "ready").touch()

    def _stop(self) -> None:
        with self._lock:
            self._stopping.set()
            if self._compiler:
                self._compiler.kill()
        # Exiting while a thread is inside LLVM can crash the interpreter.
        self.start().join(10)


_loader = Loader()


def kernel_if_ready() -> ModuleType | None:
    """Never waits: the first call starts the work, and later ones find it done."""
    _loader.start()
    return _loader.kernel


def kernel_if_compiled() -> ModuleType | None:
    """Waits the second or two that loading takes, but never for the compiler."""
    thread = _loader.start()
    while thread.is_alive() and not _loader.must_compile:
        thread.join(0.05)
    return _loader.kernel


def kernel_must_compile() -> bool:
    """Whether the cache lacked it. Loading takes a second or two, and compiling far longer."""
    return _loader.must_compile


def kernel_failed() -> bool:
    return _loader.failure is not None


def kernel() -> ModuleType:
    """Waits for the kernel. Raises KernelError."""
    if _loader.kernel is None:
        _loader.start().join()
    if _loader.kernel is None:
        raise KernelError(str(_loader.failure)) from _loader.failure
    return _loader.kernel


def _compile_for_parent(folder: Path) -> None:
    def exit_with_parent() -> None:
        # The pipe closes however the parent ends, `kill -9` included.
        os.read(pipe, 1)
        os._exit(1)

    if hasattr(os, "nice"):
        os.nice(10)
    # On Windows, a library such as numpy's hangs as it loads if a thread is blocked reading standard input.
    # So the pipe is moved to another descriptor, and the libraries are loaded before it is read.
    pipe = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    import_module("numba")
    threading.Thread(target=exit_with_parent, daemon=True).start()
    _load(folder)


if __name__ == "__main__":
    _compile_for_parent(Path(sys.argv[1]))
