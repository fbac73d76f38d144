"""Many statements, a JSON object to a line. Results come in the order of the input, so a run can pick up again."""

import hashlib
import json
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from itertools import chain
from pathlib import Path
from queue import Queue
from typing import Any, NamedTuple

from lemmacheck.errors import InputError
from lemmacheck.run.pool import Pool

Json = dict[str, Any]
Solver = Callable[[str, list[str] | str, list[str] | str], Json]
"""From a claim, its hypotheses and the lemmas to use, to a result."""
MAX_LINE = 1_000_000
WINDOW = 2000
"""How far the workers may run ahead of a slow statement. It bounds the memory, too."""
_MISTAKEN = ("given", "givens", "hypothesis", "hypotheses", "assumptions", "assume", "premises")


class Line(NamedTuple):
    number: int
    text: str

    @property
    def stamp(self) -> Json:
        """How a result names its line."""
        return {"line": self.number, "digest": hashlib.sha256(self.text.encode()).hexdigest()[:12]}


def lines(path: str) -> Iterator[Line]:
    """`-` is standard input, opened anew: Python aborts on exit if a thread is still waiting on `sys.stdin`."""
    number = 0
    with open(0 if path == "-" else path, encoding="utf-8-sig", errors="replace", closefd=path != "-") as source:
        while text := (rest := source.readline(MAX_LINE + 1)):
            number += 1
            while len(rest) > MAX_LINE and not rest.endswith("\n"):
                rest = source.readline(MAX_LINE + 1)
            if text.strip():
                yield Line(number, text if len(text) > MAX_LINE else text.strip())


def _record(text: str) -> Json:
    if len(text) > MAX_LINE:
        raise InputError(f"a line may have {MAX_LINE:,} characters")
    try:
        record = json.loads(text, parse_constant=str)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not a line of JSON in UTF-8: {error}") from None
    if not isinstance(record, dict):
        raise InputError('a line is one object, such as {"claim": "x <= x^2", "given": ["x >= 1"]}')
    return record


def _texts(record: Json, key: str) -> list[str] | str:
    value = [] if record.get(key) is None else record[key]
    if not isinstance(value, str | list) or not all(isinstance(text, str) for text in value):
        raise InputError(f"`{key}` is a list of strings")
    return value


def _answer(line: Line, solve: Solver) -> Json:
    answer = line.stamp
    try:
        record = _record(line.text)
        answer |= {"id": record["id"]} if "id" in record else {}
        if not isinstance(record.get("claim"), str):
            raise InputError("a line needs a `claim`, which is a string")
        if "given" not in record and (near := [key for key in record if key.strip().lower() in _MISTAKEN]):
            raise InputError(f"hypotheses go under `given`, not `{near[0]}`")
        return answer | solve(record["claim"], _texts(record, "given"), _texts(record, "using"))
    except InputError as error:
        return answer | {"error": str(error)}


def kind_of(answer: Json) -> str:
    return str(answer.get("verdict", "unreadable"))


def resumed(output: Path, pending: Iterator[Line]) -> tuple[Counter[str], Iterator[Line]]:
    """The verdicts that `output` has already, and the lines still to do. An answer that was cut short is dropped."""
    tally, size = Counter[str](), 0
    if not output.is_file():
        return tally, pending
    with output.open("r+b") as file:
        for number, text in enumerate(file, 1):
            line = next(pending, None)
            start = json.dumps(line and line.stamp).encode()[:-1]
            try:
                if not line or not start.startswith(text[: len(start)]):
                    raise ValueError
                if not text.endswith(b"\n"):
                    file.truncate(size)
                    return tally, chain([line], pending)
                tally[kind_of(json.loads(text))] += 1
            except ValueError:
                raise InputError(
                    f"{output}:{number} is not the answer to this input's next line, so the run cannot resume; "
                    "choose another --output"
                ) from None
            size += len(text)
    return tally, pending


def answers(pending: Iterator[Line], solve: Solver, pool: Pool) -> Iterator[Json]:
    """A thread reads ahead, so that answers flow even while the input waits for its next line."""
    queue = Queue[Future[Json] | Exception | None](WINDOW)

    def feed() -> None:
        try:
            for line in pending:
                queue.put(pool.executor.submit(_answer, line, solve))
            queue.put(None)
        except Exception as error:
            queue.put(error)

    threading.Thread(target=feed, daemon=True).start()
    while (item := queue.get()) is not None:
        if isinstance(item, Exception):
            raise item
        yield item.result()
