"""The functions that users call from Python."""

from collections.abc import Iterable
from copy import deepcopy
from typing import Any

from lemmacheck.errors import InputError
from lemmacheck.outline import Lemma, Place, Uses, caller, texts, uses
from lemmacheck.run import result, workers
from lemmacheck.run.ledger import Ledger
from lemmacheck.run.result import DEFAULT_TIMEOUT, checked_timeout, search_time


class Result(result.Result):
    """A verdict with all that supports it. It is true only if the verdict is `proved`."""

    def __str__(self) -> str:
        from lemmacheck.report.terminal import answer_text

        return answer_text(self._data)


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


def stated(claim: object, given: object, using: Uses = (), place: Place = Place()) -> Lemma:  # noqa: B008
    if not isinstance(claim, str):
        raise InputError(f"a claim is a string, not {claim!r}")
    return Lemma("claim", claim, texts(given), uses(using, place))  # type: ignore[arg-type]


def prove(
    claim: object, given: object = (), *, using: Uses = (), timeout: float = DEFAULT_TIMEOUT, repair: bool = False
) -> Result:
    """Proves or refutes `claim` under the hypotheses `given`, within `timeout` seconds.

    The claim is text or a SymPy relation, and `given` is one of those or a list of them. `using` names library lemmas
    and declared ones. With `repair`, a claim that fails comes with the nearest statements that could be proved.
    """
    return answered(stated(claim, given, using, caller()), timeout, repair)


def answered(lemma: Lemma, timeout: float, repair: bool = False, extras: Iterable[str] = ()) -> Result:
    """One time limit covers the lemmas that this one uses, itself and its repairs."""
    left, ledger = checked_timeout(timeout), Ledger()
    *used, _ = ledger.outstanding([lemma])
    for step in used:
        settled = ledger.record(step, ledger.task(step, left, ["certificate", "no links"])())
        left = max(left - settled.to_json()["seconds"], 0.01)
    own = ledger.task(lemma, left, ["proof", *extras])()
    data = own.to_json()
    if repair and own.verdict in ("refuted", "undefined"):
        left = max(left - data["seconds"], 0.01)
        try:
            data["repairs"] = workers.run("lemmacheck.run.repairs:repair", lemma, search_time(left), seconds=left)
        except workers.Interrupted:
            data["repairs"] = []
    return Result(data | {"certificate": own.certificate})


def sharpen(claim: object, given: object = (), *, constant: object, timeout: float = 60) -> Sharpened:
    """Finds the best value of the variable named `constant` for which the claim holds."""
    lemma, name, seconds = stated(claim, given), str(constant), checked_timeout(timeout)
    try:
        data = workers.run("lemmacheck.run.repairs:sharpen", lemma, name, search_time(seconds), seconds=seconds)
    except workers.Interrupted as error:
        data = {"status": "unknown", "for": name, "reason": str(error)}
    return Sharpened({**data, "claim": lemma.claim, "given": list(lemma.given)})
