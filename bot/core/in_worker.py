"""What runs inside a worker process. It imports little, since the worker keeps all it imports.

Jobs arrive on standard input as pickled bytes. Standard output carries `READY`, and then for
each job a few heartbeats and its outcome, pickled in the same way.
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

READY = b"The worker is ready.\n"
HEARTBEAT = b""

_Result = TypeVar("_Result")


def serve(interval: float) -> None:
    """Ends when the bot does, even in the middle of a job, since its pipes are then closed."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    pipe = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    # What a library prints must not be taken for an answer.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    pipe.write(READY)
    answers = _Answers(pipe)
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
    """A pickled pair: the result and "", or an error and its traceback."""
    try:
        return pickle.dumps((pickle.loads(job)(), ""))
    except Exception as error:
        trace = traceback.format_exc()
        with suppress(Exception):
            return pickle.dumps((error, trace))
        return pickle.dumps((RuntimeError("The job's error cannot be pickled."), trace))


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
