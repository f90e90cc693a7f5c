"""`wordnight run`, logging the CPU time of each turn of its event loop."""

import selectors
import sys
import time
from typing import Any

from bot.cli.main import main

MARK = "turn of the loop:"


class TimedSelector(selectors.DefaultSelector):
    """Logs the milliseconds of each turn of the loop that takes more than one."""

    _woke = 0.0

    def select(self, timeout: float | None = None) -> Any:
        if (spent := (time.thread_time() - self._woke) * 1000) > 1:
            print(MARK, spent, flush=True)
        ready = super().select(timeout)
        self._woke = time.thread_time()
        return ready


if __name__ == "__main__":
    selectors.DefaultSelector = TimedSelector  # type: ignore[misc]
    sys.argv[1:] = ["run"]
    main()
