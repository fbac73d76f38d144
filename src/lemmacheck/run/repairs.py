"""What a worker does when asked for the best constant, or for repairs. Requests and answers are plain data."""

from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from typing import Any

from flint import ctx

from lemmacheck.errors import InputError
from lemmacheck.outline import Lemma
from lemmacheck.search.effort import Effort, OutOfTime
from lemmacheck.search.points import PRECISION
from lemmacheck.search.repair.best import Best, Sharpener
from lemmacheck.search.repair.nearest import Mender
from lemmacheck.syntax.printer import show
from lemmacheck.syntax.statement import read_statement


def _described(best: Best, name: str) -> dict[str, Any]:
    answer = {"status": best.status, "for": name}
    if best.holds_at is not None and best.fails_at is not None:
        answer["direction"] = "least" if best.holds_at > best.fails_at else "greatest"
    for key, value in (("holds_at", best.holds_at), ("fails_at", best.fails_at)):
        if value is not None:
            answer[key] = f"{Decimal(int(value.p)) / int(value.q):f}"
    if best.exact is not None and best.status == "found":
        answer["exact"] = show(best.exact)
    reason = best.reason or ("the time ran out" if best.status == "unknown" else "")
    return answer | ({"reason": reason} if reason else {})


def sharpen(lemma: Lemma, name: str, seconds: float) -> Iterator[dict[str, Any]]:
    """Answers that say more and more. The last one stands."""
    ctx.prec = PRECISION
    statement = read_statement(lemma.claim, lemma.given)
    numbers = {x.data: x for x in statement.variables if x.sort.is_number}
    if name not in numbers:
        choice = f"choose one of {', '.join(numbers)}" if numbers else "write a letter in place of the constant"
        raise InputError(f"the statement has no number called `{name}`; {choice}")
    yield _described(Best(), name)
    with suppress(OutOfTime):
        for best in Sharpener(Effort(seconds), statement, numbers[name]).steps():
            yield _described(best, name)


def repair(lemma: Lemma, seconds: float) -> Iterator[list[dict[str, Any]]]:
    """A growing list of proved statements near one that fails, the nearest first."""
    ctx.prec = PRECISION
    found: list[dict[str, Any]] = []
    mender = Mender(Effort(seconds), lemma.claim, lemma.given)
    yield found
    with suppress(OutOfTime):
        for claim, given, change in mender.repairs():
            found = [*found, {"claim": claim, "given": list(given), "change": change}]
            yield found
