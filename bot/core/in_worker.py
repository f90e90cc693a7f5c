"""What runs inside a worker process. It imports little, since the worker keeps all it imports."""

import ctypes
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any, TypeVar

_Result = TypeVar("_Result")


def prepare(beats: ctypes.c_uint64, interval: float) -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_beat_while_parent_lives, args=(beats, interval), daemon=True).start()


def _beat_while_parent_lives(beats: ctypes.c_uint64, interval: float) -> None:
    if parent := multiprocessing.parent_process():
        while parent.is_alive():
            beats.value += 1
            parent.join(interval)
        os._exit(0)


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
