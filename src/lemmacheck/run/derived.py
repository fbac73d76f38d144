"""The property test that a statement gives of itself. It runs inside a worker, and never changes a verdict.

Examples are built from the hypotheses, a variable at a time within its bounds, and judged by evaluation alone. A test
fails only at a point where the hypotheses certainly hold and the claim certainly does not.
"""

import re
import time
from collections.abc import Iterator, Sequence
from itertools import islice, product
from random import Random
from typing import Any, NamedTuple

from flint import arb, ctx, fmpq
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import seed as seeded
from hypothesis import strategies as st

from lemmacheck.errors import InputError
from lemmacheck.kernel.evaluate import Evaluator, truth
from lemmacheck.kernel.meaning import Meaning
from lemmacheck.outline import Lemma
from lemmacheck.run import describe, stored, trials  # noqa: F401 (`trials` makes Hypothesis repeatable)
from lemmacheck.run.expansion import expanded
from lemmacheck.search.effort import FAILURES
from lemmacheck.search.points import PRECISION, Points
from lemmacheck.search.refute.models import Model, sizes
from lemmacheck.search.refute.points import folded
from lemmacheck.search.sampler import Range, Stage, bound_on, literals, place, plan
from lemmacheck.search.solver import rational_near
from lemmacheck.syntax.build import conj, conjuncts, span
from lemmacheck.syntax.elaborate import AMBIENT
from lemmacheck.syntax.printer import show
from lemmacheck.syntax.sorts import BOOL, INT, OMEGA
from lemmacheck.syntax.statement import read_statement
from lemmacheck.syntax.terms import FALSE, TRUE, Term, num, opened, ordered, substitute, var

EXAMPLES = 100
PILOT = 16
MAX_VARIABLES = 24
MAX_SIZE = 3000
STEPS = 3000
_ENDLESS = ("tends", "grows", "eventually", "lim", "slope", "derivative", "finitely_many", "sup", "some")
"""Notions that speak of infinitely many points, which no example can show."""
CHOICES = 8 * 240
"""Hypothesis draws one number for each variable: a way of placing it, and a position."""

Point = dict[Term, Term]


class Instance(NamedTuple):
    """The statement over scalars alone: as it is, or at fixed lengths and on a few atoms."""

    premise: Term
    conclusion: Term
    stages: list[Stage]
    model: Model | None


def _parts(term: Term) -> Iterator[Term]:
    """Subterms, with binders opened."""
    seen, stack = set(), [term]
    while stack:
        if (part := stack.pop()) not in seen:
            seen.add(part)
            yield part
            stack += [opened(part)[1]] if part.op == "lam" else part.args


def _random_variables(term: Term) -> list[Term] | None:
    """The variables that `independent` or `follows` speaks of, if it speaks of plain ones."""
    bodies = [term.args[1]]
    if term.op == "independent":
        ends = [end.data for end in term.args[2:]]
        if not all(isinstance(end, fmpq) for end in ends) or ends[1] - ends[0] > MAX_VARIABLES:
            return None
        bodies = [term.args[1](k) for k in range(int(ends[0].p), int(ends[1].p) + 1)]
    heads = []
    for body in bodies:
        value = body(var("ω", OMEGA))
        while value.op == "ite" and (choice := truth(value.args[0], 10, (64,))) is not None:
            value = value.args[1 if choice else 2]
        if value.op != "app" or value.args[0].op != "var":
            return None
        heads.append(value.args[0])
    return heads if len(set(heads)) == len(heads) else None


def _can_be_evaluated(meaning: Meaning, whole: Term) -> bool:
    """A small model takes some conditions on trust. It may stand in for a statement only if it has none of them."""
    for part in _parts(expanded(whole)):
        if part.op in _ENDLESS or (part.op in ("forall", "exists") and not span(part)):
            return False
        if part.op in ("independent", "follows") and not (
            part in conjuncts(meaning.premise)
            and part not in _parts(expanded(meaning.conclusion))
            and part.args[0] is AMBIENT
            and _random_variables(part)
        ):
            return False
    return not meaning.statement.is_rate


def _plans(premise: Term, variables: frozenset[Term]) -> Iterator[list[Stage]]:
    yield plan([premise], variables)
    # Parameters, and then the entries of sequences from the first: the order in which a recurrence is met.
    order = sorted(ordered(variables), key=lambda x: [int(k) for k in re.findall(r"-?\d+", x.data.partition("[")[2])])
    hypotheses = literals(premise)
    yield [
        plan([h for h in hypotheses if x in h.free and h.free <= set(order[:k])], [x])[0]
        for k, x in enumerate(order, 1)
    ]
    yield from (plan([premise], variables, Random(k)) for k in range(2))


