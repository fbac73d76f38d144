"""Tail bounds for variables with named laws, by Markov's inequality for an exponential."""

from collections.abc import Iterator
from functools import partial

from lemmacheck.kernel.calculus import differentiate
from lemmacheck.kernel.proof import Proof
from lemmacheck.search.effort import Stuck
from lemmacheck.search.general.context import FULL, Context
from lemmacheck.search.general.functional import Functional, decompose, is_indicator
from lemmacheck.search.general.logic import Plan, with_facts
from lemmacheck.search.general.rules import leaves
from lemmacheck.search.general.survey import Survey
from lemmacheck.search.polynomials import difference, simplified
from lemmacheck.search.roots import roots
from lemmacheck.search.steps import noted
from lemmacheck.syntax.build import total
from lemmacheck.syntax.terms import ONE, Term, make, num, var

_RATE = var("rate#0")


def _cumulants(law: Term, s: Term) -> list[Term]:
    """The logarithm of the moment generating function at `s`, and then simpler bounds on it."""
    a, b, grown = law.args[0], law.args[-1], make("exp", s)
    if law.op == "Binomial":
        return [a * b * (grown - 1), a * b * s + a * s**2 / 8, a * make("log", ONE - b + b * grown)]
    known = {
        "Normal": lambda: a * s + b**2 * s**2 / 2,
        "Poisson": lambda: a * (grown - 1),
        "Exponential": lambda: -make("log", ONE - s / a),
        "Uniform": lambda: (a + b) * s / 2 + (b - a) ** 2 * s**2 / 24,
    }
    if law.op not in known:
        raise Stuck
    return [known[law.op]()] * 3


def _sides(condition: Term) -> list[Term]:
    """Terms of which one is nonnegative on the event."""
    if condition.op == "or":
        return [u for part in condition.args for u in _sides(part)]
    if condition.op not in ("le", "lt"):
        raise Stuck
    a, b = condition.args
    return [b.args[0] - a, -b.args[0] - a] if b.op == "abs" else [difference(condition)]


def _bound(context: Context, leaf: Term, choice: int) -> list[Proof | None]:
    functional, function = Functional.of(leaf)
    inside = functional.inside(context.light, function)
    x, event = inside.x, function(inside.x)
    laws = {f.formula.args[1](x): f.formula.args[2] for f in context.of_kind("follows")} | {x: leaf.args[0]}
    combination = [(num(-1), event)]
    for side in _sides(event.args[0]):
        terms = decompose(side, x, False)
        if any(t is not ONE and t not in laws for _, t in terms):
            raise Stuck
        exponent = total(c * _RATE if t is ONE else _cumulants(laws[t], c * _RATE)[choice] for c, t in terms)
        best = roots(differentiate(exponent, _RATE)[1], _RATE)
        if not best:
            raise Stuck
        rate = simplified(best[0])
        combination.append((ONE, make("exp", rate * side)))
    return [noted(functional.push(context.light, inside, combination), "chernoff", combination[1][1])]


def plans(survey: Survey) -> Iterator[Plan]:
    context = survey.context
    events = [v for v in leaves(survey.goal) if v.op == "expect" and is_indicator(v.args[1].args[0])]
    if context.fuel == FULL and len(events) == 1 and context.of_kind("follows"):
        for choice in range(3 if any(f.formula.args[2].op == "Binomial" for f in context.of_kind("follows")) else 1):
            yield partial(_afresh, context, survey.goal, events[0], choice)


def _afresh(context: Context, goal: Term, leaf: Term, choice: int) -> Proof:
    """Keeps the probability as it is written, whatever sum or integral it equals."""
    survey = Survey(context, goal)
    survey.leaves[leaf] = None
    return with_facts(survey, lambda: _bound(context, leaf, choice))
