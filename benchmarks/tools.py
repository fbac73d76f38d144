"""Each tool in a warm process of its own, which is killed when it passes the time limit."""

import multiprocessing
import os
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection
from typing import NamedTuple

from benchmarks.records import Case
from lemmacheck import prove

OURS = "lemmacheck"
PEERS = ("z3", "cvc5", "sympy", "hypothesis", "dreal", "coqinterval")
_WARM_UP = Case("", "", ["1 <= u <= 2"], "sqrt(u) <= u^2 + 1", "proved")
_GRACE = 0.5


class Answer(NamedTuple):
    verdict: str
    seconds: float
    note: str = ""


class Missing(Exception):
    """The tool is not installed."""


def _ours(case: Case, timeout: float) -> Answer:
    start = time.perf_counter()
    return Answer(prove(case.claim, case.given, timeout=timeout).verdict, time.perf_counter() - start)


def _peer(name: str) -> Callable[[Case, float], Answer]:
    from benchmarks.peers.question import Inexpressible, Question

    decide = import_module(f"benchmarks.peers.with_{name}").decide

    def ask(case: Case, timeout: float) -> Answer:
        question = Question(case, timeout)
        try:
            return Answer(decide(question) or "unknown", timeout - question.left)
        except Inexpressible as error:
            return Answer("unknown", 0, f"cannot express `{error}`")

    return ask


def _serve(name: str, pipe: Connection) -> None:
    os.setsid()
    try:
        ask = _ours if name == OURS else _peer(name)
        ask(_WARM_UP, 60)
    except (ImportError, FileNotFoundError) as error:
        return pipe.send(str(error))
    pipe.send(None)
    with suppress(EOFError):
        while request := pipe.recv():
            try:
                pipe.send(ask(*request))
            except Exception as error:
                pipe.send(Answer("error", 0, repr(error)[:200]))


class Tool:
    def __init__(self, name: str) -> None:
        self.name = name
        self._process: multiprocessing.process.BaseProcess | None = None

    def __enter__(self) -> Tool:
        return self

    def __exit__(self, *_: object) -> None:
        if self._process and self._process.pid:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.kill()
            self._process.join()
            self._pipe.close()
        self._process = None

    def _start(self) -> None:
        self._pipe, far = multiprocessing.Pipe()
        self._process = multiprocessing.get_context("spawn").Process(target=_serve, args=(self.name, far))
        self._process.start()
        far.close()
        if complaint := self._pipe.recv():
            raise Missing(complaint)

    def ask(self, case: Case, timeout: float) -> Answer:
        if not self._process:
            self._start()
        self._pipe.send((case, timeout))
        failure = Answer("unknown", timeout, "out of time")
        try:
            if self._pipe.poll(timeout + _GRACE):
                answer: Answer = self._pipe.recv()
                return answer if answer.seconds <= timeout else failure
        except EOFError:
            failure = Answer("error", timeout, "its process died")
        self.__exit__()
        return failure
