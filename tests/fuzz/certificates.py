"""Fuzzes the certificate reader and the kernel: `python -m tests.fuzz.certificates -max_total_time=300`.

A damaged certificate must be refused with a `LemmacheckError`, or else still give a verdict that the oracle accepts.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any

import atheris

from tests.fuzz.driver import fuzz
from tests.soundness.oracle.trees import Statement, Unreadable
from tests.soundness.oracle.verdicts import check_by_sampling, check_witness

with atheris.instrument_imports(include=["lemmacheck"]):
    from benchmarks.records import read_cases
    from lemmacheck.errors import LemmacheckError
    from lemmacheck.kernel.verdict import certify
    from lemmacheck.library import index
    from lemmacheck.outline import Lemma
    from lemmacheck.run import stored
    from lemmacheck.run.describe import witness_json
    from lemmacheck.run.result import settle
    from lemmacheck.syntax.statement import read_statement

_LONGEST_SEED = 12_000
_ODD = [None, True, -1, 0, 1, 0.5, 10**30, "", "0", "1", "-1", "Int", "Real", "Bool", "proved", "vacuous", [], [[]], {}]
_agreed: set[tuple[Statement, str]] = set()


def seeds() -> Iterator[str]:
    for case in read_cases()[::3]:
        text = settle(Lemma(case.id, case.claim, tuple(case.given)), 0.5, extras=["certificate"]).certificate
        if text and len(text) < _LONGEST_SEED:
            yield text


def check(data: bytes) -> None:
    try:
        lemma, found, example = stored.read(data.decode(errors="replace"))
        statement = read_statement(lemma.claim, lemma.given)
        for item in filter(None, (found, example)):
            certify(statement, item.verdict, item.proof, item.witness, index.proof_of)
    except LemmacheckError:
        return
    text = Statement(lemma.given, lemma.claim)
    if (text, found.verdict) not in _agreed:
        with suppress(Unreadable):
            if found.verdict in ("proved", "vacuous"):
                opinion = check_by_sampling(text, found.verdict, steps=3000)
            else:
                opinion = check_witness(text, found.verdict, witness_json(statement, found.witness))
            assert opinion.kind != "wrong", f"accepted as {found.verdict}: {text}, but {opinion.detail}"
        _agreed.add((text, found.verdict))


def _slots(value: Any) -> Iterator[tuple[Any, Any]]:
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _slots(value[key])


def mutate(data: bytes, limit: int, seed: int) -> bytes:
    """Changes bytes, or else one value of the JSON, which more often gets as far as the kernel."""
    random, slots = Random(seed), []
    with suppress(ValueError, RecursionError):
        slots = [*_slots(document := json.loads(data))]
    if not slots or random.random() < 0.15:
        return atheris.Mutate(data, limit)
    holder, key = random.choice(slots)
    old = holder[key]
    alike = random.choice([own[k] for own, k in slots if type(own[k]) is type(old)])
    options = [random.choice(_ODD), *[json.loads(json.dumps(alike))] * 3]
    if isinstance(old, int):
        options += [old - 1, old + 1]
    if isinstance(old, list):
        options += [old[1:], old[:-1], old[::-1], old + old[-1:]]
    holder[key] = random.choice(options)
    return json.dumps(document, separators=(",", ":")).encode()[:limit]


if __name__ == "__main__":
    fuzz(check, seeds(), mutate)
