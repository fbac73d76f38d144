"""Questions to z3, with the elementary facts about each transcendental term supplied."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import combinations
from typing import Any

import z3
from flint import arb, fmpq

from lemmacheck.errors import Rejected
from lemmacheck.kernel.algebra import Field, check_ring, exponent_of, is_arithmetic
from lemmacheck.kernel.evaluate import Evaluator
from lemmacheck.kernel.proof import Proof
from lemmacheck.kernel.smt import Query
from lemmacheck.search.effort import Effort, Stuck, attempt
from lemmacheck.search.points import midpoint, nearest_integer
from lemmacheck.search.polynomials import expression, factorised, is_root, is_transcendental, simplified
from lemmacheck.search.steps import available, converted, evaluated, lemma, right
from lemmacheck.syntax.build import conj, eq, lt, ne
from lemmacheck.syntax.sorts import INT, REAL
from lemmacheck.syntax.terms import CONNECTIVES, Term, num, subterms

WORK_PER_TICK = 250
"""z3's units of work in one tick, roughly."""
MAX_DEGREE = 60


class Falsifiable(Stuck):
    """z3 found a model of the facts, as it sees them, in which the goal fails."""


@lru_cache(maxsize=1 << 14)
def degree(term: Term) -> int:
    degrees = [degree(a) for a in term.args]
    if term.op in ("mul", "div"):
        return sum(degrees) + (term.op == "div" and degrees[1] > 0)
    if (k := exponent_of(term)) is not None:
        return abs(k) * degrees[0] + (k < 0)
    if term.op in ("add", "neg", "num", "ite", "abs", "min", "max", "lt", "le", "eq", "and", "or", "not", "implies"):
        return max(degrees, default=0)
    return max(2, degrees[0]) if term.op == "sqrt" else max(1, degrees[0]) if term.op == "floor" else 1


def is_polynomial(formula: Term) -> bool:
    """Whether a formula has real variables, and only the four operations and whole powers."""
    parts = list(subterms(formula))
    plain = all(is_arithmetic(t) or t.op in (*CONNECTIVES, "lt", "le", "eq", "var", "true") for t in parts)
    return plain and {x.sort for x in formula.free} == {REAL}