def _instance(premise: Term, conclusion: Term, model: Model | None = None) -> Instance:
    """With the order of variables that least often runs into a dead end."""
    best, random = (-1, list[Stage]()), Random(0)
    for stages in _plans(premise, premise.free | conclusion.free):
        placed = place(stages, PILOT, lambda x, _, within: _chosen(x, within, random.randrange(CHOICES)), random)[0]
        best = max(best, (placed.size, stages), key=lambda pair: pair[0])
        if best[0] >= 0.7 * PILOT:
            break
    return Instance(premise, conclusion, best[1], model)


def _instances(meaning: Meaning) -> Iterator[Instance]:
    whole = conj([meaning.premise, meaning.conclusion])
    if not _can_be_evaluated(meaning, whole):
        return
    if all(v.sort.is_number or v.sort is BOOL for v in whole.free):
        yield _instance(expanded(meaning.premise), expanded(meaning.conclusion))
        return
    for fixed, atoms in product(islice(sizes(whole, meaning.premise, 1), 6), (2, 3) if AMBIENT in whole.free else (1,)):
        try:
            model = Model(meaning.premise, ordered(whole.free), fixed, atoms)
            premise = conj([model.written(meaning.premise), *model.constraints])
            conclusion = model.written(meaning.conclusion)
        except FAILURES:
            continue
        small = len(premise.free | conclusion.free) <= MAX_VARIABLES and conclusion.order[0] <= MAX_SIZE
        finite = all(law.op == "Binomial" for law in model.laws.values())
        if small and finite and truth(premise, STEPS, (64,)) is not False:
            yield _instance(premise, conclusion, model)


def _chosen(x: Term, within: Range, choice: int) -> arb:
    """A value within the bounds: at an edge, very near one, far out, or ordinary. Small choices give plain values."""
    (position, way), (low, high, marks) = divmod(choice, 8), within
    ends = [end for end in (low, high) if end is not None]
    sign, k = 1 - 2 * (position % 2), position // 2
    if x.sort is BOOL:
        return arb(choice % 2)
    if way == 1:
        edges = [*ends, *marks] or [arb(0)]
        return edges[position % len(edges)]
    if x.sort is INT:
        step = arb(k if way == 7 else k % 9)
        if low is not None and high is not None and high - low < step:
            step = ((high - low + 1) * fmpq(position, 240)).mid().floor()
        return low + step if low is not None else high - step if high is not None else sign * step
    if marks and way in (2, 3):
        return marks[k % len(marks)] + sign * arb(2) ** (1 - k % 11)
    if low is not None and high is not None:
        share = arb(2) ** -(k % 24 + 2) if way == 7 else arb(fmpq((k + 59) % 119 + 1, 120))
        return low + (high - low) * share if sign > 0 else high - (high - low) * share
    size = arb(10) ** (k % 13 - 6) if way == 7 else arb(fmpq(k % 40 + 1, (1, 1, 2, 4, 10, 20, 50)[way]))
    return sign * size if not ends else ends[0] + size if high is None else ends[0] - size


def _point(instance: Instance, choices: Sequence[int]) -> tuple[Point, set[Term]] | None:
    """Exact values, and the hypotheses that hold because a variable was put exactly on their edge."""
    waiting = dict(zip((stage.x for stage in instance.stages), choices))

    def choose(x: Term, _: int, within: Range) -> arb:
        choice, waiting[x] = waiting[x], (waiting[x] * 61 + 443) % CHOICES
        return _chosen(x, within, choice)

    row = place(instance.stages, 1, choose, Random(sum(choices)), retries=4)[0]
    if not row.size:
        return None
    point, tight = Point(), set[Term]()
    for stage in instance.stages:
        x, value = stage.x, row.variables[stage.x][0]
        if x.sort is BOOL:
            point[x] = TRUE if value > 0 else FALSE
            continue
        edges = [*stage.solutions, *(bound.value for bound in stage.bounds), *stage.marks]
        edge = next((e for e in edges if e.sort.fits(x.sort) and _is_at(row, e, value)), None)
        point[x] = num(_plain(value)) if edge is None else folded(substitute(edge, point))
        tight.update(h for h in stage.hypotheses if h.op != "lt" and (b := bound_on(h, x)) and b.value is edge)
    return (point, tight) if all(value.sort.fits(x.sort) for x, value in point.items()) else None


