"""What runs inside a worker process. It imports little, since the worker keeps all it imports.

Each job arrives on standard input as pickled bytes, and its outcome leaves in the same way on
standard output. Until then, heartbeats go out there.
"""

import ctypes
import os
import pickle
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from pkgutil import resolve_name
from typing import IO, Any, TypeVar

HEARTBEAT = b""

_Result = TypeVar("_Result")


def serve(interval: float) -> None:
    """Ends when the bot does, even in the middle of a job, since its pipes are then closed."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    answers = _Answers(os.fdopen(os.dup(sys.stdout.fileno()), "wb"))
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # What a library prints is no answer.
    threading.Thread(target=answers.beat, args=(interval,), daemon=True).start()
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            job = pickle.load(sys.stdin.buffer)
            answers.awaited.set()
            answers.send(_outcome(job))


class _Answers:
    def __init__(self, pipe: IO[bytes]) -> None:
        self.awaited = threading.Event()
        self._pipe = pipe
        self._writing = threading.Lock()

    def beat(self, interval: float) -> None:
        """Only during a job, since nobody empties the pipe between jobs."""
        while self.awaited.wait():
            self.send(HEARTBEAT)
            time.sleep(interval)

    def send(self, answer: bytes) -> None:
        if answer != HEARTBEAT:
            self.awaited.clear()
        try:
            with self._writing:
                pickle.dump(answer, self._pipe)
                self._pipe.flush()
        except OSError:
            os._exit(0)


def _outcome(job: bytes) -> bytes:
    """The result and no trace, or an error and its trace."""
    try:
        return pickle.dumps((pickle.loads(job)(), ""))
    except Exception as error:
        return pickle.dumps((error, traceback.format_exc()))


def call(
    function: Callable[..., _Result] | str, arguments: tuple[object, ...], named: dict[str, Any]
) -> _Result:
    found: Callable[..., _Result] = (
        resolve_name(function) if isinstance(function, str) else function
    )
    try:
        return found(*arguments, **named)
    finally:
        _give_memory_back()


def _give_memory_back() -> None:
    """glibc would keep the tens of megabytes that a picture or a review has freed."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


if __name__ == "__main__":
    serve(float(sys.argv[1]))
