"""What a survey knows about one sum, expectation or integral, seen at a typical point."""

from collections.abc import Sequence

from lemmacheck.kernel.proof import Proof
from lemmacheck.search.effort import attempt
from lemmacheck.search.general.abstraction import Abstraction
from lemmacheck.search.general.functional import KINDS, Combination, Functional
from lemmacheck.search.general.rules import is_quantified, leaves
from lemmacheck.search.general.survey import Survey
from lemmacheck.search.polynomials import (
    negated,
)
from lemmacheck.search.sampler import bound_on, literals
from lemmacheck.syntax.build import conj, eq
from lemmacheck.syntax.terms import ONE, ZERO, Term, lam, replace, var


class View:
    """One functional, the functions that a survey applies it to, and a typical point."""

    def __init__(self, survey: Survey, functional: Functional, values: Sequence[Term]) -> None:
        self.survey, self.functional = survey, functional
        known = [f for formula, f in survey.facts.items() if not is_quantified(formula)]
        self.context = survey.context.having(*known).using(survey.rules[len(survey.context.rules) :]).light
        self.inside = functional.inside(self.context, *(Functional.of(v)[1] for v in values), survey.goal)
        self.x = self.inside.x
        self.bodies = {Functional.of(value)[1](self.x): value for value in values}
        self.mass = ONE if functional.op == "expect" else functional(lam(self.x, ONE))
        inner = Survey(self.inside.context, conj(eq(b, b) for b in self.bodies))
        inner.visit(inner.goal)
        inner.instantiate()
        self.pointwise = [
            part for f in inner.facts if self.x in f.free and not is_quantified(f) for part in literals(f)
        ]
        self._facts = [
            f for formula, f in inner.facts.items() if not is_quantified(formula) and formula.op != "implies"
        ]
        self._probe = Abstraction(survey.context.effort, self._facts, *self.bodies, *values)

    def allows(self, formula: Term) -> bool:
        return self._probe.region.allows(self._probe.abstract(formula))

    def atoms(self, body: Term) -> list[Term]:
        """What varies in a body: leaves, or the variable itself."""
        moving = [leaf for leaf in leaves(body) if self.x in leaf.free]
        bare = self.x in replace(body, dict.fromkeys(moving, ZERO)).free
        return [*moving, *[self.x] * bare]

    def ends(self, term: Term) -> list[Term]:
        """The fixed bounds on a term that varies."""
        z = var("atom#0")
        bounds = (bound_on(replace(f, {term: z}), z) for f in self.pointwise)
        return list(dict.fromkeys(b.value for b in bounds if b and self.x not in b.value.free))

    def push(self, combination: Combination, op: str = "le") -> Proof | None:
        effort = self.context.effort
        terms = [(c, t) for c, t in combination if c is not ZERO]

        def limited() -> Proof:
            with effort.within(max((effort.ceiling - effort.spent) // 2, 1)):
                return self.functional.push(self.context, self.inside, terms, op)

        return attempt(limited)

    def both_ways(self, combination: Combination) -> Proof | None:
        return self.push(combination) or self.push([(negated(c), t) for c, t in combination])


def views(survey: Survey) -> list[View]:
    groups: dict[Functional, list[Term]] = {}
    for leaf in survey.leaves:
        if leaf.op in KINDS and not leaf.free - survey.context.variables - survey.goal.free:
            groups.setdefault(Functional.of(leaf)[0], []).append(leaf)
    return [view for pair in groups.items() if (view := attempt(View, survey, *pair))]