def _is_at(row: Points, edge: Term, value: arb) -> bool:
    there = row.values(edge)[0]
    return bool(there.is_finite() and there.overlaps(value))


def _plain(value: arb) -> fmpq:
    """The short fraction in a ball, or else a decimal close to it."""
    scaled = (value * 3600).unique_fmpz() if abs(value) < 1e30 else None
    return rational_near(value, 14) if scaled is None else fmpq(scaled, 3600)


def _judged(formula: Term, point: Point) -> bool | None:
    values = {x: Evaluator(steps=STEPS).value(term) for x, term in point.items()}
    verdict: bool | None = Evaluator(values, STEPS).value(formula)
    return verdict


def _example(instance: Instance, choices: Sequence[int]) -> tuple[Point, bool] | None:
    """A point that satisfies the hypotheses, and whether the claim survives it. None if the draw gave no such point."""
    if not (placed := _point(instance, choices)):
        return None
    point, tight = placed
    own = [h for stage in instance.stages for h in stage.hypotheses if h not in tight]
    if _judged(conj([*own, *(h for h in conjuncts(instance.premise) if not h.free)]), point) is not True:
        return None
    verdict = _judged(instance.conclusion, point)
    if verdict is None and not Points({}, 1).where(conjuncts(substitute(instance.conclusion, point))).size:
        return None  # not even sides that agree to thirty digits, which is all that an irrational identity can show
    return point, verdict is not False


def _shown(meaning: Meaning, instance: Instance, point: Point) -> dict[str, Any]:
    if instance.model:
        return describe.witness_json(meaning.statement, instance.model.witness(point))
    return {show(x): show(point[x]) for x in ordered(point)}


def _sampled(meaning: Meaning, seed: int, seconds: float) -> dict[str, Any]:
    instances = list(_instances(meaning))
    if not instances:
        return {"status": "none", "examples": 0, "message": "the statement cannot be evaluated at a point"}
    seen, broken, deadline = set[object](), list[tuple[Instance, Point]](), time.monotonic() + seconds
    slow = any(part.op == "area" for part in _parts(expanded(meaning.conclusion)))
    choice = st.integers(0, CHOICES - 1)
    strategy = st.one_of([st.tuples(st.just(k), *[choice] * len(one.stages)) for k, one in enumerate(instances)])

    @seeded(seed)
    @settings(
        settings.get_profile("default"),
        max_examples=EXAMPLES // 16 if slow else EXAMPLES,
        deadline=None,
        database=None,
        phases=[Phase.generate, Phase.shrink],
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    @given(strategy)
    def holds(drawn: tuple[int, ...]) -> None:
        instance = instances[drawn[0]]
        if time.monotonic() < deadline and (example := _example(instance, drawn[1:])):
            point, survived = example
            seen.add((drawn[0], *point.values()))
            if not survived:
                broken.append((instance, point))
                raise AssertionError

    try:
        holds()
    except Exception:
        if not broken:
            raise
        witness = _shown(meaning, *broken[-1])
        return {"status": "failed", "examples": len(seen), "message": "the claim fails", "witness": witness}
    if not seen:
        return {"status": "none", "examples": 0, "message": "no example that it drew could be evaluated"}
    return {"status": "passed", "examples": len(seen)}


def _confirmed(meaning: Meaning, certificate: str) -> dict[str, Any]:
    found = stored.read(certificate).found
    assert found.witness
    verdict = truth(expanded(meaning.at(found.witness, found.verdict)), 200_000, (128, 1024))
    if verdict is None:
        return {"status": "none", "examples": 0, "message": "evaluation alone cannot confirm the witness"}
    message = "the witness is confirmed" if verdict else "evaluation contradicts the witness"
    return {"status": "passed" if verdict else "failed", "examples": 1, "message": message}


def test(lemma: Lemma, certificate: str | None, seed: int, seconds: float) -> Iterator[dict[str, Any]]:
    """`status` is `passed`, `failed`, or `none` if no example ran. A `certificate` is one with a witness to confirm."""
    ctx.prec, start = PRECISION, time.monotonic()
    try:
        meaning = Meaning(read_statement(lemma.claim, lemma.given))
    except InputError:
        report = {"status": "none", "examples": 0, "message": "the statement cannot be read"}
    else:
        if certificate:
            report = _confirmed(meaning, certificate)
        elif lemma.expect in ("refuted", "undefined"):
            report = {"status": "none", "examples": 0, "message": "there is no witness to confirm"}
        else:
            report = _sampled(meaning, seed, min(seconds / 2, 3))
    yield report | {"seconds": time.monotonic() - start}
