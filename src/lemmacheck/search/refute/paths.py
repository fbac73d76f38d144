"""Paths along which the ratio in a rate is unbounded."""

from collections.abc import Iterator
from itertools import chain, islice, pairwise
from random import Random

from flint import arb

from lemmacheck.kernel.meaning import CONSTANT, TIME, Witness
from lemmacheck.search.points import Points
from lemmacheck.search.polynomials import simplified
from lemmacheck.search.refute.points import NICE
from lemmacheck.search.refute.witnesses import Found, Refuter
from lemmacheck.search.sampler import Stage, plan
from lemmacheck.search.solver import rational_near
from lemmacheck.syntax.build import conjuncts, eq, le
from lemmacheck.syntax.sorts import INT
from lemmacheck.syntax.terms import ONE, Term, make, num, rebuilt, substitute

_TIMES = Points({TIME: [arb((8 * 10**k + 3, -3)) for k in (4, 8, 16, 32)]}, 4)
"""Exact, whatever the precision is when this module is imported."""
_SPEEDS = [TIME, ONE / TIME, TIME, ONE / TIME, TIME**2, ONE / TIME**2, TIME**4, ONE / TIME**4, make("log", TIME)]


def _tidy(term: Term) -> Term:
    if term.op == "pow" and ONE in term.args:
        return term.args[0]
    inner = rebuilt(term, [_tidy(a) for a in term.args])
    if inner.op == "pow" and ONE in inner.args or (inner.op == "sqrt" and inner.args[0] is ONE):
        return inner.args[0]
    return min(inner, simplified(inner), key=lambda t: t.order[0]) if inner.sort.is_number else inner


def _path(stages: list[Stage], fixed: frozenset[Term], random: Random) -> dict[Term, Term] | None:
    """A term in `t` for each variable, such that the hypotheses hold at some large values of `t`."""
    path: dict[Term, Term] = {}
    for stage in stages:
        x = stage.x
        edges = [substitute(e, path) for e in (*(b.value for b in stage.bounds), *stage.marks)]
        for _ in range(8):
            options = [
                num(NICE[int(len(NICE) * random.random() ** 3)]),
                *([] if x in fixed else [random.choice(_SPEEDS)]),
            ]
            if edges:
                edge = random.choice(edges)
                options += [
                    edge,
                    *([] if x in fixed else [random.choice([edge * options[1], edge + options[1], edge - ONE / TIME])]),
                ]
            value = substitute(random.choice(stage.solutions), path) if stage.solutions else random.choice(options)
            if x.sort is INT and value.sort is not INT:
                value = make("floor", value) if random.random() < 0.5 else -make("floor", -value)
            trial = {**path, x: value}
            if (x not in fixed or not value.free) and _TIMES.where(
                substitute(h, trial) for h in stage.hypotheses
            ).size == _TIMES.size:
                path = trial
                break
        else:
            return None
    return path


def _outgrows(a: Term, b: Term) -> bool:
    """Whether `a/b` seems unbounded along the path, which it is too where `b` is 0 and `a` is positive."""
    if all(value.is_zero() for value in _TIMES.values(b)):
        return all(value > 0 for value in _TIMES.values(a))
    return all(later > earlier * 1.1 > 0 for earlier, later in pairwise(_TIMES.values(a / b)))


def _witnesses(refuter: Refuter, trials: int, loosely: bool) -> Iterator[Witness]:
    meaning, random = refuter.meaning, Random(0)
    hidden, fixed = set(meaning.hidden), meaning.statement.constants
    rates = [
        h for h in conjuncts(meaning.premise) if h.op == "le" and h.args[1].op == "mul" and h.args[1].args[0] in hidden
    ]
    pairs = [(h.args[0], h.args[1].args[1]) for h in rates]
    exact = [h for h in conjuncts(meaning.premise) if h.free.isdisjoint(hidden)]
    whole = loosely or any(v.sort is INT for v in refuter.variables)
    for k, (a, b) in enumerate(pairs):
        if (b, a) not in pairs or whole:
            exact.append(le(a, num(2) * b if whole else b))
        elif (b, a) not in pairs[:k]:
            exact.append(eq(a, b))
    links = [(c.args[0], c.args[1].args[1]) for c in conjuncts(meaning.claim) if CONSTANT in c.free]
    variables = [v for v in refuter.variables if v not in hidden]
    if not all(v.sort.is_number for v in variables):
        return
    orders, found = [plan(exact, variables, random if k else None) for k in range(4)], []
    for trial in range(trials):
        refuter.effort.tick(2 + 2 * len(variables))
        stages = sorted(orders[trial % 4], key=lambda s: s.x not in fixed or any(h.free - fixed for h in s.hypotheses))
        if (path := _path(stages, fixed, random)) is None:
            continue
        if any(_outgrows(substitute(a, path), substitute(b, path)) for a, b in links):
            path = {x: _tidy(value) for x, value in path.items()}
            for h, (a, b) in zip(rates, pairs):
                worst = max((*_TIMES.values(substitute(a / b, path)), arb(1)), key=float)
                path[h.args[1].args[0]] = (
                    ONE if worst.overlaps(arb(1)) and not whole else num(2 * rational_near(worst, 1, 1))
                )
            found.append(path)
            if len(found) >= 12:
                break
    for path in sorted(found, key=lambda p: sum(t.order[0] for t in p.values())):
        yield Witness({x: path[x] for x in refuter.variables})


def counterexample(refuter: Refuter, level: int) -> Found | None:
    certified = (
        refuter.certified(witness, "refuted")
        for witness in chain(*(islice(_witnesses(refuter, 100 * level, loosely), 3) for loosely in (False, True)))
    )
    return next(filter(None, certified), None)
