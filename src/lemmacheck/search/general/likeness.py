"""Leaves of a goal that are leaves of the facts in another spelling: the same notion of pointwise equal functions."""

from itertools import islice

from lemmacheck.kernel.proof import Proof
from lemmacheck.search.effort import Stuck
from lemmacheck.search.general.context import LIGHT, Context
from lemmacheck.search.general.survey import Survey
from lemmacheck.search.steps import conditions, detach
from lemmacheck.syntax.terms import Term

MAX_CANDIDATES = 4


def _alike(a: Term, b: Term) -> bool:
    """Whether two leaves differ in their functions alone."""
    same_head = a is not b and (a.op, a.data, len(a.args)) == (b.op, b.data, len(b.args))
    return same_head and all(
        x is y or (x.op == "lam" and x.sort.widened() is y.sort.widened()) for x, y in zip(a.args, b.args)
    )


def _equal(context: Context, a: Term, b: Term) -> Proof | None:
    rule = Proof("congruence", [], a, b)
    shown = [context.check(condition, 600, LIGHT) for condition in conditions(rule)]
    return detach(rule, *filter(None, shown)) if all(shown) else None


def by_likeness(context: Context, goal: Term) -> Proof:
    """The goal from the stated facts, the latest first, with no sum or expectation worked out."""
    survey = Survey(context, goal)
    survey.curious = False
    own = survey.simplify(goal)
    known = [leaf for fact in reversed(survey.facts) for leaf in survey.simplify(fact)]
    if proof := survey.prove(1):
        return proof
    for leaf in dict.fromkeys(own):
        others = (other for other in dict.fromkeys([*known, *own]) if _alike(leaf, other))
        for other in islice(others, 0 if leaf in known else MAX_CANDIDATES):
            if same := _equal(context, leaf, other):
                survey.facts[same.formula] = same
                if proof := survey.prove(1):
                    return proof
                break
    raise Stuck(goal)
