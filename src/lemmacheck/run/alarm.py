"""A deadline that is cheap to set thousands of times a second."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Alarm:
    """Calls `ring`, in another thread, when a block runs past its time.

    A thread for each block would cost a third of an easy task. So one timer serves block after block: when it wakes
    before the current deadline it sleeps again, and when no block is running it ends.
    """

    def __init__(self, ring: Callable[[], None]) -> None:
        self._ring, self._lock = ring, threading.Lock()
        self._deadline = self._wakes = math.inf
        self._timer: threading.Timer | None = None

    @contextmanager
    def after(self, seconds: float) -> Iterator[None]:
        """Once the block has ended, the alarm has rung already or will not."""
        try:
            with self._lock:
                self._deadline = time.monotonic() + seconds
                if self._deadline < self._wakes:
                    self._arm()
            yield
        finally:
            with self._lock:
                self._deadline = math.inf

    def close(self) -> None:
        with self._lock:
            self._deadline = math.inf
            self._arm()

    def _arm(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._wakes = None, self._deadline
        if self._deadline < math.inf:
            self._timer = threading.Timer(self._deadline - time.monotonic(), self._wake)
            self._timer.daemon = True
            self._timer.start()

    def _wake(self) -> None:
        with self._lock:
            if self._deadline <= time.monotonic():
                self._deadline = math.inf
                self._ring()
            self._arm()
