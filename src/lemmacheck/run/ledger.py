"""Lemmas that use lemmas: the order in which to settle them, and the certificates that each is handed."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from lemmacheck.errors import InputError
from lemmacheck.outline import Lemma, Step
from lemmacheck.run import workers
from lemmacheck.run.result import Result, settle, unsettled

if TYPE_CHECKING:
    from lemmacheck.run.cache import Cache


def with_uses(lemmas: Iterable[Lemma]) -> list[Lemma]:
    """These lemmas and all that they rest on, each once and after those that it uses."""
    ordered, seen = [], set()
    stack = [(lemma, False) for lemma in lemmas][::-1]
    while stack:
        lemma, ready = stack.pop()
        if ready:
            ordered.append(lemma)
        elif id(lemma) not in seen:
            seen.add(id(lemma))
            stack += [(lemma, True), *((used, False) for used in reversed(lemma.uses))]
    return ordered


def shallow(lemma: Lemma) -> Lemma:
    """What a worker needs: this lemma's outline, and only the statements of those that it uses."""

    def cut(steps: tuple[Step, ...]) -> tuple[Step, ...]:
        return tuple(
            s._replace(using=cut(s.using), proof=cut(s.proof), lemma=s.lemma and s.lemma._replace(using=(), proof=()))
            for s in steps
        )

    return lemma._replace(using=cut(lemma.using), proof=cut(lemma.proof))


def is_conclusive(result: Result) -> bool:
    """Whether a further search could add nothing."""
    return result.verdict != "unknown" and result.to_json().get("satisfiable", True)


def _attempt(
    lemma: Lemma, timeout: float, certificates: dict[str, str], extras: frozenset[str], earlier: str | None
) -> Result:
    if earlier:
        with suppress(InputError):
            result = settle(lemma, timeout, {**certificates, lemma.id: earlier}, extras)
            if is_conclusive(result):
                result.certificate = result.certificate or earlier
                return result
    return settle(lemma, timeout, certificates, extras)


def _withheld(lemma: Lemma, timeout: float, reason: str, is_open: bool) -> Result:
    with suppress(workers.Interrupted):
        workers.run("lemmacheck.run.errands:read", lemma, seconds=timeout)
    return unsettled(lemma, reason, open=is_open)


class Ledger:
    """The results so far. Lemmas are told apart by identity, as comparing two would walk all that they use."""

    def __init__(self, cache: Cache | None = None) -> None:
        self.cache = cache
        self._entries: dict[int, tuple[Lemma, Result]] = {}

    def __contains__(self, lemma: Lemma) -> bool:
        return id(lemma) in self._entries

    def __getitem__(self, lemma: Lemma) -> Result:
        return self._entries[id(lemma)][1]

    def outstanding(self, lemmas: Iterable[Lemma]) -> list[Lemma]:
        return [lemma for lemma in with_uses(lemmas) if lemma not in self]

    def certificates(self, lemma: Lemma) -> dict[str, str]:
        """Those of the lemmas that this one rests on, directly or not."""
        return {used.id: text for used in with_uses(lemma.uses) if (text := self[used].certificate)}

    def task(self, lemma: Lemma, timeout: float, extras: Iterable[str]) -> Callable[[], Result]:
        """A call, fit to be sent to another machine, that settles a lemma whose uses are all recorded."""
        if lemma.open:
            return partial(_withheld, shallow(lemma), timeout, "it is declared open", True)
        if lacking := [used for used in lemma.uses if not self[used]]:
            broken = [used for used in lacking if not self[used].to_json().get("open")]
            first = (broken or lacking)[0]
            state = "is declared open" if first.open else "rests on an open claim"
            if broken:
                state = "is not proved" if self[first].verdict == "unknown" else f"is {self[first].verdict}"
            return partial(_withheld, shallow(lemma), timeout, f"it uses {first.id}, which {state}", not broken)
        earlier = self.cache.get(lemma) if self.cache else None
        return partial(_attempt, shallow(lemma), timeout, self.certificates(lemma), frozenset(extras), earlier)

    def record(self, lemma: Lemma, result: Result) -> Result:
        self._entries[id(lemma)] = lemma, result
        if self.cache and not (is_conclusive(result) and result.certificate):
            self.cache.drop(lemma)
        elif self.cache and result.certificate and not result.to_json().get("replayed"):
            self.cache.put(lemma, result.certificate)
        return result
