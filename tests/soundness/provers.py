"""Asking lemmacheck about a statement, with a time limit that the machine's load does not shorten."""

import multiprocessing
import resource
import signal
import sys
import time
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any

from lemmacheck import InputError, prove
from lemmacheck.outline import Lemma
from tests.soundness.oracle.trees import Statement

TIMEOUT = 0.3
GRACE = 2.0
"""How many seconds of CPU time past its limit a search may take to stop, and the kernel to check what it found."""
LATE = 1.0
"""How many seconds past its limit an answer of `prove` may arrive."""
_TASKS, _MEMORY = 3000, 3 << 30
Answer = dict[str, Any]
Prover = Callable[[Statement], Answer]


def _serve(channel: Connection, timeout: float) -> None:
    from lemmacheck.run.serve import collect_rarely
    from lemmacheck.run.tasks import settle

    collect_rarely()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY, _MEMORY))
    sys.setrecursionlimit(5000)
    sys.set_int_max_str_digits(0)
    time.monotonic = time.process_time
    while True:
        try:
            given, claim = channel.recv()
        except EOFError:
            return
        signal.setitimer(signal.ITIMER_PROF, timeout + GRACE)  # The signal ends this process.
        try:
            *_, answer = settle(Lemma("generated", claim, tuple(given)), timeout)
        except InputError as error:
            answer = {"verdict": "refused", "reason": str(error)}
        except Exception as error:
            answer = {"verdict": "unknown", "reason": f"an internal error: {error!r}"}
        signal.setitimer(signal.ITIMER_PROF, 0)
        channel.send(answer)


def lateness(statement: Statement, timeout: float) -> float:
    """How long after its limit `prove` answers. A delay that load caused does not last through three tries."""
    for _ in range(3):
        prove("0 < 1")  # Starting a worker is not part of the time limit.
        start = time.monotonic()
        prove(statement.claim, statement.given, timeout=timeout)
        if (late := time.monotonic() - start - timeout) <= LATE:
            break
    return late


class Metered:
    """Runs what a worker of `prove` runs, in a process whose clock counts CPU time.

    Only a search that does not stop by itself could make `prove` late, so each of those is put to `prove` as well.
    """

    def __init__(self, timeout: float = TIMEOUT) -> None:
        self.timeout, self.tasks = timeout, 0

    def __call__(self, statement: Statement) -> Answer:
        if not self.tasks:
            context = multiprocessing.get_context("spawn")
            self.channel, other = context.Pipe()
            self.process = context.Process(target=_serve, args=(other, self.timeout), daemon=True)
            self.process.start()
            other.close()
        self.tasks += 1
        try:
            self.channel.send(statement)
            answer = self.channel.recv()
        except EOFError, OSError:
            if (status := self.close()) != -signal.SIGPROF:
                return {"verdict": "unknown", "reason": f"the process died with status {status}"}
            return {
                "verdict": "unknown",
                "reason": "the search did not stop",
                "late": lateness(statement, self.timeout),
            }
        if self.tasks == _TASKS:
            self.close()
        return answer

    def close(self) -> int | None:
        self.tasks = 0
        self.channel.close()
        self.process.join()
        return self.process.exitcode
