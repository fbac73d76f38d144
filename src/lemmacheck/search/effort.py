"""How a search fails, and how much work it may do."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from lemmacheck.errors import Rejected, SortError
from lemmacheck.syntax.terms import Term


class Stuck(Exception):
    """A tactic does not apply, or did not reach this goal."""

    def __init__(self, goal: Term | None = None) -> None:
        self.goal = goal


class Split(Stuck):
    """The tactic could go on if it knew whether this formula holds."""

    def __init__(self, condition: Term) -> None:
        self.goal, self.condition = None, condition


class Exhausted(Exception):
    """An allowance of work is used up."""


class OutOfTime(Exception):
    """The deadline has passed."""


FAILURES = (Stuck, Rejected, SortError)


def attempt[T](tactic: Callable[..., T], *args: Any) -> T | None:
    try:
        return tactic(*args)
    except FAILURES:
        return None


def first[T](tactics: Iterable[Callable[[], T]], goal: Term | None = None) -> T:
    """The result of the first tactic that succeeds."""
    for tactic in tactics:
        if (result := attempt(tactic)) is not None:
            return result
    raise Stuck(goal)


class Effort:
    """The state of one search. Work is counted in ticks of about 0.1 ms, so its course does not depend on load."""

    def __init__(self, seconds: float) -> None:
        self.deadline = time.monotonic() + seconds
        self.spent = 0
        self.ceiling = 1 << 60
        self.level = 0
        """Tactics try harder, and more of them are tried, at a higher level."""
        self.memory: dict[Any, Any] = {}

    def tick(self, work: int = 1) -> None:
        self.spent += work
        if self.spent > self.ceiling:
            raise Exhausted
        if time.monotonic() > self.deadline:
            raise OutOfTime

    @contextmanager
    def within(self, work: int) -> Iterator[None]:
        """Runs a block with at most this much work; more makes it `Stuck`."""
        outer = self.ceiling
        self.ceiling = min(outer, self.spent + work)
        try:
            yield
        except Exhausted:
            if self.spent > outer:
                raise
            raise Stuck from None
        finally:
            self.ceiling = outer

    @contextmanager
    def at_level(self, level: int) -> Iterator[None]:
        outer, self.level = self.level, level
        try:
            yield
        finally:
            self.level = outer
