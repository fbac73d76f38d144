"""Checking a catalogue: proofs in the order of their uses, and property tests in the gaps between them."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from lemmacheck.errors import InputError
from lemmacheck.outline import Lemma
from lemmacheck.run import importing, workers
from lemmacheck.run.cache import Cache
from lemmacheck.run.catalogue import PropertyTest
from lemmacheck.run.ledger import Ledger, shallow
from lemmacheck.run.pool import Pool
from lemmacheck.run.project import Project
from lemmacheck.run.recheck import opinions
from lemmacheck.run.result import Result, unsettled

Json = dict[str, Any]
DERIVED = "derived from the statement"


@dataclass
class Outcome:
    lemma: Lemma
    result: Result
    tests: list[Json] = field(default_factory=list)
    recheck: Json | None = None

    def _failure(self, data: Json) -> str | None:
        if "error" in data:
            return "it cannot be read"
        if self.result.verdict != self.lemma.expect and not data.get("open"):
            return f"expected {self.lemma.expect}, and it is {self.result.verdict}"
        if self.recheck and self.recheck["disputed"]:
            return "cvc5 disputes a step that z3 accepted"
        if data.get("satisfiable") is False:
            return "no instance of its hypotheses is known, so it may say nothing; give one with example={...}"
        return "a property test failed" if any(test["status"] == "failed" for test in self.tests) else None

    def to_json(self) -> Json:
        """`status` is `verified`, `open`, or `failed` with a `failure`."""
        lemma, data = self.lemma, self.result.to_json()
        failure = self._failure(data)
        status = "failed" if failure else "open" if data.get("open") else "verified"
        head = {"id": lemma.id, "verdict": self.result.verdict, "expect": lemma.expect, "status": status}
        place = {"file": importing.shown(lemma.place.file), "line": lemma.place.line}
        if "failed_at" in data:
            data["failed_at"] = importing.shown(data["failed_at"])
        more = {"depends_on": [used.id for used in lemma.uses], "properties": self.tests}
        optional = {"title": lemma.title, "failure": failure, "recheck": self.recheck}
        return head | place | {key: value for key, value in optional.items() if value} | data | more


def _tested(task: str, args: tuple[Any, ...], timeout: float, role: str) -> Json:
    try:
        return dict(workers.run(task, *args, seconds=timeout, role=role))
    except (workers.Interrupted, InputError) as error:
        # A derived test that is cut short says nothing against the claim.
        return {"status": "failed" if role == "tests" else "none", "examples": 0, "message": str(error)}


class Runner:
    """One may be run several times; a lemma is settled only once."""

    def __init__(self, project: Project, pool: Pool, *, cached: bool = True, extras: Iterable[str] = ()) -> None:
        self.project, self.pool, self.extras = project, pool, frozenset(["certificate", *extras])
        self.ledger = Ledger(Cache(project.cache) if cached else None)
        self._queue: deque[tuple[Callable[[], Any], Callable[[Future[Any]], None]]] = deque()

    def run(
        self,
        lemmas: Sequence[Lemma],
        tests: Sequence[PropertyTest] | None = None,
        seed: int = 0,
        progress: Callable[[int, int], None] = lambda done, total: None,
    ) -> list[Outcome]:
        """With `tests` None, only proofs run; otherwise each claim's derived test runs too."""
        self._queue.clear()
        outstanding = self.ledger.outstanding(lemmas)
        users, reports = defaultdict[int, list[Lemma]](list), dict[int, Json]()
        derived = {id(lemma) for lemma in lemmas if tests is not None}

        def test(subject: object, task: str, *args: object, role: str = "kernel") -> None:
            call = partial(_tested, task, args, self.project.timeout, role)
            self._queue.append((call, lambda future: reports.update({id(subject): future.result()})))

        def follow(lemma: Lemma) -> None:
            result = self.ledger[lemma]
            if id(lemma) in derived:
                witnessed = result.certificate if result.witness is not None else None
                test(lemma, "lemmacheck.run.derived:test", shallow(lemma), witnessed, seed, self.project.timeout)
            for user in users[id(lemma)]:
                start(user)

        def start(lemma: Lemma) -> None:
            def finish(future: Future[Result]) -> None:
                self.ledger.record(lemma, _result(lemma, future))
                follow(lemma)

            if all(used in self.ledger for used in lemma.uses):
                self._queue.appendleft((self.ledger.task(lemma, self.project.timeout, self.extras), finish))

        for lemma in reversed(outstanding):
            for used in (used for used in lemma.uses if used not in self.ledger):
                users[id(used)].append(lemma)
            start(lemma)
        for own in tests or ():
            test(own, "lemmacheck.run.trials:test", own.file, self.project.root, own.name, seed, role="tests")
        for lemma in lemmas:
            if lemma in self.ledger:
                follow(lemma)
        self._drain(len(outstanding) + len(derived) + len(tests or ()), progress)

        def tests_of(lemma: Lemma) -> list[Json]:
            own = [{"name": DERIVED, "kind": "derived", **reports[id(lemma)]}] if id(lemma) in derived else []
            return own + [_heading(t) | reports[id(t)] for t in tests or () if t.covers(lemma.id)]

        return [Outcome(lemma, self.ledger[lemma], tests_of(lemma)) for lemma in lemmas]

    def recheck(self, outcomes: Sequence[Outcome]) -> None:
        """Adds cvc5's opinion to each outcome that has a certificate."""
        certified = [(outcome, text) for outcome in outcomes if (text := outcome.result.certificate)]
        pairs = [(text, self.ledger.certificates(outcome.lemma)) for outcome, text in certified]
        for (outcome, _), opinion in zip(certified, opinions(pairs, self.pool, self.project.timeout)):
            outcome.recheck = opinion

    def _drain(self, total: int, progress: Callable[[int, int], None]) -> None:
        running, done = dict[Future[Any], Callable[[Future[Any]], None]](), 0
        while self._queue or running:
            while self._queue and len(running) <= self.pool.width:
                call, then = self._queue.popleft()
                running[self.pool.executor.submit(call)] = then
            progress(done, total)
            for future in wait(running, 1, FIRST_COMPLETED).done:
                running.pop(future)(future)
                done += 1
        progress(done, total)


def _result(lemma: Lemma, future: Future[Result]) -> Result:
    try:
        return future.result()
    except InputError as error:
        return unsettled(lemma, "it cannot be read", error=str(error))


def _heading(test: PropertyTest) -> Json:
    place = {"file": importing.shown(test.place.file), "line": test.place.line}
    return {"name": test.name, "kind": "control" if test.is_control else "test", **place}
