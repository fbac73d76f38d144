"""One trial: a statement, its verdict, and every check of that verdict."""

import re
from collections.abc import Iterator
from functools import cache
from random import Random
from typing import NamedTuple

from benchmarks.records import read_cases
from tests.soundness.grammar import AREAS, generated
from tests.soundness.mutations import disguised, mutated, negated, simpler
from tests.soundness.oracle.trees import Statement
from tests.soundness.oracle.verdicts import Opinion, check_by_sampling, check_witness
from tests.soundness.provers import LATE, Answer, Prover

KINDS = ("wrong verdict", "wrong witness", "contradiction", "flip", "crash", "refusal", "overrun", "killed")
"""Faults, gravest first. A search is `killed` if it does not stop by itself: the answer is on time, a worker lost."""
TIMING = ("overrun", "killed")
_CRASH = re.compile(r"internal error|process died|kernel rejected|out of memory")
_DOCUMENTED_REFUSAL = re.compile(r"holds `.*` fixed|not a part|compares with a decimal")
_HOLDS = {"proved": True, "vacuous": True, "refuted": False, "undefined": False}


class Fault(NamedTuple):
    kind: str
    given: tuple[str, ...]
    claim: str
    detail: str

    @property
    def statement(self) -> Statement:
        return Statement(tuple(self.given), self.claim)

    @property
    def group(self) -> tuple[str, str]:
        """What faults with one cause are likely to share."""
        cause = re.sub(r"`[^`]*`|\d+", "_", self.detail.partition("\n")[0])[:90]
        return self.kind, cause if self.kind in ("crash", "refusal") else ""


class Trial(NamedTuple):
    verdict: str
    checked: bool
    """Whether the oracle could evaluate enough to agree or disagree."""
    faults: list[Fault]


@cache
def _true_statements() -> list[Statement]:
    return [Statement(tuple(case.given), case.claim) for case in read_cases() if case.truth == "proved"]


def statement_at(seed: int, index: int, area: str = "") -> tuple[str, Statement]:
    """Where statement `index` of a campaign comes from, and the statement."""
    random = Random(f"{seed} {index}")
    source = area or random.choice([*AREAS, "scalar", "scalar", "mutated", "mutated", "mutated"])
    if source == "mutated":
        return source, mutated(random.choice(_true_statements()), random)
    return source, generated(source, random)


def _opinion(statement: Statement, answer: Answer) -> Opinion:
    if answer["verdict"] not in _HOLDS:
        return Opinion("unchecked")
    if _HOLDS[answer["verdict"]]:
        return check_by_sampling(statement, answer["verdict"])
    return check_witness(statement, answer["verdict"], answer["witness"])


def _faults(statement: Statement, answer: Answer, opinion: Opinion) -> Iterator[Fault]:
    verdict, reason = answer["verdict"], answer.get("reason", "")
    if opinion.kind == "wrong":
        yield Fault(
            "wrong verdict" if _HOLDS[verdict] else "wrong witness", *statement, f"{verdict}, but {opinion.detail}"
        )
    if "example" in answer and (example := check_witness(statement, "satisfiable", answer["example"])).kind == "wrong":
        yield Fault("wrong witness", *statement, f"the example is none: {example.detail}")
    if _CRASH.search(reason):
        yield Fault("crash", *statement, reason)
    if verdict == "refused" and not _DOCUMENTED_REFUSAL.search(reason):
        yield Fault("refusal", *statement, reason)
    if answer.get("late", 0) > LATE:
        yield Fault("overrun", *statement, f"{answer['late']:.1f} s late")
    elif reason == "the search did not stop":
        yield Fault("killed", *statement, reason)


def examine(statement: Statement, ask: Prover, variants: bool = True) -> Trial:
    """With `variants`, a decided statement is asked again under other names, and a proved one is asked negated."""
    answer = ask(statement)
    verdict, opinion = answer["verdict"], _opinion(statement, answer)
    faults = list(_faults(statement, answer, opinion))
    if variants and verdict in _HOLDS:
        twin = disguised(statement, Random(str(statement)))
        other = ask(twin)
        # A claim that holds has just been sampled under its first names.
        second = Opinion("unchecked") if _HOLDS.get(other["verdict"]) else _opinion(twin, other)
        faults += _faults(twin, other, second)
        both = {verdict, other["verdict"]}
        satisfiable = answer.get("satisfiable") or other.get("satisfiable")
        if len({_HOLDS[v] for v in both if v in _HOLDS}) > 1 or ("vacuous" in both and satisfiable):
            faults.append(Fault("flip", *statement, f"{verdict}, but {other['verdict']} as {twin}"))
    if variants and verdict == "proved" and (opposite := negated(statement)):
        other = ask(opposite)
        if _HOLDS.get(other["verdict"]):
            # Both hold if nothing meets the hypotheses.
            if answer.get("satisfiable") or check_by_sampling(statement, "vacuous").kind == "wrong":
                faults.append(Fault("contradiction", *statement, f"proved, and its negation is {other['verdict']}"))
        else:
            faults += _faults(opposite, other, _opinion(opposite, other))
    return Trial(verdict, opinion.kind != "unchecked", faults)


def shrunk(fault: Fault, ask: Prover, attempts: int = 150) -> Fault:
    """A fault of the same group on a shorter statement, if one turns up."""
    candidates = simpler(fault.statement)
    for _ in range(attempts):
        if (statement := next(candidates, None)) is None:
            break
        for found in examine(statement, ask).faults:
            if found.group == fault.group and found.statement == statement:
                fault, candidates = found, simpler(statement)
    return fault