def run(effort: Effort, query: Query, ticks: int) -> tuple[Any, Any]:
    effort.tick(4 + len(query.text) // 600)
    ticks = max(1, min(ticks, effort.ceiling - effort.spent + 1))
    answer, solver = query.run(ticks * WORK_PER_TICK, 200 + ticks)
    effort.tick(ticks if answer == z3.unknown else 2)
    return answer, solver


def entails(effort: Effort, goal: Term, facts: Sequence[Proof], ticks: int, opaque: Sequence[Term] = ()) -> Proof:
    """The goal from the facts, by whichever of z3's solvers settles it within about so many ticks each."""
    formulas = [f.formula for f in facts]
    highest = max(map(degree, [goal, *formulas]))
    if highest > MAX_DEGREE:
        raise Stuck(goal)
    known = effort.memory.setdefault("z3", {})
    for mode in ("core",) if highest <= 1 else ("nlsat", "core", "integer"):
        query = Query(goal, formulas, opaque, mode)
        whole = any(t.sort is INT for t in query.names)
        if mode == "core" and whole and highest <= 1:
            query, mode = Query(goal, formulas, opaque, "integer"), "integer"
        if (mode == "integer" and not whole) or (mode == "core" and highest > 3):
            continue
        answer, given = known.get((mode, query.text), (z3.unknown, 0))
        if answer == z3.unknown and given < ticks:
            answer = run(effort, query, ticks if mode == "nlsat" or highest <= 1 else ticks // 3)[0]
            known[mode, query.text] = answer, ticks
        if answer == z3.unsat:
            return Proof("smt", facts, goal, tuple(opaque), mode)
        if answer == z3.sat and (mode == "integer" or not whole or effort.level == 0):
            raise Falsifiable(goal)
    raise Stuck(goal)


def models(effort: Effort, formula: Term, ticks: int) -> dict[Term, Any]:
    """z3's values, for the terms that it sees as variables, that make `formula` false; or none."""
    if degree(formula) > MAX_DEGREE:
        return {}
    query = Query(formula, [])
    if any(t.sort is INT for t in query.names):
        query = Query(formula, [], mode="integer")
    answer, solver = run(effort, query, ticks)
    if answer != z3.sat:
        return {}
    model = solver.model()
    found = {d.name(): model[d] for d in model.decls()}
    return {term: found.get(name) for term, name in query.names.items()}


def rational_near(value: arb, digits: int, direction: int = 0) -> fmpq:
    """A decimal with so many significant digits: the nearest, or the next below or above the ball."""
    if not (value > 0 or value < 0):
        return fmpq(direction, 10**digits)
    middle = midpoint(value)
    unit = fmpq(10) ** (int(float((abs(value.mid()).log() / arb(10).log()).mid().floor())) - digits + 1)
    count = nearest_integer(middle / unit)
    return (count + direction) * unit


@lru_cache(maxsize=1024)
def enclosure(constant: Term, digits: int) -> tuple[Proof, ...]:
    value = Evaluator(steps=1000).value(constant)
    if value is None or not abs(arb(value)) < 1e200:
        return ()
    if isinstance(value, fmpq):
        return (evaluated(eq(constant, value)),)
    if value.rel_accuracy_bits() < 4 * digits + 10 or abs(value) < 1e-200:
        return ()
    low, high = (num(rational_near(value, digits, side)) for side in (-1, 1))
    return (evaluated(conj([lt(low, constant), lt(constant, high)])),)


def _offered(name: str, **values: Term | int) -> list[Proof]:
    return [lemma(name, **values)] if available(name) else []


def _about(atom: Term, rich: bool) -> list[Proof]:
    op, x = atom.op, atom.args[0]
    if op != "pow":
        facts = _offered(f"{'sin' if op == 'cos' else op}.sign", x=x)
        return facts + (_offered(f"{'sin' if op == 'cos' else op}.bounds", x=x) if rich else [])
    y = atom.args[1]
    if is_root(atom):
        return _offered("power.root", x=x, y=y, q=y.data.q, p=y.data.p)
    return _offered("power.sign", x=x, y=y) + (_offered("power.whole-sign", x=x, k=y) if y.sort is INT else [])


def by_ring(goal: Term, equations: Sequence[Proof] = ()) -> Proof | None:
    """An identity of polynomials, outright or modulo some equations between polynomials."""
    if not goal.args[0].sort.is_number or goal.order[0] > 5000:
        return None
    relations = [e for e in equations if is_arithmetic(e.formula.args[0])]
    for facts in ([], relations)[: 1 + bool(relations)]:
        with suppress(Rejected):
            check_ring(goal, [f.formula for f in facts])
            return Proof("ring", facts, goal)
    return None


def tidied(argument: Term, check: Callable[[Term], Proof | None] = lambda _: None) -> Proof | None:
    """That an argument equals its canonical form, if `check` shows that its divisors are not 0."""
    if not argument.sort.is_number or not argument.args:
        return None
    if not argument.free and isinstance(value := Evaluator(steps=3000).value(argument), fmpq):
        return evaluated(eq(argument, value))
    if not is_arithmetic(argument) or argument.order[0] > 400:
        return None
    tidy, field = simplified(argument), Field([argument])
    field.fraction(argument)
    if tidy is argument:
        return None
    nonzero = [check(ne(expression(f, field.atoms), 0)) for d in field.divisors for f, _ in factorised(d)[1]]
    return Proof("ring", list(filter(None, nonzero)), eq(argument, tidy)) if all(nonzero) else None


def _between(a: Term, b: Term) -> list[Proof]:
    order = _ordered(a, b) if a.free or b.free else []
    apart = a.op != b.op or any(u is not v and simplified(u - v).op == "num" for u, v in zip(a.args, b.args))
    return order if apart or (order and a.op == "exp") else [*order, Proof("congruence", [], a, b)]


def _ordered(a: Term, b: Term) -> list[Proof]:
    if a.op == b.op == "pow":
        (x, y), (u, v) = a.args, b.args
        gap = simplified(v - y)
        if x is u and y.sort is INT and v.sort is INT and gap.op == "num":
            low, high = (y, v) if gap.data > 0 else (v, y)
            return _offered("power.shift", x=x, j=low, k=high, d=abs(gap.data))
        if x is u:
            return _offered("power.by-exponent", x=x, y=y, z=v)
        return _offered("power.by-base", x=x, u=u, y=y) if y is v else []
    if a.op == b.op:
        return _offered(f"{a.op}.increasing", x=a.args[0], y=b.args[0]) if a.op not in ("sin", "cos") else []
    if {a.op, b.op} == {"exp", "log"}:
        u, v = (a, b) if a.op == "exp" else (b, a)
        return _offered("exp.against-log", x=u.args[0], y=v.args[0])
    return []


def facts_about(formulas: Iterable[Term], rich: bool, digits: int = 6) -> list[Proof]:
    """Signs and order, and if `rich` also tangent bounds, for the terms that z3 sees as opaque."""
    found, facts = dict[Term, None](), []
    for term in subterms(*formulas):
        if not term.loose and (is_transcendental(term) or (term.op == "pow" and is_root(term))):
            if changes := [e for a in term.args if (e := attempt(tidied, a))]:
                facts.append(converted(term, *changes))
                term = right(facts[-1])
            found[term] = None
    atoms = list(found)
    facts += [f for a in atoms if not a.free and not is_arithmetic(a) for f in enclosure(a, digits)]
    facts += [f for a in atoms if (a.free or is_root(a)) and not is_arithmetic(a) for f in _about(a, rich)]
    if len(atoms) <= 9:
        facts += [f for a, b in combinations(atoms, 2) if a.args and b.args for f in _between(a, b)]
    return list({f.formula: f for f in facts}.values())
