"""The functions that users call from Python."""

import sys
from collections.abc import Iterable, Mapping
from copy import deepcopy
from typing import Any

from lemmacheck.outline import Lemma, Place, Texts, Uses, caller, texts, uses
from lemmacheck.run import result, workers
from lemmacheck.run.ledger import Ledger
from lemmacheck.run.result import DEFAULT_TIMEOUT, checked_timeout, search_time


class Result(result.Result):
    """A verdict with all that supports it. It is true only if the verdict is `proved`."""

    def __str__(self) -> str:
        from lemmacheck.report.terminal import answer_text

        return answer_text(self._data)

    def _repr_html_(self) -> str:
        from lemmacheck.report.page import fragment

        return fragment(self._data)


class Sharpened:
    """The best value of a constant. It is true only if one was found."""

    def __init__(self, data: dict[str, Any]) -> None:
        self._data = data
        self.status: str = data["status"]
        """One of "found", "none works", "none is best" and "unknown"."""
        self.holds_at: str | None = data.get("holds_at")
        self.fails_at: str | None = data.get("fails_at")
        self.exact: str | None = data.get("exact")

    def to_json(self) -> dict[str, Any]:
        return deepcopy(self._data)

    def __bool__(self) -> bool:
        return self.status == "found"

    def __repr__(self) -> str:
        from lemmacheck.report.terminal import sharpened_text

        return sharpened_text(self._data)


def _flat(given: object) -> list[object]:
    nested = isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping) and not _is_sympy(given)
    return [item for part in given for item in _flat(part)] if nested else [given]  # type: ignore[attr-defined]


def _is_sympy(value: object) -> bool:
    return "sympy" in sys.modules and isinstance(value, sys.modules["sympy"].Basic)


def _from_latex(text: str) -> str:
    """No text of the statement language has any of these marks."""
    if not any(mark in text for mark in ("\\", "$", "^{", "_{")):
        return text
    from lemmacheck.audit import statement_text

    return statement_text(text)


def stated(claim: object, given: object, using: Uses = (), place: Place | None = None) -> Lemma:
    """A statement, however it was written, as a lemma in the statement language."""
    hypotheses = [] if given is None else _flat(given)
    if not isinstance(claim, str) or not all(isinstance(text, str) for text in hypotheses):
        from lemmacheck.symbolic import statement_texts

        return stated(*statement_texts(claim, hypotheses), using, place)
    return Lemma(
        "claim", _from_latex(claim), texts(_from_latex(str(text)) for text in hypotheses), uses(using, place or Place())
    )


def prove(
    claim: object, given: object = (), *, using: Uses = (), timeout: float = DEFAULT_TIMEOUT, repair: bool = False
) -> Result:
    """Proves or refutes `claim` under the hypotheses `given`, within `timeout` seconds.

    The claim is text, LaTeX or a SymPy relation, and `given` is one of those or a list of them. `using` names library
    lemmas and declared ones. With `repair`, a claim that fails comes with the nearest statements that could be proved.
    """
    return answered(stated(claim, given, using, caller()), timeout, repair)


def answered(lemma: Lemma, timeout: float, repair: bool = False, extras: Iterable[str] = ("proof",)) -> Result:
    """One time limit covers the lemmas that this one uses, itself and its repairs."""
    left, ledger = checked_timeout(timeout), Ledger()
    *used, _ = ledger.outstanding([lemma])
    for step in used:
        settled = ledger.record(step, ledger.task(step, left, ["certificate", "no links"])())
        left = max(left - settled.to_json()["seconds"], 0.01)
    own = ledger.task(lemma, left, extras)()
    data = own.to_json()
    if repair and own.verdict in ("refuted", "undefined"):
        left = max(left - data["seconds"], 0.01)
        try:
            data["repairs"] = workers.run("lemmacheck.run.repairs:repair", lemma, search_time(left), seconds=left)
        except workers.Interrupted:
            data["repairs"] = []
    return Result(data | {"certificate": own.certificate})


def batch_answer(timeout: float, repair: bool, claim: str, given: Texts, using: Texts) -> dict[str, Any]:
    """One line of a batch. It leaves out the readable proof."""
    return answered(stated(claim, given, texts(using)), timeout, repair, ()).to_json()


def sharpen(claim: object, given: object = (), *, constant: object, timeout: float = 60) -> Sharpened:
    """Finds the best value of the variable named `constant` for which the claim holds."""
    lemma, name, seconds = stated(claim, given), str(constant), checked_timeout(timeout)
    try:
        data = workers.run("lemmacheck.run.repairs:sharpen", lemma, name, search_time(seconds), seconds=seconds)
    except workers.Interrupted as error:
        data = {"status": "unknown", "for": name, "reason": str(error)}
    return Sharpened({**data, "claim": lemma.claim, "given": list(lemma.given)})
