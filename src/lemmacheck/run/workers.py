"""Long-lived worker processes. Only killing a process enforces a deadline, so every search runs in one."""

import atexit
import os
import pickle
import subprocess
import sys
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from lemmacheck.errors import InputError, LemmacheckError
from lemmacheck.run.alarm import Alarm

MAX_TASKS = 3000
"""A worker is replaced after this many, which keeps its memory flat."""
_ROOT = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
_PROGRAM = "import sys; sys.path.append(sys.argv[1]); from lemmacheck.run.serve import main; main(sys.argv[2])"


class Interrupted(LemmacheckError):
    """A task ended before its first answer: it ran past its deadline, failed, or its process died."""


class _Worker:
    def __init__(self, role: str) -> None:
        command = [sys.executable, "-P", "-c", _PROGRAM, _ROOT, role]
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        self.tasks, self.overran, self.alarm = 0, False, Alarm(self._overrun)
        _alive.add(self)

    def _receive(self) -> tuple[str, Any]:
        assert self.process.stdout
        try:
            message: tuple[str, Any] = pickle.load(self.process.stdout)
        except EOFError, OSError, ValueError, pickle.UnpicklingError:
            return "lost", "the time ran out" if self.overran else "the worker process died, perhaps for lack of memory"
        return message

    def _overrun(self) -> None:
        self.overran = True
        self.process.kill()

    def run(self, task: str, args: tuple[Any, ...], seconds: float) -> tuple[str, Any, list[Any]]:
        """How the task ended, why, and the answers that it gave."""
        assert self.process.stdin
        request = pickle.dumps((task, args, seconds))
        if not self.tasks and (greeting := self._receive())[0] != "ready":
            return "unborn", greeting[1], []
        self.tasks += 1
        answers = []
        with self.alarm.after(seconds):
            with suppress(OSError):
                self.process.stdin.write(request)
                self.process.stdin.flush()
            while (message := self._receive())[0] == "answer":
                answers.append(message[1])
        return *message, answers

    def stop(self) -> None:
        _alive.discard(self)
        self.alarm.close()
        self.process.kill()
        self.process.wait()
        for pipe in (self.process.stdin, self.process.stdout):
            with suppress(OSError):
                assert pipe
                pipe.close()


_alive: set[_Worker] = set()
_idle = defaultdict[str, list[_Worker]](list)
_halt = threading.Event()


def start() -> None:
    """Starts a worker ahead of need, so that it loads while the caller does something else."""
    _idle["kernel"].append(_Worker("kernel"))


def _take(role: str) -> _Worker:
    with suppress(IndexError):
        while (worker := _idle[role].pop()).process.poll() is not None:
            worker.stop()
        return worker
    return _Worker(role)


def run(task: str, *args: Any, seconds: float, role: str = "kernel") -> Any:
    """Runs the generator `task`, named `module:function`, in a worker, and returns its last yield in time.

    The clock starts once the worker has loaded. Safe to call from several threads, each of which gets its own worker.
    A project's own code runs in the role `tests`, whose workers never give a verdict and have no cap on memory.
    """
    for _ in range(2):  # one worker may be killed as it loads; two in a row cannot load
        worker, ending = _take(role), "lost"
        try:
            if _halt.is_set():
                raise Interrupted("the run was stopped")
            ending, reason, answers = worker.run(task, args, seconds)
        finally:
            if ending in ("done", "input") and not worker.overran and worker.tasks < MAX_TASKS:
                _idle[role].append(worker)
            else:
                worker.stop()
        if ending != "unborn":
            break
    else:
        raise LemmacheckError(f"a worker process could not start: {reason}")
    if ending == "input":
        raise InputError(reason)
    if not answers:
        raise Interrupted(reason)
    return answers[-1]


@atexit.register
def stop() -> None:
    """Ends every worker at once, busy or not."""
    _idle.clear()
    for worker in list(_alive):
        _alive.discard(worker)
        worker.process.kill()
        worker.process.wait()


@contextmanager
def halted() -> Iterator[None]:
    """Ends every worker, and refuses new tasks while the caller waits for its threads to notice."""
    _halt.set()
    try:
        stop()
        yield
    finally:
        _halt.clear()


def _forget() -> None:
    _alive.clear()
    _idle.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget)
