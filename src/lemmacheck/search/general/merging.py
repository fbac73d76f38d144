"""A comparison that is linear in the values of one functional, from the same comparison of the functions."""

from collections.abc import Iterator
from functools import partial

from lemmacheck.kernel.algebra import Field
from lemmacheck.kernel.proof import Proof
from lemmacheck.search.general.context import FULL
from lemmacheck.search.general.functional import KINDS, Functional, is_indicator
from lemmacheck.search.general.logic import Plan, with_facts
from lemmacheck.search.general.rules import leaves, named_terms
from lemmacheck.search.general.survey import Survey
from lemmacheck.search.general.views import View
from lemmacheck.search.polynomials import (
    difference,
    expression,
    monomial,
    scaled,
    simplified,
)
from lemmacheck.search.sampler import bound_on
from lemmacheck.syntax.build import total
from lemmacheck.syntax.sorts import REAL
from lemmacheck.syntax.terms import ONE, ZERO, Term, ordered, replace, substitute


def _merged(survey: Survey, goal: Term) -> Iterator[Plan]:
    """The goal itself, as the functional of one function."""
    if goal.op not in ("lt", "le", "eq") or not goal.args[0].sort.is_number:
        return
    field = Field([gap := difference(goal)])
    top, bottom = field.fraction(gap)
    values = [a for a in field.atoms if a.op in KINDS]
    for functional in dict.fromkeys(Functional.of(v)[0] for v in values):
        own = sorted(
            (v for v in values if Functional.of(v)[0] == functional), key=lambda v: (not _is_event(v), -v.order[0])
        )
        weights, rest = dict.fromkeys(own, ZERO), []
        for exponents, c in top.terms():
            powers = {a: int(k) for a, k in zip(field.atoms, exponents)}
            chosen = next((v for v in own if powers[v]), None)
            piece = scaled(c, [monomial(tuple(k - (a is chosen) for a, k in powers.items()), field.atoms)])
            if chosen is None:
                rest.append(piece)
            else:
                weights[chosen] = total([weights[chosen], piece])
        below = expression(bottom, field.atoms)
        terms = [(simplified(c / below), v) for v, c in weights.items() if c is not ZERO]
        if terms:
            yield partial(
                with_facts, survey, partial(_merge, survey, functional, terms, simplified(total(rest) / below), goal.op)
            )


def _is_event(value: Term) -> bool:
    return is_indicator(Functional.of(value)[1].args[0])


def _merge(
    survey: Survey, functional: Functional, terms: list[tuple[Term, Term]], rest: Term, op: str
) -> list[Proof | None]:
    others = [v for v in survey.leaves if v.op == functional.op and Functional.of(v)[0] == functional]
    view = View(survey, functional, list(dict.fromkeys([*(v for _, v in terms), *others])))
    combination = [(c, Functional.of(v)[1](view.x)) for c, v in terms]
    length = {"sum": lambda: functional.frame[1] - functional.frame[0] + 1, "expect": lambda: ONE}.get(functional.op)
    spreads = [[(simplified(rest / (length() if length else survey.simplest(view.mass))), ONE)]]
    for body, value in view.bodies.items():
        totals = [f.args[f.args[0] is value] for f in survey.facts if f.op in ("eq", "le") and value in f.args]
        spreads += [[(simplified(rest / size), body)] for size in totals if size is not ZERO and not leaves(size)]
    if len(spreads) == 3 and op == "eq":
        spreads.append([(simplified(c / 2), body) for spread in spreads[1:] for c, body in spread])
    for spread in [[]] if rest is ZERO else [*spreads[:4], *[[]] * (functional.op != "expect")]:
        for relation in (op, "le")[: 1 + (op == "lt")]:
            if fact := view.push([*combination, *spread], relation):
                return [fact]
    return []


def _stronger(survey: Survey, goal: Term) -> Iterator[Term]:
    """Guesses at linear goals that imply this one: known values put in, bounds made tight, and tangents."""
    facts = [f for f in survey.facts if f.op in ("eq", "le", "lt") and any(v.op in KINDS for v in leaves(f))]
    totals = {f.args[0]: f.args[1] for f in facts if f.op == "eq" and f.args[0].op in KINDS and not f.args[1].free}
    yield replace(goal, totals)
    inside = {x for leaf in leaves(goal) for x in leaf.free}
    tight = {
        x: bound.value
        for f in facts
        if f in survey.context.facts
        for x in ordered(goal.free - inside - {x for leaf in leaves(f) for x in leaf.free})
        if x.sort is REAL and (bound := bound_on(f, x))
    }
    yield substitute(goal, tight)
    curved = [t for t in named_terms(goal) if t.op in ("log", "exp") and any(v.op in KINDS for v in leaves(t))]
    yield replace(goal, {t: t.args[0] + (1 if t.op == "exp" else -1) for t in curved})


def plans(survey: Survey) -> Iterator[Plan]:
    simplest = survey.simplest(survey.goal)
    guesses = _stronger(survey, simplest) if survey.context.fuel == FULL else ()
    for goal in dict.fromkeys([survey.goal, simplest, *guesses]):
        yield from _merged(survey, goal)
