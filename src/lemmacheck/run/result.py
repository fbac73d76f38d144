"""Asking a worker about one lemma, and the answer."""

import time
from collections.abc import Iterable, Mapping
from copy import deepcopy
from typing import Any

from lemmacheck.errors import InputError
from lemmacheck.outline import Lemma
from lemmacheck.run import workers

DEFAULT_TIMEOUT = 10.0
MAX_TIMEOUT = 86_400


class Result:
    """A verdict with all that supports it. It is true only if the verdict is `proved`."""

    def __init__(self, data: dict[str, Any]) -> None:
        self.certificate: str | None = data.pop("certificate", None)
        self._data = data

    @property
    def verdict(self) -> str:
        return str(self._data["verdict"])

    @property
    def witness(self) -> dict[str, Any] | None:
        return deepcopy(self._data.get("witness"))

    def to_json(self) -> dict[str, Any]:
        return deepcopy(self._data)

    def __bool__(self) -> bool:
        return self.verdict == "proved"

    def __repr__(self) -> str:
        return f"<{self.verdict}: {self._data['claim']}>"


def checked_timeout(timeout: object) -> float:
    if isinstance(timeout, bool) or not isinstance(timeout, int | float) or not 0 < timeout <= MAX_TIMEOUT:
        raise InputError(f"the time limit is a number of seconds, above 0 and at most {MAX_TIMEOUT:,}; not {timeout!r}")
    return float(timeout)


def search_time(timeout: float) -> float:
    """The share of a time limit that the search may use, which leaves time to check and report what it found."""
    return timeout - min(0.1 * timeout, 0.3)


def unsettled(lemma: Lemma, reason: str, seconds: float = 0, **more: object) -> Result:
    statement = {"claim": lemma.claim, "given": list(lemma.given)}
    return Result({"verdict": "unknown", "reason": reason, **statement, "seconds": seconds, **more})


def settle(lemma: Lemma, timeout: float, certificates: Mapping[str, str] = {}, extras: Iterable[str] = ()) -> Result:
    """See `lemmacheck.run.tasks.settle` for `certificates` and `extras`, and `errands.settle` for one more extra."""
    start, seconds = time.monotonic(), search_time(checked_timeout(timeout))
    try:
        args = (lemma, seconds, dict(certificates), frozenset(extras))
        return Result(workers.run("lemmacheck.run.errands:settle", *args, seconds=timeout))
    except workers.Interrupted as error:
        return unsettled(lemma, str(error), time.monotonic() - start, remaining=lemma.claim)
